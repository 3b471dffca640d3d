// Getting a photo: a phone's rear camera, a laptop's webcam, or a file.

import { postPhoto } from "./outbox.js";
import { showProblem } from "./status.js";

const LARGEST_BYTES = 50 * 1024 * 1024;
const SENT_SIDE = { hand: 2400, table: 4096 };

// These live outside the panels, which may be redrawn while the camera is open.
const rearCamera = fileInput("environment");
const gallery = fileInput(null);
gallery.dataset.photo = "";

export function takePhoto(url) {
  const hasWebcam = matchMedia("(pointer: fine)").matches && navigator.mediaDevices?.getUserMedia;
  if (hasWebcam) openWebcam(url);
  else pick(rearCamera, url);
}

export function choosePhoto(url) {
  pick(gallery, url);
}

function pick(input, url) {
  input.dataset.url = url;
  input.click();
}

function fileInput(capture) {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  input.accept = capture ? "image/*" : "image/*,.heic,.heif";
  if (capture) input.setAttribute("capture", capture);
  input.onchange = async () => {
    const [file] = input.files;
    const url = input.dataset.url ?? document.querySelector("[data-gallery]")?.dataset.gallery;
    if (!file) return;
    const photo = capture ? await shrunk(file, url) : file;
    if (photo.size > LARGEST_BYTES) showProblem("That file is over 50 MB. Send a smaller photo.");
    else await postPhoto(url, photo).catch(() => showProblem("That file could not be opened."));
    input.value = "";
  };
  return document.body.appendChild(input);
}

// A fresh photo has far more pixels than reading needs, and the Wi-Fi is shared by the whole hall.
async function shrunk(file, url) {
  try {
    const image = await createImageBitmap(file, { imageOrientation: "from-image" });
    const side = SENT_SIDE[new URL(url, location).searchParams.get("expect")];
    const scale = side / Math.max(image.width, image.height);
    return scale < 0.9 ? ((await asJpeg(image, image.width * scale, image.height * scale)) ?? file) : file;
  } catch {
    return file;
  }
}

function asJpeg(source, width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  context.imageSmoothingQuality = "high";
  context.drawImage(source, 0, 0, canvas.width, canvas.height);
  return new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.9));
}

async function openWebcam(url) {
  let stream;
  try {
    const video = { width: { ideal: 3840 }, height: { ideal: 2160 }, facingMode: "environment" };
    stream = await navigator.mediaDevices.getUserMedia({ video });
  } catch ({ name }) {
    const cause = name === "NotAllowedError" ? "The browser was not allowed to use the camera." : "No free camera was found.";
    return showProblem(`${cause} You can choose a photo instead.`);
  }
  const view = document.body.appendChild(document.createElement("dialog"));
  view.className = "lb webcam";
  view.innerHTML = `<video autoplay playsinline muted></video>
    <div class="row"><button class="button main" disabled>Take it</button><button class="button plain">Cancel</button></div>`;
  const video = view.querySelector("video");
  const [snap, cancel] = view.querySelectorAll("button");
  video.srcObject = stream;
  video.onplaying = () => Object.assign(snap, { disabled: false }).focus();
  snap.onclick = async () => {
    snap.disabled = true;
    const photo = await asJpeg(video, video.videoWidth, video.videoHeight);
    view.close();
    postPhoto(url, photo);
  };
  cancel.onclick = () => view.close();
  view.onclose = () => {
    stream.getTracks().forEach((track) => track.stop());
    view.remove();
  };
  view.showModal();
}
