// Python's data folder, in memory, as blocks: which of them SQLite has changed, and how to undo that.

export const FOLDER = "/data";
export const BLOCK = 32768;
const isKept = (name) => !/-(wal|shm|journal)$|^\.+$/.test(name);

export class Folder {
  #fs;
  #dirty = new Map();
  // The files as last accepted: each one's size, and its blocks.
  #sizes = {};
  #blocks = {};

  constructor(fs) {
    this.#fs = fs;
    fs.mkdir(FOLDER);
    const { write } = fs;
    fs.write = (stream, buffer, offset, length, position, ...rest) => {
      const from = position ?? stream.position;
      this.#touch(stream.path, from, from + length);
      return write(stream, buffer, offset, length, position, ...rest);
    };
  }

  // Every file's size, and each changed block as [name, index, bytes]. Null if nothing has changed.
  change() {
    const sizes = Object.fromEntries(this.#names().filter(isKept).map((name) => [name, this.#size(name)]));
    if (!this.#dirty.size && JSON.stringify(sizes) === JSON.stringify(this.#sizes)) return null;
    return { sizes, blocks: Object.entries(sizes).flatMap(([name, size]) => this.#changedBlocks(name, size)) };
  }

  accept({ sizes, blocks }) {
    const trimmed = ([name, size]) => [name, (this.#blocks[name] ?? []).slice(0, Math.ceil(size / BLOCK))];
    this.#blocks = Object.fromEntries(Object.entries(sizes).map(trimmed));
    for (const [name, index, bytes] of blocks) this.#blocks[name][index] = bytes;
    this.#sizes = sizes;
    this.#dirty.clear();
  }

  // Puts back the files as they were last accepted. SQLite must have closed them.
  revert() {
    for (const name of this.#names()) this.#fs.unlink(`${FOLDER}/${name}`);
    for (const [name, size] of Object.entries(this.#sizes)) {
      const file = new Uint8Array(size);
      this.#blocks[name].forEach((bytes, index) => file.set(bytes, index * BLOCK));
      this.#fs.writeFile(`${FOLDER}/${name}`, file, { canOwn: true });
    }
    this.#dirty.clear();
  }

  #changedBlocks(name, size) {
    // A file that shrank must not leave deleted data in its last block.
    if (size && size !== this.#sizes[name]) this.#touch(`${FOLDER}/${name}`, size - 1, size);
    const file = this.#fs.open(`${FOLDER}/${name}`, "r");
    const blocks = [...(this.#dirty.get(name) ?? [])]
      .filter((index) => index * BLOCK < size)
      .map((index) => [name, index, new Uint8Array(Math.min(BLOCK, size - index * BLOCK))]);
    for (const [, index, bytes] of blocks) this.#fs.read(file, bytes, 0, bytes.length, index * BLOCK);
    this.#fs.close(file);
    return blocks;
  }

  #touch(path, from, to) {
    const name = path.slice(FOLDER.length + 1);
    if (!path.startsWith(`${FOLDER}/`) || !isKept(name)) return;
    if (!this.#dirty.has(name)) this.#dirty.set(name, new Set());
    for (let index = Math.floor(from / BLOCK); index * BLOCK < to; index++) this.#dirty.get(name).add(index);
  }

  #names() {
    return this.#fs.readdir(FOLDER).filter((name) => this.#fs.isFile(this.#fs.stat(`${FOLDER}/${name}`).mode)).sort();
  }

  #size(name) {
    return this.#fs.stat(`${FOLDER}/${name}`).size;
  }
}
