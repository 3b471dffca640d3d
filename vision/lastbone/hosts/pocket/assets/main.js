// The browser's side of the seam: taps and photos go to Python in a worker, and the address is the URL's hash.

import { unstoredScores } from "../outbox.js";
import { draw, start, tap } from "../page.js";
import { showBusy, showProblem } from "../status.js";
import { adviseAfterScore, adviseAtStart, isIos } from "./backup.js";
import { beginWarming, endWarming, killedThePage, reading } from "./crashes.js";
import { fieldsOf, sizeOf, withoutPhotos, withPhotos } from "./files.js";
import { curtain, showLoading, unwarn, warn } from "./notes.js";
import { keepOffline } from "./offline.js";
import { dropPreviews, isFirstVisit, preview, renewPreviews } from "./previews.js";
import { call, startPython, stopPython } from "./python.js";
import { claimScores } from "./tabs.js";

const ELSEWHERE = "Last Bone is open in another tab, and your scores are there.";
const HELD_ELSEWHERE = "Last Bone is open in another tab, with scores that this browser would not store. Go back to that tab.";
const KILLED = "Last Bone closed while it was reading this photo, which may be too large for this device.";
const NOT_OFFLINE = window.isSecureContext
  ? "This browser could not keep Last Bone, so it will need the network next time too."
  : "This address is not HTTPS, so Last Bone will need the network next time too.";
const NOT_KEPT = "This browser is storing nothing, so scores will be lost when this page closes. Back them up before that.";
const UNKEPT = "?unkept";

const edition = JSON.parse(document.getElementById("edition").textContent);
const root = document.getElementById("screens");
const address = () => location.hash.slice(1) || "home";
let unsent = null;
let drawing = null;
let shownAt = address();
let photosWaiting = 0;
let isUnkept = location.search === UNKEPT;
let hasChanged = false;
let chosenEarly = null;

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
  if (!isUnkept) renewPreviews(edition, drawn.address);
  chosenEarly?.dispatchEvent(new Event("change", { bubbles: true }));
  chosenEarly = null;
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
  const photo = url.replace(/&age=\d+/, "");
  if (isPhoto && killedThePage(photo)) return { status: 409, error: KILLED, ask: true };
  photosWaiting += isPhoto;
  onProgress(1);
  const bytes = await new Response(body).arrayBuffer();
  const reply = await (isPhoto ? read(photo, url, bytes) : call("post", url, bytes));
  photosWaiting -= isPhoto;
  if (reply.stale || isPhoto) {
    tap(null);
    await drawing;
  }
  if (url === "/api/scores" && reply.status === 200 && !isUnkept) adviseAfterScore();
  return { ...fieldsOf(reply), status: reply.status };
}

// Until Python has started, the page's death is not this photo's doing.
async function read(photo, url, bytes) {
  await call("ping");
  return reading(photo, async () => call("post", url, bytes, await sizeOf(bytes)));
}

function hear(news) {
  if (news.changed) hasChanged = true;
  if (news.changed && !isUnkept) dropPreviews();
  if (news.unkept) (isUnkept = true), warn(NOT_KEPT);
  if (news.ready) reach("ready"), unwarn("The camera could not start");
  if (news.ready || news.warning) endWarming();
  if (news.warning) warn(news.warning);
  if (news.elsewhere) stop(ELSEWHERE, "Use it here");
  if (news.stopped) stop(news.stopped, "Try again", news.mayGoOn);
}

function stop(text, label, mayGoOn) {
  stopPython();
  const unsaved = unstoredScores().map((score) => `Not saved, so enter it again: ${score}`);
  const goOn = ["Play without saving", () => location.replace(UNKEPT + location.hash)];
  curtain([text, ...unsaved], [[label, () => location.reload()], ...(mayGoOn ? [goOn] : [])]);
}

// For tests and the benchmark: shown, started (taps are answered), ready (the camera is loaded).
function reach(stage) {
  if (stage in document.body.dataset) return;
  document.body.dataset[stage] = Math.round(performance.now());
}

function photoChosen(event) {
  if (!event.target.matches("[data-photo]")) return;
  withdrawTotal();
  if (root.firstChild) return;
  // There is no screen yet to say what the photo is for.
  event.stopPropagation();
  chosenEarly = event.target;
}

// The next start tries the storage again.
if (isUnkept) history.replaceState(null, "", location.pathname + location.hash);
claimScores(
  () => (isUnkept && hasChanged) || unstoredScores().length > 0,
  (isHeld) => (isHeld ? stop(HELD_ELSEWHERE, "Try again") : stop(ELSEWHERE, "Use it here")),
);
window.addEventListener("hashchange", () => address() !== shownAt && tap(null));
document.addEventListener("change", photoChosen, true);

const opening = isFirstVisit ? "Starting…" : "Opening your scores…";
const early = !isUnkept && preview(edition, address());
if (early) {
  show({ ...early, html: withoutPhotos(early.html) });
  reach("shown");
} else showLoading(opening);
start({ send, deliver, isKept: !isUnkept });
tap(null);
adviseAtStart(isFirstVisit);
const isDownloaded = await keepOffline((percent) => {
  if (percent < 100) showLoading(`Downloading Last Bone, so that it works with no network: ${percent}%`, percent);
  else showLoading(opening);
});
if (!isDownloaded) {
  showLoading(isFirstVisit ? "Loading Last Bone…" : opening);
  warn(NOT_OFFLINE);
}
const device = { isDownloaded, isIos, warm: beginWarming(), unkept: isUnkept };
startPython({ ...edition, screens: null, ...device }, hear);
