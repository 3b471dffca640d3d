// Keeps the data folder's blocks and the photos in IndexedDB. A change is one transaction, so a tab that is
// killed leaves the last whole state. A change is { sizes, blocks, photos }, with null for a photo to erase.
//
// `blocks` is read whole at the start. `facts` is read by key: "format", "sizes", "owner" and "photo ID".

import { Abandoned, transact } from "../indexed.js";
import { BLOCK } from "./folder.js";

// Format 1 had no such key, and its photos were inside the scores' file.
const FORMAT = 2;
const inStorage = (mode, use) => transact("lastbone-data", { blocks: {}, facts: {} }, mode, use);
const keyOf = (photo) => `photo ${photo}`;
const newToken = () => crypto.getRandomValues(new Uint32Array(4)).join();

export class TakenOver extends Abandoned {}
export class Newer extends Abandoned {}

export class Storage {
  // Until `load` has succeeded, every change is only held.
  isOpen = false;
  // What "owner" may be if no other tab has written since we read.
  #owners = [];
  #files = [];
  // Changes that stand although they could not be stored. They go with the next save.
  #held = { sizes: {}, blocks: new Map(), photos: new Map() };

  // Gives the stored files as a change. It works in a browser that will write nothing more.
  async load() {
    const claim = newToken();
    await inStorage("readwrite", (_, facts) => [facts.put(claim, "owner")]).catch(() => {});
    const [format, owner, sizes = {}, keys, values] = await inStorage("readonly", (blocks, facts) => [
      ...["format", "owner", "sizes"].map((key) => facts.get(key)),
      blocks.getAllKeys(),
      blocks.getAll(),
    ]);
    if (format > FORMAT) throw new Newer();
    [this.isOpen, this.#owners, this.#files, this.#held.sizes] = [true, [owner], Object.keys(sizes), sizes];
    return { sizes, blocks: keys.map((key, n) => [...key, values[n]]) };
  }

  hold(change) {
    this.#held = joined(this.#held, change);
  }

  async save(change) {
    if (!this.isOpen) return this.hold(change);
    const [{ sizes, blocks: changed, photos }, owner] = [joined(this.#held, change), newToken()];
    const count = (name) => Math.ceil((sizes[name] ?? 0) / BLOCK);
    // A transaction that is reported to have failed may yet have been kept.
    this.#owners.push(owner);
    await this.#write((blocks, facts) => {
      for (const name of this.#files) blocks.delete(IDBKeyRange.bound([name, count(name)], [name, Infinity]));
      for (const [name, index, bytes] of changed.values()) if (index < count(name)) blocks.put(bytes, [name, index]);
      for (const [photo, jpeg] of photos) jpeg ? facts.put(jpeg, keyOf(photo)) : facts.delete(keyOf(photo));
      for (const [key, value] of Object.entries({ format: FORMAT, sizes, owner })) facts.put(value, key);
    });
    [this.#owners, this.#files] = [[owner], Object.keys(sizes)];
    this.#held = { sizes, blocks: new Map(), photos: new Map() };
  }

  // A browser that is full refuses a transaction that writes anything, but allows one that only erases.
  async makeRoom({ photos }) {
    await this.#write((_, facts) => photos.forEach((jpeg, photo) => jpeg || facts.delete(keyOf(photo))));
  }

  // The bytes of each, or nothing for one that is not there.
  async photos(wanted) {
    const stored = this.isOpen ? await inStorage("readonly", (_, facts) => wanted.map((one) => facts.get(keyOf(one)))) : [];
    return wanted.map((photo, n) => (this.#held.photos.has(photo) ? this.#held.photos.get(photo) : stored[n]));
  }

  #write(use) {
    return inStorage("readwrite", (blocks, facts, abort) => {
      facts.get("owner").onsuccess = ({ target }) => {
        try {
          if (!this.#owners.includes(target.result)) throw new TakenOver();
          use(blocks, facts);
        } catch (error) {
          abort(error);
        }
      };
      return [];
    });
  }
}

function joined(held, { sizes = held.sizes, blocks = [], photos }) {
  return {
    sizes,
    blocks: new Map([...held.blocks, ...blocks.map((block) => [`${block[0]} ${block[1]}`, block])]),
    photos: new Map([...held.photos, ...photos]),
  };
}
