// Photos and scores wait here, on the phone's own storage, until the server says that it has them.
// Each has an id, so that one sent twice is kept once.

import { showProblem, showSending } from "./status.js";

const RETRY_MS = 2000;
const KEPT_MS = 24 * 3600 * 1000;
const queue = [];
let sending = false;
let deliver;

export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export const isOutboxKept = () => queue.every((item) => item.kept);

export function post(url, fields) {
  const id = newId();
  return add({ id, url, what: "score", body: JSON.stringify({ ...fields, id }) });
}

export async function postPhoto(url, blob) {
  const id = newId();
  // Safari loses files that are stored as blobs; bytes are safe.
  return add({ id, url: `${url}&id=${id}`, what: "photo", body: await blob.arrayBuffer() });
}

// For a file that the user still has if it does not arrive.
export async function upload(url, input) {
  const [file] = input.files;
  showProblem(null);
  const { status, error } = await deliver(url, file, () => {});
  input.value = "";
  if (status !== 200) showProblem(error ?? "That needs the laptop. Try again when it is back.");
  return status === 200;
}

// The host's `deliver(url, body, onProgress)` gives `{ status, error }`, with status 0 if nothing answered.
export async function startOutbox(byHost) {
  deliver = byHost;
  const kept = (await stored("readonly", (items) => items.getAll())) ?? [];
  for (const item of kept.sort((a, b) => b.at - a.at)) {
    if (Date.now() - item.at > KEPT_MS) await forget(item);
    else if (!queue.some(({ id }) => id === item.id)) queue.unshift(item);
  }
  drain();
}

async function add(item) {
  item.at = Date.now();
  showProblem(null);
  queue.push(item);
  item.kept = true;
  item.kept = Boolean(await stored("readwrite", (items) => items.put(item)));
  drain();
}

async function forget(item) {
  if (queue.includes(item)) queue.splice(queue.indexOf(item), 1);
  await stored("readwrite", (items) => items.delete(item.id));
}

async function drain() {
  if (sending) return;
  sending = true;
  while (queue.length) {
    const item = queue[0];
    const { status, error } = await send(item);
    if (status === 0 || status === 401 || status === 429 || status >= 500) {
      const safe = item.kept ? `Your ${item.what} is saved here.` : "Keep this page open.";
      const text = `${safe} ${error ?? "It will be sent when the laptop is back."}`;
      showSending({ text, cancel: () => forget(item).then(() => showSending(null)) });
      item.retrying = true;
      await new Promise((resume) => setTimeout(resume, status ? 5 * RETRY_MS : RETRY_MS));
      continue;
    }
    await forget(item);
    if (status >= 400) showProblem(error ?? `The laptop refused that ${item.what}.`);
  }
  showSending(null);
  sending = false;
}

function send(item) {
  if (!item.retrying) showSending({ text: `Sending your ${item.what}…` });
  return deliver(item.url, item.body, (share) => {
    const text = share < 1 ? `Sending your photo… ${Math.round(100 * share)}%` : "Reading the tiles…";
    if (item.what === "photo") showSending({ text });
  });
}

// Gives null where storage is refused, as in some private windows. The queue then lasts as long as the page.
function stored(mode, use) {
  return new Promise((done) => {
    const opening = indexedDB.open("lastbone", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("outbox", { keyPath: "id" });
    opening.onerror = () => done(null);
    opening.onsuccess = () => {
      try {
        const transaction = opening.result.transaction("outbox", mode);
        const request = use(transaction.objectStore("outbox"));
        transaction.oncomplete = () => done(request.result);
        transaction.onabort = () => done(null);
      } catch {
        done(null);
      }
      opening.result.close();
    };
  }).catch(() => null);
}
