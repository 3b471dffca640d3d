// The browser's side of the seam: taps and photos go to Python in a worker, and the address is the URL's hash.

import { draw, start, tap } from "../page.js";
import { showBusy, showProblem } from "../status.js";
import { fieldsOf, withoutPhotos, withPhotos } from "./files.js";
import { curtain, showLoading, warn } from "./notes.js";
import { keepOffline } from "./offline.js";
import { dropPreviews, orNothing, preview, renewPreviews } from "./previews.js";
import { call, startPython, stopPython } from "./python.js";

const ELSEWHERE = "Last Bone is open in another tab, and your scores are there.";
const NOT_OFFLINE = window.isSecureContext
  ? "This browser could not keep Last Bone, so it will need the network next time too."
  : "This address is not HTTPS, so Last Bone will need the network next time too.";
const NOT_KEPT = "This browser refuses to store anything, so scores will be lost when this page closes.";
const NOT_LASTING =
  "This browser may clear your scores if it runs short of room, or after a long rest. " +
  "Add Last Bone to your home screen, and export the nights that you want to keep.";
const TOLD = "lastbone storage warning";

const edition = JSON.parse(document.getElementById("edition").textContent);
const root = document.getElementById("screens");
const tabs = new BroadcastChannel("lastbone");
const address = () => location.hash.slice(1) || "home";
let unsent = null;
let drawing = null;
let shownAt = address();
let photosWaiting = 0;
let lasting;

// One drawing at a time, so that each tap is handled at the address that the last one led to.
function send(taps) {
  unsent = taps;
  drawing ??= (async () => {
    while (unsent) {
      const [sent, asked] = [unsent, (shownAt = address())];
      unsent = null;
      await showDrawing(await call("draw", asked, JSON.stringify(sent)), asked);
    }
    drawing = null;
  })();
}

async function showDrawing(drawn, asked) {
  if (drawn.error) {
    showBusy(false);
    if (root.firstChild || asked === "home") return showProblem(drawn.error);
    return location.replace("#home");
  }
  const html = await withPhotos(drawn.html);
  if (address() !== asked) return;
  if (drawn.address !== asked) history[drawn.moved ? "pushState" : "replaceState"](null, "", `#${drawn.address}`);
  shownAt = address();
  show({ ...drawn, html });
  showLoading(null);
  reach("started");
  renewPreviews(edition, drawn.address);
}

function show({ html, title }) {
  draw(root, html);
  document.title = title;
  document.body.dataset.address = address();
  if (photosWaiting) withdrawTotal();
}

// `data-score` is the answer for the latest photo, so there is none while that is being read.
function withdrawTotal() {
  for (const total of root.querySelectorAll("[data-score]")) delete total.dataset.score;
}

async function deliver(url, body, onProgress) {
  const isPhoto = url.startsWith("/api/photos?");
  photosWaiting += isPhoto;
  onProgress(1);
  const reply = await call("post", url, await new Response(body).arrayBuffer());
  photosWaiting -= isPhoto;
  if (reply.stale || isPhoto) {
    tap(null);
    await drawing;
  }
  if (url === "/api/scores" && reply.status === 200) lasting.then((granted) => granted || warnOnce());
  return { ...fieldsOf(reply), status: reply.status };
}

function warnOnce() {
  if (!orNothing(() => localStorage.getItem(TOLD))) warn(NOT_LASTING, () => orNothing(() => localStorage.setItem(TOLD, 1)));
}

function hear(news) {
  if (news.changed) dropPreviews();
  if (news.unkept) warn(NOT_KEPT);
  if (news.ready) reach("ready");
  if (news.elsewhere) stop(ELSEWHERE, "Use it here");
  if (news.stopped) stop(news.stopped, "Try again");
}

function stop(text, label) {
  stopPython();
  if (!document.body.classList.contains("stopped")) curtain(text, label);
}

// For tests and the benchmark: shown, started (taps are answered), ready (the camera is loaded).
function reach(stage) {
  if (stage in document.body.dataset) return;
  document.body.dataset[stage] = Math.round(performance.now());
}

// The newest tab has the scores. storage.js makes sure of it, should an older one be asleep and miss this.
tabs.onmessage = () => hear({ elsewhere: true });
tabs.postMessage("opened");
window.addEventListener("hashchange", () => address() !== shownAt && tap(null));
document.addEventListener("change", ({ target }) => target.matches("[data-photo]") && withdrawTotal(), true);

const early = preview(edition, address());
if (early) {
  show({ ...early, html: withoutPhotos(early.html) });
  reach("shown");
} else showLoading("Starting…");
lasting = Promise.resolve(navigator.storage?.persist?.()).catch(() => false);
start({ send, deliver });
tap(null);
const kept = await keepOffline((percent) => {
  if (percent < 100) showLoading(`Downloading Last Bone, so that it works with no network: ${percent}%`, percent);
  else showLoading("Starting…");
});
if (!kept) {
  showLoading("Loading Last Bone…");
  warn(NOT_OFFLINE);
}
startPython({ ...edition, screens: null }, hear);
