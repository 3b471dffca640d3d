// Live table: films it, and shows the camera's picture.

import { keepAwake } from "./awake.js";
import { asJpeg, chooseNextCamera, closeCamera, openCamera } from "./filming.js";
import { showProblem } from "./status.js";

const TICK_MS = 250;
const BUSY_MS = 95;
const RETRY_MS = 1500;
// A table at rest is sent only this often, unless it stirs. Sending costs far more than looking.
const HEARTBEAT_MS = 3000;
const LONGEST_SIDE = 1920;
const FRAMES_A_SECOND = 10;
const GLANCE = { width: 128, height: 72 };
const LEAST_CHANGE = 24;
const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
const glancing = Object.assign(document.createElement("canvas"), GLANCE).getContext("2d", { willReadFrequently: true });
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
let deliver;
let filming = null;
let painting = false;

export function startLive(byHost) {
  deliver = byHost;
}

// Called after each drawing. It runs for as long as a live table is on the page.
export async function showLive() {
  if (painting) return;
  painting = true;
  keepAwake("live", Boolean(document.getElementById("live")));
  for (let live; (live = document.getElementById("live")?.dataset); await pause(TICK_MS)) {
    const canvas = document.getElementById("live-picture");
    if ("film" in live && filming?.url !== live.url) film(live.url);
    if (!canvas || document.hidden) continue;
    try {
      const picture = "film" in live ? video : await fetched(`${live.url}/picture`);
      canvas.getContext("2d").drawImage(picture, 0, 0, canvas.width, canvas.height);
      picture.close?.();
    } catch {
      // The page already says so when the laptop cannot be reached.
    }
  }
  keepAwake("live", false);
  painting = false;
}

async function fetched(url) {
  return createImageBitmap(await (await fetch(url, { signal: AbortSignal.timeout?.(15000) })).blob());
}

document.addEventListener("click", ({ target }) => target.closest?.("[data-next-camera]") && chooseNextCamera(video));

// Carries on while other screens are open, until the host says that it wants no more.
async function film(url) {
  const mine = (filming = { url });
  keepAwake(mine, true);
  while (filming === mine) {
    const [hasPicture, began] = [await hasCamera(), performance.now()];
    const sent = hasPicture && glance();
    const frame = (hasPicture && (await asJpeg(video, LONGEST_SIDE, 0.85))) || new Blob();
    const { status, resting, error } = await deliver(`${url}/frame`, frame, () => {});
    if ([403, 404, 409].includes(status)) break;
    if (status === 422) showProblem(error);
    await pause((status === 200 && hasPicture ? BUSY_MS : RETRY_MS) - (performance.now() - began));
    while (resting && sent && performance.now() - began < HEARTBEAT_MS && !differs(sent, glance())) await pause(TICK_MS);
  }
  if (filming === mine) closeCamera(video);
  keepAwake(mine, false);
  await pause(RETRY_MS);
  if (filming === mine) filming = null;
}

function glance() {
  glancing.drawImage(video, 0, 0, GLANCE.width, GLANCE.height);
  return glancing.getImageData(0, 0, GLANCE.width, GLANCE.height).data;
}

// A tile changes a few pixels of a glance, and a camera's noise one here and there.
function differs(before, now) {
  let changed = 0;
  for (let n = 1; n < now.length; n += 4) changed += Math.abs(now[n] - before[n]) > LEAST_CHANGE;
  return changed > 3;
}

async function hasCamera() {
  try {
    if (!video.srcObject?.active) await openCamera(video, LONGEST_SIDE, FRAMES_A_SECOND).then(() => showProblem(null));
    return video.videoWidth > 0;
  } catch ({ message }) {
    showProblem(message);
    return false;
  }
}
