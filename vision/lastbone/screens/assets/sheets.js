// A sheet holds the focus while it is up, gives it back afterwards, and closes on Escape or Back.

const FOCUSABLE = "button, input, select, textarea, summary, a[href]";
let opener = null;
let isUp = false;

const sheet = () => document.querySelector(".sheet");
const close = () => document.querySelector(".backdrop")?.click();

// Called after each drawing. `left` says that the page has gone to another screen.
export function keepSheet(left) {
  const now = sheet();
  if (now && !isUp) {
    opener = document.activeElement;
    history.pushState({ sheet: true }, "");
  } else if (!now && isUp) {
    if (history.state?.sheet && !left) history.back();
    opener?.focus({ preventScroll: true });
  }
  isUp = Boolean(now);
  if (now && !now.contains(document.activeElement) && !document.querySelector("dialog[open]")) now.focus();
}

addEventListener("popstate", () => isUp && !history.state?.sheet && close());

document.addEventListener("keydown", (event) => {
  if (!sheet() || document.querySelector("dialog[open]")) return;
  if (event.key === "Escape") close();
  if (event.key !== "Tab") return;
  const stops = [...sheet().querySelectorAll(FOCUSABLE)].filter((stop) => !stop.disabled && isShown(stop));
  const at = stops.indexOf(document.activeElement);
  event.preventDefault();
  stops.at(event.shiftKey ? Math.max(at, 0) - 1 : (at + 1) % stops.length).focus();
});

function isShown(element) {
  const folded = element.closest("details:not([open]) > :not(summary)");
  return !folded && element.getClientRects().length > 0;
}
