// Drawings to show while Python starts. They are made after each change, and by the build for a first visit.

import { call } from "./python.js";

const KEY = "lastbone previews";
const QUIET_MS = 1000;
let timer;
let fresh = new Map();

// The key is there from the first change on. A release before that rule left its service worker.
export const isFirstVisit = !orNothing(() => localStorage.getItem(KEY) || navigator.serviceWorker.controller);

// The build's drawings are of an empty app, which would look to anyone else as if their game were gone.
export function preview({ version, screens }, address) {
  const kept = orNothing(() => JSON.parse(localStorage.getItem(KEY)));
  const drawings = isFirstVisit ? screens : kept?.version === version ? kept.screens : [];
  return drawings.find((drawing) => drawing.address === address);
}

// A drawing of scores that have since changed must never be shown.
export function dropPreviews() {
  fresh = new Map();
  orNothing(() => (localStorage.removeItem(KEY), localStorage.setItem(KEY, "{}")));
}

export function renewPreviews({ version, screens }, address) {
  clearTimeout(timer);
  timer = setTimeout(async () => {
    const drawings = fresh;
    const wanted = [...new Set([address, ...screens.map((screen) => screen.address)])];
    for (const one of wanted) if (!drawings.has(one)) drawings.set(one, await call("preview", one));
    const kept = { version, screens: wanted.map((one) => drawings.get(one)).filter(({ html }) => html) };
    if (drawings === fresh) orNothing(() => localStorage.setItem(KEY, JSON.stringify(kept)));
  }, QUIET_MS);
}

// A browser may refuse localStorage.
export function orNothing(use) {
  try {
    return use();
  } catch {
    return null;
  }
}
