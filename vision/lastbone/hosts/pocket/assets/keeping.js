// Stands between phone/tab.py and the storage: fetches the photos that a call wants, and keeps what it changed.

import { isFull } from "../indexed.js";
import { TakenOver } from "./storage.js";

const FULL = "This browser's storage is full. Free some space, or back up a past night and delete it.";
const HALF_DELETED =
  "The night and its photos are gone, but this browser is too full to note that, so its scores may be back next time.";

export class Unreadable extends Error {}

export class Keeper {
  #tab;
  #folder;
  #storage;

  constructor(tab, folder, storage) {
    [this.#tab, this.#folder, this.#storage] = [tab, folder, storage];
  }

  // Python cannot wait for a photo. It names those that it lacks, and the call is undone and made again.
  async ask(call) {
    for (;;) {
      const answer = plain(await call());
      if (!answer.wanted) return answer;
      this.abandon();
      const photos = await this.photos(answer.wanted);
      answer.wanted.forEach((photo, n) => this.#tab.receive_photo(photo, photos[n] ?? undefined));
    }
  }

  abandon() {
    if (this.#change()) this.#undo();
  }

  photos(wanted) {
    return this.#storage.photos(wanted).catch(() => {
      throw new Unreadable("This browser could not fetch the photos just now. Try again.");
    });
  }

  // Opening brings an earlier release's files up to date. With no room for that, they are shown all the same.
  async keepOpening() {
    const change = this.#change();
    if (!change) return;
    await this.#storage.save(change).catch((error) => this.#hold(change, error));
    this.#accept(change);
  }

  // Undoes a change that cannot be stored, and gives the reason.
  async keep() {
    const change = this.#change();
    if (!change) return;
    try {
      await this.#save(change);
    } catch (error) {
      if (error instanceof TakenOver) throw error;
      if (!(change.deleted && isFull(error))) {
        this.#undo();
        return isFull(error) ? FULL : `This browser's storage failed. ${error.message}`;
      }
      this.#hold(change, error);
      this.#tab.warn(HALF_DELETED);
    }
    this.#accept(change);
    postMessage({ changed: true });
  }

  async #save(change) {
    try {
      await this.#storage.save(change);
    } catch (error) {
      if (!(change.deleted && isFull(error))) throw error;
      await this.#storage.makeRoom(change);
      await this.#storage.save(change);
    }
  }

  #change() {
    const { photos, deleted } = plain(this.#tab.settle());
    const files = this.#folder.change();
    return (files || photos.length > 0) && { ...files, deleted, photos: new Map(photos) };
  }

  #accept(change) {
    if (change.sizes) this.#folder.accept(change);
  }

  #hold(change, error) {
    if (error instanceof TakenOver) throw error;
    this.#storage.hold(change);
  }

  #undo() {
    this.#tab.close();
    this.#folder.revert();
    this.#tab.reopen();
    const tidying = this.#change();
    if (!tidying) return;
    this.#storage.hold(tidying);
    this.#accept(tidying);
  }
}

export function plain(proxy) {
  const value = proxy.toJs({ dict_converter: Object.fromEntries, create_pyproxies: false });
  proxy.destroy();
  return value;
}
