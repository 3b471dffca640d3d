// Live table: films it, and shows the camera's picture.

import { keepAwake } from "./awake.js";
import { asJpeg, chooseNextCamera, closeCamera, openCamera } from "./filming.js";
import { showProblem } from "./status.js";

const TICK_MS = 250;
const RETRY_MS = 1500;
const LONGEST_SIDE = 1920;
const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
let filming = null;
let painting = false;

// Called after each drawing. It runs for as long as a live table is on the page.
export async function showLive() {
  if (painting) return;
  painting = true;
  for (let live; (live = document.getElementById("live")?.dataset); await pause(TICK_MS)) {
    const canvas = document.getElementById("live-picture");
    if ("film" in live && filming?.url !== live.url) film(live.url);
    if (!canvas || document.hidden) continue;
    try {
      if (filming?.url === live.url) paint(canvas, video);
      else paint(canvas, await createImageBitmap(await (await ask(`${live.url}/picture`)).blob()));
    } catch {
      // The page already says so when the laptop cannot be reached.
    }
  }
  painting = false;
}

function ask(url, options = {}) {
  return fetch(url, { ...options, signal: AbortSignal.timeout?.(15000) });
}

function paint(canvas, picture) {
  canvas.getContext("2d").drawImage(picture, 0, 0, canvas.width, canvas.height);
  picture.close?.();
}

document.addEventListener("click", ({ target }) => target.closest?.("[data-next-camera]") && chooseNextCamera(video));

// Carries on while other screens are open, until the server says that it wants no more.
async function film(url) {
  const mine = (filming = { url });
  keepAwake(mine, true);
  while (filming === mine) {
    const began = performance.now();
    let pace = RETRY_MS;
    try {
      const answer = (await hasCamera())
        ? await ask(`${url}/frame`, { method: "POST", body: await asJpeg(video, LONGEST_SIDE, 0.85) })
        : await ask(`${url}/stamp`);
      if ([403, 404, 409].includes(answer.status)) break;
      pace = (await answer.json()).pace ?? RETRY_MS;
    } catch {
      // Try again: the Wi-Fi or the camera may come back.
    }
    await pause(pace - (performance.now() - began));
  }
  if (filming === mine) closeCamera(video);
  keepAwake(mine, false);
  await pause(RETRY_MS);
  if (filming === mine) filming = null;
}

async function hasCamera() {
  try {
    if (!video.srcObject?.active) await openCamera(video, LONGEST_SIDE).then(() => showProblem(null));
    return true;
  } catch ({ message }) {
    showProblem(message);
    return false;
  }
}
