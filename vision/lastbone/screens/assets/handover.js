// Scores that cannot reach the laptop, large enough to hand over or read out. A phone keeps them for the
// address that it scanned, so if the laptop's address has changed they can reach it no other way.

const PATIENCE_MS = 30000;
const LOST =
  "The laptop is not answering. It may be off, out of range, or at a new address. " +
  "Show these to the host or read them out, then scan your table's code again.";
const view = document.body.appendChild(Object.assign(document.createElement("dialog"), { className: "lb handover" }));
view.setAttribute("aria-label", "Scores that are not saved");
let drawn;
let offered = false;

export function openHandover() {
  offered = true;
  if (!view.open) view.showModal();
}

// `reason` is the laptop's, if it gave one. It opens by itself once, when no score has been added for a while.
export function showHandover(scores, reason, forget) {
  if (!scores.length) {
    offered = false;
    return view.open && view.close();
  }
  const now = JSON.stringify([scores.map(({ id }) => id), reason]);
  if (now !== drawn) draw(scores, reason ? `${reason} Show these to the host, or read them out.` : LOST, forget);
  drawn = now;
  const waited = scores.every(({ at }) => Date.now() - at > PATIENCE_MS);
  if (waited && !offered && !document.activeElement?.value) openHandover();
}

function draw(scores, reason, forget) {
  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };
  const rows = scores.map((score) => {
    const [, whose, what = score.label ?? "A score", detail = ""] = score.label?.match(/^(.*, round \d+): (.*?)(?:, (from .*))?$/) ?? [];
    const done = make("button", { className: "chip", onclick: () => forget(score) }, "The host has entered it");
    return make("li", {}, make("bdi", {}, whose ?? ""), make("strong", {}, what), make("small", {}, detail), done);
  });
  const close = make("button", { className: "button plain", autofocus: true, onclick: () => view.close() }, "Keep trying");
  const advice = make("p", { className: "soft" }, "Do not close or reload this page until the host has them.");
  view.replaceChildren(make("h2", {}, "Not saved yet"), make("p", {}, reason), make("ul", {}, ...rows), advice, close);
}
