// The device's cameras, for the viewfinder and the live table: which one, its frames, and a screen that stays on.

const CHOICE = "lastbone camera";
let cameras = [];

async function listCameras() {
  const devices = (await navigator.mediaDevices?.enumerateDevices().catch(() => [])) ?? [];
  cameras = devices.filter(({ kind }) => kind === "videoinput");
  document.documentElement.classList.toggle("films", cameras.length > 0);
  document.documentElement.classList.toggle("has-cameras", cameras.length > 1);
}
listCameras();
navigator.mediaDevices?.addEventListener("devicechange", listCameras);

export const canFilm = () => cameras.length > 0;

// Throws an error whose message is for the user.
export async function openCamera(video, longestSide, frameRate) {
  const which = remembered() ? { deviceId: { ideal: remembered() } } : { facingMode: "environment" };
  if (cameras.some(({ deviceId }) => deviceId && deviceId === remembered())) which.deviceId = { exact: remembered() };
  try {
    const size = { width: { ideal: longestSide }, height: { ideal: (longestSide * 3) / 4 } };
    video.srcObject = await navigator.mediaDevices.getUserMedia({ video: { ...size, ...which, frameRate } });
    await video.play();
  } catch ({ name }) {
    closeCamera(video);
    throw new Error(name === "NotAllowedError" ? "The browser was not allowed to use the camera." : "No free camera was found.");
  }
  await listCameras(); // a browser names its cameras only once it may use one
}

export function closeCamera(video) {
  video.srcObject?.getTracks().forEach((track) => track.stop());
}

// Closes the camera in use, so that the next to be opened is the one after it.
export function chooseNextCamera(video) {
  const now = video.srcObject?.getVideoTracks()[0]?.getSettings().deviceId ?? remembered();
  const next = cameras[(cameras.findIndex(({ deviceId }) => deviceId === now) + 1) % cameras.length];
  closeCamera(video);
  chosen = next?.deviceId;
  try {
    localStorage.setItem(CHOICE, chosen);
  } catch {
    // A private window keeps the choice only while the page is open.
  }
}

let chosen;
function remembered() {
  try {
    return chosen ?? localStorage.getItem(CHOICE);
  } catch {
    return null;
  }
}

export function asJpeg(source, longestSide, quality) {
  const [across, down] = [source.videoWidth ?? source.width, source.videoHeight ?? source.height];
  const scale = Math.min(1, longestSide / Math.max(across, down));
  const canvas = Object.assign(document.createElement("canvas"), { width: across * scale, height: down * scale });
  const context = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high", fillStyle: "#fff" });
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(source, 0, 0, canvas.width, canvas.height);
  const jpeg = new Promise((done) => canvas.toBlob(done, "image/jpeg", quality));
  // The pixels have been copied. Left to the garbage collector, a film's canvases pile up.
  canvas.width = 0;
  return jpeg;
}
