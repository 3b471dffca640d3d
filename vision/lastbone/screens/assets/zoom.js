// Pinch, drag and buttons for any `.zoomable` picture. They move its viewBox, so it stays sharp and takes taps.

const CLOSEST = 12;
const STEP = 1.8;
const DRAG_PIXELS = 6;
// For each picture: the view that was drawn, and the view that the user has made of it.
const views = new WeakMap();
let grip = null;
let dragged = false;

const numbers = (text) => text.split(" ").map(Number);
const pictureAt = (target) => target.closest?.(".zoomable > svg");

// A redraw puts back the drawn view. The user's stays, until the action has moved somewhere else.
export function keepZoom(root) {
  for (const svg of root.querySelectorAll(".zoomable > svg")) {
    const kept = views.get(svg);
    if (kept?.drawn === svg.getAttribute("viewBox")) show(svg, kept.view);
    else views.delete(svg);
  }
}

function show(svg, view) {
  const drawn = views.get(svg)?.drawn ?? svg.getAttribute("viewBox");
  views.set(svg, { drawn, view });
  svg.setAttribute("viewBox", view.join(" "));
  svg.parentElement.classList.toggle("zoomed", view[2] < 0.99 * numbers(drawn)[2]);
}

// Scales the view by `factor`, and brings the picture's point `held` under the screen's point `to`.
function move(svg, factor, held, to) {
  const [, , width, height] = numbers(svg.getAttribute("viewBox"));
  const [left, top, across, down] = numbers(svg.dataset.whole);
  const scale = Math.min(Math.max(1 / factor, across / CLOSEST / width), Math.max(across / width, down / height));
  const box = svg.getBoundingClientRect();
  const unit = scale / svg.getScreenCTM().a;
  const within = (centre, size, from, room) =>
    size >= room ? from + (room - size) / 2 : Math.min(Math.max(centre - size / 2, from), from + room - size);
  const x = within(held.x - (to.x - box.left - box.width / 2) * unit, width * scale, left, across);
  const y = within(held.y - (to.y - box.top - box.height / 2) * unit, height * scale, top, down);
  show(svg, [x, y, width * scale, height * scale]);
}

const inPicture = (svg, { x, y }) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM().inverse());

function fingers(points) {
  const [a, b = a] = points;
  const middle = { x: (a.clientX + b.clientX) / 2, y: (a.clientY + b.clientY) / 2 };
  return { ...middle, spread: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1 };
}

function take(svg, points) {
  const at = svg && points.length && fingers(points);
  grip = at ? { svg, from: at, spread: at.spread, held: inPicture(svg, at) } : null;
}

function pull(points) {
  const now = fingers(points);
  dragged ||= points.length > 1 || Math.hypot(now.x - grip.from.x, now.y - grip.from.y) > DRAG_PIXELS;
  if (dragged) move(grip.svg, now.spread / grip.spread, grip.held, now);
  grip.spread = now.spread;
}

function onTouch({ target, touches, type }) {
  if (type === "touchstart" && touches.length === 1) dragged = false;
  const svg = pictureAt(target);
  // One finger scrolls the page, unless the picture has been zoomed in.
  take(touches.length > 1 || svg?.parentElement.classList.contains("zoomed") ? svg : null, touches);
}
for (const type of ["touchstart", "touchend", "touchcancel"]) document.addEventListener(type, onTouch);
document.addEventListener("touchmove", (event) => grip && (event.preventDefault(), pull(event.touches)), { passive: false });

document.addEventListener("pointerdown", (event) => {
  if (event.pointerType === "touch") return;
  dragged = false;
  take(pictureAt(event.target), [event]);
});
document.addEventListener("pointermove", (event) => grip && event.pointerType !== "touch" && event.buttons && pull([event]));

// A trackpad's pinch arrives as a wheel with Ctrl held.
document.addEventListener(
  "wheel",
  (event) => {
    const svg = event.ctrlKey && pictureAt(event.target);
    if (!svg) return;
    event.preventDefault();
    const at = fingers([event]);
    move(svg, Math.exp(-event.deltaY / 200), inPicture(svg, at), at);
  },
  { passive: false },
);

document.addEventListener(
  "click",
  (event) => {
    if (dragged && pictureAt(event.target)) return event.stopPropagation();
    const button = event.target.closest?.("[data-zoom]");
    if (!button) return;
    const svg = button.closest(".zoomable").querySelector("svg");
    const box = svg.getBoundingClientRect();
    const middle = { x: box.left + box.width / 2, y: box.top + box.height / 2 };
    const [x, y] = numbers(svg.dataset.aim);
    const closer = button.dataset.zoom === "in";
    const aims = closer && !svg.parentElement.classList.contains("zoomed");
    move(svg, closer ? STEP : 1 / STEP, aims ? { x, y } : inPicture(svg, middle), middle);
  },
  { capture: true },
);
