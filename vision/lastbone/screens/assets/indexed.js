// Transactions in IndexedDB, which on a phone fails now and then, and works when it is asked again.

const RETRY_MS = [100, 400, 1500];
const OPENING_MS = 5000;
const REFUSALS = ["SecurityError", "ReferenceError", "TypeError"];

// Thrown by `use` to leave the storage as it was. It is not tried again.
export class Abandoned extends Error {}

export const isFull = (error) => error?.name === "QuotaExceededError";
// The browser gives this site no storage at all, as when it blocks cookies.
export const isRefused = (error) => REFUSALS.includes(error?.name);

// `stores` has each store's options. `use(...stores, abort)` gives requests, and this gives their results.
export async function transact(name, stores, mode, use) {
  for (const pause of RETRY_MS) {
    try {
      return await once(name, stores, mode, use);
    } catch (error) {
      if (error instanceof Abandoned || isFull(error) || isRefused(error)) throw error;
      await new Promise((resume) => setTimeout(resume, pause));
    }
  }
  return once(name, stores, mode, use);
}

// Opened each time, since a phone may drop the connection of a page that sleeps.
async function once(name, stores, mode, use) {
  const database = await opened(name, stores);
  return new Promise((done, fail) => {
    const transaction = database.transaction(Object.keys(stores), mode, { durability: "strict" });
    const abort = (reason) => (fail(reason), transaction.abort());
    transaction.onabort = () => fail(transaction.error ?? new Error("The browser gave no reason."));
    try {
      const requests = use(...Object.keys(stores).map((store) => transaction.objectStore(store)), abort);
      transaction.oncomplete = () => done(requests.map((request) => request.result));
    } catch (error) {
      abort(error);
    }
  }).finally(() => database.close());
}

// The version stays 1, since a browser that is full may refuse to raise it.
function opened(name, stores) {
  return new Promise((done, fail) => {
    const opening = indexedDB.open(name, 1);
    const timer = setTimeout(() => fail(new Error("The browser did not answer.")), OPENING_MS);
    opening.onupgradeneeded = () => Object.entries(stores).forEach((store) => opening.result.createObjectStore(...store));
    opening.onerror = () => (clearTimeout(timer), fail(opening.error));
    opening.onsuccess = () => (clearTimeout(timer), done(opening.result));
  });
}
