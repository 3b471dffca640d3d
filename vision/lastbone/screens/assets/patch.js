// Has idiomorph bring the page up to date in place, so that typing, scrolling and open folds survive a redraw.

import { Idiomorph } from "./vendor/idiomorph.js";

const STATEFUL = "[data-key], input, select, textarea, details, .keypad, .scroller, .felt, .zoomable";
const SET_BY_THE_USER = ["open", "data-first"];

export function patch(root, html) {
  const wanted = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  giveIds(wanted);
  let keepsTyping;
  const callbacks = {
    beforeNodeMorphed(old, node) {
      keepsTyping = old.matches?.("input, textarea") && old.getAttribute("value") === node.getAttribute("value");
    },
    beforeAttributeUpdated: (name, _, change) =>
      name === "value" ? !keepsTyping : !(change === "remove" && SET_BY_THE_USER.includes(name)),
  };
  Idiomorph.morph(root, wanted, { morphStyle: "innerHTML", callbacks });
}

// Idiomorph keeps an element by its id. One whose data-key changes is replaced, with all that is in it.
function giveIds(wanted) {
  const counts = {};
  for (const element of wanted.querySelectorAll(STATEFUL)) {
    const scope = element.parentElement?.closest("[data-key]")?.id ?? "";
    const name = element.dataset.key ?? element.name ?? element.classList[0];
    const id = `${scope}/${element.localName}:${name}`.replace(/\s/g, "_");
    element.id ||= `${id}:${(counts[id] = (counts[id] ?? 0) + 1)}`;
  }
}
