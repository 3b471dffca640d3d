// Keeps the screen on for as long as anything has a reason for it.

const reasons = new Set();
let lock = Promise.resolve(null);

export function keepAwake(reason, wanted) {
  if (wanted === reasons.has(reason)) return;
  if (wanted) reasons.add(reason);
  else reasons.delete(reason);
  renew();
}

// The browser lets go of the lock whenever the page is hidden.
document.addEventListener("visibilitychange", renew);

function renew() {
  lock = lock.then(async (held) => {
    if (!reasons.size) return held?.release();
    return held && !held.released ? held : navigator.wakeLock?.request("screen").catch(() => null);
  });
}
