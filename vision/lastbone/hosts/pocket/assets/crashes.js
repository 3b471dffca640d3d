// A phone kills a page that wants too much memory, and opens it again. What killed it is not repeated unasked.

import { orNothing } from "./previews.js";

const READING = "lastbone reading ";
const WARMING = "lastbone warming";
const underWay = new Set();
const askedAbout = new Set();

// True once after each start, so that the next attempt is the user's own.
export function killedThePage(photo) {
  return Boolean(orNothing(() => localStorage.getItem(READING + photo))) && !askedAbout.has(photo) && askedAbout.add(photo);
}

export async function reading(photo, read) {
  underWay.add(photo);
  orNothing(() => localStorage.setItem(READING + photo, 1));
  const reply = await read();
  finish(photo);
  return reply;
}

// Gives whether to load the camera ahead. Loading it later makes only the first photo slow.
export function beginWarming() {
  return !orNothing(() => sessionStorage.getItem(WARMING) || sessionStorage.setItem(WARMING, 1));
}

export const endWarming = () => orNothing(() => sessionStorage.removeItem(WARMING));

function finish(photo) {
  underWay.delete(photo);
  orNothing(() => localStorage.removeItem(READING + photo));
}

// A page that is closed says so. One that is killed does not.
addEventListener("pagehide", () => (underWay.forEach(finish), endWarming()));
