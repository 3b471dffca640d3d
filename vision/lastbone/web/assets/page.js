// The two components that every page mounts, and the taps that they carry.

import { choosePhoto, takePhoto } from "./camera.js";
import { pressKey } from "./keypad.js";
import { morph } from "./morph.js";
import { newId, post, startOutbox } from "./outbox.js";
import { startPulse } from "./pulse.js";
import { isOffline, showProblem } from "./status.js";

const DOUBLE_TAP_MS = 450;
const page = newId();
const taps = [];
let count = 0;
let sendState = () => {};
let lastView;
let lastPost = { what: "", at: 0 };

export function link({ setStateValue }) {
  sendState = setStateValue;
}

export function panel({ data, parentElement }) {
  let root = parentElement.querySelector(":scope > .lb");
  if (!root) {
    root = parentElement.appendChild(document.createElement("div"));
    root.className = "lb stack";
  }
  const hadSheet = root.querySelector(".sheet");
  morph(root, data.html);
  if (!hadSheet) root.querySelector(".sheet")?.focus();
  const view = root.querySelector("#pulse")?.dataset.view;
  if (view && view !== lastView) document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
  lastView = view ?? lastView;
}

// Streamlit keeps only the newest value, so the last few taps go with each one.
export function tap(name, value = null) {
  if (name && isOffline()) return showProblem("That needs the laptop. Try again when it is back.");
  if (name) {
    showProblem(null);
    taps.push([++count, name, value]);
    taps.splice(0, taps.length - 12);
  }
  sendState("sent", { page, taps: [...taps], at: Date.now() });
}

// Scores go by the outbox, not the websocket, so that they outlast lost Wi-Fi.
function postOnce(url, fields) {
  const what = url + JSON.stringify(fields);
  if (what === lastPost.what && Date.now() - lastPost.at < 2 * DOUBLE_TAP_MS) return;
  lastPost = { what, at: Date.now() };
  // The page may move on to the next round between the two taps of a double tap.
  document.body.classList.add("settling");
  setTimeout(() => document.body.classList.remove("settling"), DOUBLE_TAP_MS);
  post(url, fields);
}

document.addEventListener("click", ({ target }) => {
  const hit = target.closest?.("[data-tap], [data-post], [data-camera], [data-gallery], [data-digit], [data-print]");
  if (!hit) return;
  const { dataset } = hit;
  if (dataset.tap) tap(dataset.tap);
  else if (dataset.post && hit.tagName !== "FORM") postOnce(dataset.post, JSON.parse(dataset.fields));
  else if (dataset.camera) takePhoto(dataset.camera);
  else if (dataset.gallery) choosePhoto(dataset.gallery);
  else if (dataset.digit) pressKey(hit, tap);
  else if ("print" in dataset) window.print();
});

document.addEventListener("change", ({ target }) => {
  if (target.dataset?.change) tap(target.dataset.change, target.value);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.closest(".lb")) return;
  event.preventDefault();
  const fields = Object.fromEntries(new FormData(form));
  if (event.submitter?.name) fields[event.submitter.name] = event.submitter.value;
  document.activeElement?.blur();
  if (form.dataset.post) postOnce(form.dataset.post, { ...JSON.parse(form.dataset.fields), ...fields });
  else tap(form.dataset.submit, fields);
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") document.querySelector(".backdrop")?.click();
});

const checkNow = startPulse(() => tap(null));
startOutbox(checkNow);
