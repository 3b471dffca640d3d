// Keeps Python's data folder in IndexedDB. SQLite works on files in memory; the blocks that it changed are
// then written in one transaction, so a tab that is killed leaves the last whole state.

export const FOLDER = "/data";
const BLOCK = 32768;
const STORES = ["blocks", "facts"];
const isKept = (name) => !/-(wal|shm|journal)$|^\.+$/.test(name);

export class TakenOver extends Error {}

export class Storage {
  #fs;
  #owner = crypto.getRandomValues(new Uint32Array(4)).join();
  #sizes = {};
  #dirty = new Map();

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

  // Takes the data over from any other tab, and puts it in the folder.
  async load() {
    const [sizes, keys, blocks] = await transact((blocks, facts) => {
      facts.put(this.#owner, "owner");
      return [facts.get("sizes"), blocks.getAllKeys(), blocks.getAll()];
    });
    this.#fill(sizes, keys, blocks);
  }

  // Forgets whatever has not been saved. SQLite must have closed its files.
  async revert() {
    this.#fill(...(await transact((blocks, facts) => [facts.get("sizes"), blocks.getAllKeys(), blocks.getAll()], "readonly")));
  }

  // Gives whether anything had changed.
  async save() {
    const sizes = Object.fromEntries(this.#names().filter(isKept).map((name) => [name, this.#size(name)]));
    if (!this.#dirty.size && JSON.stringify(sizes) === JSON.stringify(this.#sizes)) return false;
    await transact((blocks, facts, abort) => {
      facts.get("owner").onsuccess = ({ target }) => {
        if (target.result !== this.#owner) return abort(new TakenOver());
        try {
          for (const name of Object.keys({ ...this.#sizes, ...sizes })) this.#write(blocks, name, sizes[name] ?? 0);
          facts.put(sizes, "sizes");
        } catch (error) {
          abort(error);
        }
      };
      return [];
    });
    this.#sizes = sizes;
    this.#dirty.clear();
    return true;
  }

  #write(blocks, name, size) {
    const count = Math.ceil(size / BLOCK);
    blocks.delete(IDBKeyRange.bound([name, count], [name, Infinity]));
    if (!count) return;
    // A file that shrank must not leave deleted data in its last block.
    if (size !== this.#sizes[name]) this.#touch(`${FOLDER}/${name}`, size - 1, size);
    const file = this.#fs.open(`${FOLDER}/${name}`, "r");
    for (const index of this.#dirty.get(name) ?? []) {
      if (index >= count) continue;
      const block = new Uint8Array(Math.min(BLOCK, size - index * BLOCK));
      this.#fs.read(file, block, 0, block.length, index * BLOCK);
      blocks.put(block, [name, index]);
    }
    this.#fs.close(file);
  }

  #fill(sizes = {}, keys, blocks) {
    for (const name of this.#names()) this.#fs.unlink(`${FOLDER}/${name}`);
    const files = Object.fromEntries(Object.entries(sizes).map(([name, size]) => [name, new Uint8Array(size)]));
    keys.forEach(([name, index], n) => files[name].set(blocks[n], index * BLOCK));
    for (const [name, bytes] of Object.entries(files)) this.#fs.writeFile(`${FOLDER}/${name}`, bytes, { canOwn: true });
    this.#sizes = sizes;
    this.#dirty.clear();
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

// Opened each time, since a phone may drop the connection of a page that sleeps. Gives the requests' results.
function transact(use, mode = "readwrite") {
  return new Promise((done, fail) => {
    const opening = indexedDB.open("lastbone-data", 1);
    opening.onupgradeneeded = () => STORES.forEach((name) => opening.result.createObjectStore(name));
    opening.onerror = () => fail(opening.error);
    opening.onsuccess = () => {
      try {
        const transaction = opening.result.transaction(STORES, mode, { durability: "strict" });
        const abort = (reason) => (fail(reason), transaction.abort());
        const requests = use(...STORES.map((name) => transaction.objectStore(name)), abort);
        transaction.oncomplete = () => done(requests.map((request) => request.result));
        transaction.onabort = () => fail(transaction.error ?? new Error("The browser gave no reason."));
      } catch (error) {
        fail(error);
      }
      opening.result.close();
    };
  });
}
