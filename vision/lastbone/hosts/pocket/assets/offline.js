// The page's side of service-worker.js: the first download, and moving to a new version.

const WORKER = new URL("service-worker.js", document.baseURI).href;
const HANDOVER_MS = 8000;

// Resolves when Python may start: true if the site is now kept for use with no network.
export async function keepOffline(onProgress) {
  try {
    const { serviceWorker } = navigator;
    if (serviceWorker.controller?.scriptURL === WORKER) await moveToNewest(serviceWorker);
    else await firstDownload(serviceWorker, onProgress);
    return true;
  } catch {
    return false;
  }
}

async function firstDownload(serviceWorker, onProgress) {
  onProgress(0);
  serviceWorker.onmessage = ({ data }) => onProgress(data.percent);
  try {
    const { active, waiting, installing } = await serviceWorker.register(WORKER);
    const worker = active ?? waiting ?? installing;
    while (worker.state !== "activated") {
      if (worker.state === "redundant") throw new Error("The site could not be kept.");
      await new Promise((changed) => (worker.onstatechange = changed));
    }
  } finally {
    serviceWorker.onmessage = null;
  }
}

// Only as the page opens, so that a game is never interrupted. A version found later waits for the next time.
async function moveToNewest(serviceWorker) {
  const registration = await serviceWorker.getRegistration();
  if (registration.waiting) {
    serviceWorker.oncontrollerchange = () => location.reload();
    registration.waiting.postMessage("take over");
    await new Promise((resume) => setTimeout(resume, HANDOVER_MS));
  }
  const look = () => document.hidden || registration.update().catch(() => {});
  document.addEventListener("visibilitychange", look);
  look();
}
