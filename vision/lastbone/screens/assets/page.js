// Shows what the screens draw, and gathers taps. A host calls `start` once, and `draw` for each drawing.

import { keepAwake } from "./awake.js";
import { choosePhoto, takePhoto } from "./camera.js";
import { pressKey } from "./keypad.js";
import { showLive, startLive } from "./live.js";
import { newId, post, showUnsent, startOutbox, upload } from "./outbox.js";
import "./share.js";
import { patch } from "./patch.js";
import { keepSheet } from "./sheets.js";
import { isOffline, showBusy, showProblem } from "./status.js";
import { startViewfinder } from "./viewfinder.js";
import { speakUp } from "./voice.js";
import { keepZoom } from "./zoom.js";

const DOUBLE_TAP_MS = 450;
const TYPING_MS = 400;
const AGEING_MS = 60000;
const SLOW_MS = 900;
const page = newId();
let taps = [];
let count = 0;
let sendTaps;
let lastSent = { what: "", at: 0 };

// `send({ page, taps })` has the taps handled and the page drawn again. `deliver` is described in outbox.js.
export function start({ send, deliver, isKept = true }) {
  sendTaps = send;
  startOutbox(deliver, isKept);
  startViewfinder(deliver);
  startLive(deliver);
  setInterval(() => !document.hidden && !isOffline() && document.querySelector(".ago") && tap(null), AGEING_MS);
}

export const awaitsAnswer = () => taps.length > 0;

export function draw(root, html) {
  const view = root.querySelector(".screen")?.id;
  const revealed = new Set([...root.querySelectorAll(".reveal")].map((spot) => spot.dataset.key));
  patch(root, html);
  const moved = view !== root.querySelector(".screen").id;
  keepSheet(moved);
  keepZoom(root);
  if (moved) root.scrollIntoView();
  else [...root.querySelectorAll(".reveal")].find((spot) => !revealed.has(spot.dataset.key))?.scrollIntoView();
  const drawn = root.querySelector("#drawn").dataset;
  if (drawn.page === page) taps = taps.filter(([number]) => number > Number(drawn.handled));
  if (!taps.length) showBusy(false);
  showUnsent();
  showLive();
  speakUp();
  keepAwake("big screen", Boolean(root.querySelector("[data-wide]")));
}

// A host may keep only the newest message, so every unanswered tap goes with each. With no name, it only redraws.
export function tap(name, value = null) {
  if (name && isOffline()) return showProblem("That needs the laptop. Try again when it is back.");
  if (name) {
    showProblem(null);
    const number = ++count;
    taps.push([number, name, value]);
    setTimeout(() => showBusy(taps.some(([waiting]) => waiting <= number)), SLOW_MS);
  }
  sendTaps({ page, taps: [...taps] });
}

function isRepeat(...sent) {
  const what = JSON.stringify(sent);
  if (what === lastSent.what && Date.now() - lastSent.at < 2 * DOUBLE_TAP_MS) return true;
  lastSent = { what, at: Date.now() };
  return false;
}

// Scores go by the outbox, not the websocket, so that they outlast lost Wi-Fi.
function postOnce({ post: url, fields: drawn, label }, typed = {}) {
  const fields = { ...JSON.parse(drawn), ...typed };
  if (isRepeat(url, fields)) return;
  // The page may move on to the next round between the two taps of a double tap.
  document.body.classList.add("settling");
  setTimeout(() => document.body.classList.remove("settling"), DOUBLE_TAP_MS);
  post(url, fields, label);
}

function postAll(drawn) {
  if (isRepeat(drawn)) return;
  for (const score of JSON.parse(drawn)) post(score["data-post"], JSON.parse(score["data-fields"]), score["data-label"]);
}

document.addEventListener("click", ({ target, detail }) => {
  const hit = target.closest?.("[data-tap], [data-post], [data-posts], [data-camera], [data-gallery], [data-digit], [data-print]");
  if (!hit) return;
  const { dataset } = hit;
  // The second half of a double tap would land on whatever the first has just drawn there.
  if (dataset.tap) detail !== 2 && tap(dataset.tap);
  else if (dataset.post && hit.tagName !== "FORM") postOnce(dataset);
  else if (dataset.posts) postAll(dataset.posts);
  else if (dataset.camera) takePhoto(dataset.camera);
  else if (dataset.gallery) choosePhoto(dataset.gallery);
  else if (dataset.digit) pressKey(hit, tap);
  else if ("print" in dataset) window.print();
});

document.addEventListener("change", ({ target }) => {
  const { change, upload: url, tapAfter } = target.dataset ?? {};
  if (change) tap(change, target.value);
  if (url) upload(url, target).then((arrived) => arrived && tap(tapAfter));
});

// A list is read back while it is being typed, since the next tap may be the one that uses it.
let typing;
document.addEventListener("input", ({ target }) => {
  clearTimeout(typing);
  if (!target.matches("textarea[data-change]")) return;
  typing = setTimeout(() => target.isConnected && tap(target.dataset.change, target.value), TYPING_MS);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.closest(".lb")) return;
  event.preventDefault();
  clearTimeout(typing);
  const fields = Object.fromEntries(new FormData(form));
  if (event.submitter?.name) fields[event.submitter.name] = event.submitter.value;
  // A host typing a column of totals goes straight on to the next box.
  const below = [...document.querySelectorAll(".roll input")];
  const next = form.closest(".roll") && below[below.indexOf(form.querySelector("input")) + 1];
  if (next) next.focus();
  else document.activeElement?.blur();
  if (form.dataset.post) postOnce(form.dataset, fields);
  else if (!isRepeat(form.dataset.submit, fields)) tap(form.dataset.submit, fields);
});
