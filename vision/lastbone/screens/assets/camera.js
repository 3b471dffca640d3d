// Getting a photo: the viewfinder where a page may film, or else the phone's own camera, or a file.

import { asJpeg, canFilm } from "./filming.js";
import { postPhoto } from "./outbox.js";
import { showProblem } from "./status.js";
import { openViewfinder } from "./viewfinder.js";

const LARGEST_BYTES = 50 * 1024 * 1024;
const SENT_SIDE = { hand: 2400, other: 4096 };
const SMALL_BYTES = 1.5 * 1024 * 1024;

// These live outside the page, which may be redrawn while the camera is open.
const rearCamera = fileInput("environment");
const gallery = fileInput(null);
gallery.dataset.photo = "";

export function takePhoto(url) {
  const usePhonesOwn = () => pick(rearCamera, url);
  if (canFilm()) openViewfinder(url, usePhonesOwn);
  else usePhonesOwn();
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
    const url = input.dataset.url ?? document.querySelector("[data-camera]")?.dataset.camera;
    delete input.dataset.url;
    if (!file || !url) return;
    const photo = "readsHere" in document.body.dataset ? file : await shrunk(file, url);
    if (photo.size > LARGEST_BYTES) showProblem("That file is over 50 MB. Send a smaller photo.");
    else await postPhoto(url, photo).catch(() => showProblem("That file could not be opened."));
    input.value = "";
  };
  return document.body.appendChild(input);
}

// A photo has far more bytes than reading needs, and the Wi-Fi is shared by the whole hall, unless the host reads it here.
// One that this browser cannot open, such as HEIC in Chrome, goes as it is.
async function shrunk(file, url) {
  try {
    const image = await createImageBitmap(file, { imageOrientation: "from-image" });
    const side = SENT_SIDE[url.includes("part=hand") ? "hand" : "other"];
    if (file.size < SMALL_BYTES && Math.max(image.width, image.height) <= side) return file;
    const smaller = await asJpeg(image, side, 0.88);
    return smaller && smaller.size < file.size ? smaller : file;
  } catch {
    return file;
  }
}
