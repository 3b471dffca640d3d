// Photos and scores wait here, on the phone's own storage, until the server says that it has them.
// Each has an id, so that one sent twice is kept once. Only its owner can throw a score away.

import { openHandover, showHandover } from "./handover.js";
import { transact } from "./indexed.js";
import { showProblem, showSending } from "./status.js";

const RETRY_MS = 2000;
const OLD_PHOTO_MS = 24 * 3600 * 1000;
const queue = [];
const sending = new Set();
const arrived = new Set();
let deliver;
let isStoring;

export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export const isOutboxKept = () => queue.every((item) => item.kept);

export const unstoredScores = () => queue.filter(({ what, kept }) => what === "score" && !kept).map(({ label }) => label);

export function post(url, fields, label) {
  const id = newId();
  const place = `${fields.player} ${fields.round}`;
  // Typing it again answers a refusal. Points add up, so they replace nothing.
  const retyped = (old) => old.refusal && old.place === place && old.kind === fields.kind && old.kind !== "points";
  queue.filter(retyped).forEach(forget);
  label = label.replace(/\{(\w+)\}$/, (_, name) => fields[name]);
  const { kind, amount } = fields;
  add({ id, url, what: "score", body: JSON.stringify({ ...fields, id }), label, place, kind, amount });
}

export async function postPhoto(url, blob) {
  const id = newId();
  // Safari loses files that are stored as blobs; bytes are safe.
  add({ id, url: `${url}&id=${id}`, what: "photo", body: await blob.arrayBuffer() });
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

// The host's `deliver(url, body, onProgress)` gives `{ status, error, ask }`, with status 0 if nothing answered.
// With `ask`, a refused photo waits for its owner. Unless `isKept`, what is stored is for a later page.
export async function startOutbox(byHost, isKept) {
  [deliver, isStoring] = [byHost, isKept];
  const kept = (await stored("readonly", (items) => items.getAll())) ?? [];
  for (const item of kept.sort((a, b) => b.at - a.at)) {
    const refusal = item.what === "photo" && Date.now() - item.at > OLD_PHOTO_MS ? "It is more than a day old." : null;
    if (!queue.some(({ id }) => id === item.id)) queue.unshift({ ...item, refusal, kept: true });
  }
  ["score", "photo"].forEach(drain);
}

// Points that were tapped but are not on the page yet, shown beside the buttons that gave them.
export function showUnsent() {
  for (const spot of document.querySelectorAll("[data-unsent]")) {
    const { unsent, kept } = spot.dataset;
    const mine = [...new Set([...arrived, ...queue])].filter(
      ({ id, place, kind }) => kind === "points" && place === unsent && !kept.includes(id),
    );
    spot.textContent = mine.length ? `${mine.map(({ amount }) => `+${amount}`).join(" ")} on the way` : "";
  }
}

// Sending never waits for the storage, which can hang for good.
function add(item) {
  item.at = Date.now();
  const copy = { ...item };
  item.storing = stored("readwrite", (items) => items.put(copy));
  item.storing.then((kept) => show(Object.assign(item, { kept: Boolean(kept) })));
  showProblem(null);
  queue.push(item);
  drain(item.what);
}

function forget(item) {
  if (queue.includes(item)) queue.splice(queue.indexOf(item), 1);
  Promise.resolve(item.storing).then(() => stored("readwrite", (items) => items.delete(item.id)));
  show();
}

// Scores and photos queue apart, so that a slow photo holds up no score. A refused score steps aside.
async function drain(what) {
  show();
  if (sending.has(what)) return;
  sending.add(what);
  for (let item; (item = queue.find((next) => next.what === what && !next.refusal)); ) {
    // A photo takes its place in the round by when it was taken. The phone's clock may be wrong, but not its age.
    const url = what === "photo" ? `${item.url}&age=${Math.max(0, Date.now() - item.at)}` : item.url;
    const { status, error, ask } = await deliver(url, item.body, (share) => show(Object.assign(item, { share })));
    if (status >= 200 && status < 300) {
      if (item.kind === "points") arrived.add(item);
      forget(item);
    } else if (status === 0 || status === 401 || status === 429 || status >= 500) {
      item.cutOff = status === 0 || status === 401 ? { reason: error } : null;
      show(Object.assign(item, { share: null, delay: error ?? "It will be sent when the laptop is back." }));
      await new Promise((resume) => setTimeout(resume, status ? 2 * RETRY_MS : RETRY_MS));
    } else if (what === "score" || ask) show(Object.assign(item, { refusal: error ?? "The laptop refused it." }));
    else {
      forget(item);
      showProblem(error ?? "The laptop refused that photo.");
    }
  }
  sending.delete(what);
}

function show() {
  const discard = (item) => ["Discard", () => forget(item)];
  const notes = queue
    .filter((item) => item.refusal)
    .map((item) => {
      const again = ["Try again", () => drain(Object.assign(item, { refusal: null }).what)];
      const subject = item.what === "photo" ? "A photo is waiting" : `Not saved. ${item.label ?? "A score"}`;
      return { tone: "problem", text: `${subject}. ${item.refusal}`, actions: [again, discard(item)] };
    });
  for (const what of ["score", "photo"]) {
    const waiting = queue.filter((item) => item.what === what && !item.refusal);
    const [{ share, delay } = {}] = waiting;
    const cutOff = what === "score" && waiting[0]?.cutOff;
    if (what === "score") showHandover(cutOff ? waiting : [], cutOff?.reason, forget);
    if (what === "photo" && share) {
      notes.push({ text: share < 1 ? `Sending your photo… ${Math.round(100 * share)}%` : "Reading the tiles…" });
    } else if (delay) {
      const safe = waiting.every((item) => item.kept) ? `Your ${what} is saved here.` : "Keep this page open.";
      const rows = waiting.map((item) => ({ text: item.label ?? `A ${what}`, actions: [discard(item)] }));
      notes.push({ text: `${safe} ${delay}`, rows, actions: cutOff ? [["Show large", openHandover]] : [] });
    } else if (waiting.length) notes.push({ text: `Sending your ${what}…` });
  }
  showSending(notes);
  showUnsent();
}

// Gives null where storage is refused, as in some private windows. The queue then lasts as long as the page.
async function stored(mode, use) {
  if (!isStoring) return null;
  const results = transact("lastbone", { outbox: { keyPath: "id" } }, mode, (items) => [use(items)]);
  return results.then(([result]) => result).catch(() => null);
}
