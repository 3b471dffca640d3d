// Point and it is scored. Frames go to screens/viewfinder.py, which outlines the tiles and says when it has the reading.

import { keepAwake } from "./awake.js";
import { asJpeg, chooseNextCamera, closeCamera, openCamera } from "./filming.js";
import { newId, postPhoto } from "./outbox.js";
import { offerTorch } from "./torch.js";

const FRAME_SIDE = 1920;
const PHOTO_SIDE = 3840;
const FRAME_MS = 300;
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
let deliver;

export function startViewfinder(byHost) {
  deliver = byHost;
}

export async function openViewfinder(url, usePhonesOwn) {
  if (document.querySelector(".viewfinder")) return;
  const view = document.body.appendChild(document.createElement("dialog"));
  view.className = "lb viewfinder";
  view.ariaLabel = "Camera";
  view.innerHTML = `<div class="lens"><video playsinline muted></video><svg aria-hidden="true"></svg></div>
    <p role="status">Starting the camera…</p>
    <div class="pair"><button class="button plain">Cancel</button><button class="button main" disabled>Take it</button></div>
    <div class="row centred"><button class="chip" style="display: none"><span class="icon" aria-hidden="true" data-icon="flashlight_on"></span>Torch</button>
    <button class="button quiet next-camera">Another camera</button>
    <button class="button quiet">${matchMedia("(pointer: fine)").matches ? "Choose a photo" : "Use the camera app"}</button></div>`;
  const [video, outlines, advice] = ["video", "svg", "p"].map((tag) => view.querySelector(tag));
  const [cancel, shutter, torch, another, own] = view.querySelectorAll("button");

  async function start() {
    shutter.disabled = true;
    try {
      await openCamera(video, PHOTO_SIDE);
      offerTorch(torch, video);
      shutter.disabled = false;
      advice.textContent = "Point it at the tiles.";
    } catch ({ message }) {
      advice.textContent = message;
    }
    if (!view.open) closeCamera(video);
  }

  cancel.onclick = () => view.close();
  own.onclick = () => (view.close(), closeCamera(video), usePhonesOwn());
  another.onclick = () => (chooseNextCamera(video), start());
  shutter.onclick = async () => {
    const photo = asJpeg(video, PHOTO_SIDE, 0.9);
    view.close();
    await reading; // a frame that is on its way must not land on top of this photo
    postPhoto(url, await photo);
  };
  view.onclose = () => {
    closeCamera(video);
    keepAwake("viewfinder", false);
    view.remove();
  };
  view.showModal();
  keepAwake("viewfinder", true);
  let reading;
  await start();

  const address = `${url.replace("/api/photos", "/api/viewfinder")}&id=${newId()}`;
  while (view.open) {
    const rest = pause(FRAME_MS);
    if (!shutter.disabled && !document.hidden) {
      const frame = await (await asJpeg(video, FRAME_SIDE, 0.85)).arrayBuffer();
      if (!view.open) break;
      const seen = await (reading = deliver(address, frame, () => {}));
      if (seen.taken) view.close();
      advice.textContent = seen.advice ?? seen.error ?? "No answer yet. Take it, and it will be sent when it can be.";
      outline(outlines, seen);
    }
    await rest;
  }
}

function outline(svg, { size = [1, 1], sure = [], unsure = [] }) {
  const shapes = (all, kind) => all.map((corners) => `<polygon class="${kind}" points="${corners.flat().map(Number)}"/>`);
  svg.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
  svg.innerHTML = [...shapes(sure, "sure"), ...shapes(unsure, "unsure")].join("");
}
