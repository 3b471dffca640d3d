// Backing up everything, and what each browser needs to be told so that its scores last.

import { tap } from "../page.js";
import { showProblem } from "../status.js";
import { saveFile } from "./files.js";
import { unwarn, warn } from "./notes.js";
import { orNothing } from "./previews.js";
import { call } from "./python.js";

const NOT_LASTING =
  "This browser may clear your scores if it runs short of room, or after a long rest. " +
  "Add Last Bone to your home screen, and back up what you want to keep.";
const ADD_FIRST =
  "Before your first game, tap Share and then Add to Home Screen, and play there. " +
  "This browser erases scores after a week without a visit, and the home-screen app keeps its own.";
const CARRY_OVER =
  "This browser erases scores after a week without a visit. The home-screen app keeps them, but it starts empty. " +
  "To move: back up everything here, tap Share and then Add to Home Screen, and restore the backup there.";
const BRING_OVER = "Played in the browser before? Tap Back up everything there, on Home, and restore that file here.";
const TOLD = "lastbone storage warning";

// An iPad calls itself a Mac.
export const isIos = /iPad|iPhone|iPod/.test(navigator.userAgent) || (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);
const isInstalled = navigator.standalone || matchMedia("(display-mode: standalone)").matches;
const lasting = Promise.resolve(navigator.storage?.persist?.()).catch(() => false);
const chooser = document.getElementById("restoring");

export async function adviseAtStart(isFirstVisit) {
  if (!isIos) return;
  // A first visit is told at once, while it downloads.
  if (isFirstVisit && !isInstalled) return advise("sessionStorage", ADD_FIRST);
  const hasNights = await call("hasNights");
  if (isInstalled) hasNights || advise("localStorage", BRING_OVER, [["Restore a backup", () => chooser.click()]]);
  else if (hasNights) adviseAfterScore();
  else advise("sessionStorage", ADD_FIRST);
}

export async function adviseAfterScore() {
  [ADD_FIRST, BRING_OVER].forEach(unwarn);
  if (!isIos) (await lasting) || advise("localStorage", NOT_LASTING);
  else if (!isInstalled) advise("sessionStorage", CARRY_OVER, [["Back up everything", backUp]]);
}

// Until it is dismissed, for as long as the storage named `memory` lasts.
function advise(memory, text, actions) {
  const key = text === NOT_LASTING ? TOLD : `${TOLD} ${text.slice(0, 12)}`;
  if (!orNothing(() => window[memory].getItem(key))) warn(text, actions, () => orNothing(() => window[memory].setItem(key, 1)));
}

async function backUp() {
  const { file, error } = await call("backUp");
  if (error) showProblem(error);
  else saveFile(file, `last-bone-${new Date().toLocaleDateString("sv")}.zip`);
}

async function restore() {
  const [file] = chooser.files;
  if (!file) return;
  const { error } = await file.arrayBuffer().then(
    (bytes) => call("restore", bytes),
    () => ({ error: "That file could not be opened." }),
  );
  chooser.value = "";
  showProblem(error ?? null);
  if (error) return;
  unwarn(BRING_OVER);
  warn("The backup was restored.");
  tap(null);
}

document.getElementById("back-up").onclick = backUp;
document.getElementById("restore").onclick = () => chooser.click();
chooser.onchange = restore;
