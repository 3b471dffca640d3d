// The strip that says what is being sent, what went wrong, and whether the laptop can be reached.

const strip = document.body.appendChild(document.createElement("div"));
strip.className = "lb status";
strip.setAttribute("role", "status");
const state = { offline: false, busy: false, sending: [], problem: null };
const SYMBOLS = { problem: "warning", check: "wifi_off", info: "progress_activity" };

export const isOffline = () => state.offline;
export const showOffline = (offline) => update({ offline });
export const showBusy = (busy) => update({ busy });
export const showProblem = (problem) => update({ problem });
// Each note has `text`, and may have a `tone`, `actions` as [label, function], and `rows` of the same kind.
export const showSending = (sending) => update({ sending });

// The strip leaves room for itself, so that it never hides the end of the page.
new ResizeObserver(() => document.documentElement.style.setProperty("--status", `${strip.offsetHeight}px`)).observe(strip);

function update(change) {
  const before = JSON.stringify(state);
  if (JSON.stringify(Object.assign(state, change)) === before) return;
  const { offline, busy, sending, problem } = state;
  strip.replaceChildren();
  if (problem) note({ tone: "problem", text: problem, actions: [["OK", () => showProblem(null)]] });
  sending.forEach(note);
  if (sending.some(({ tone }) => !tone)) return;
  if (offline) note({ tone: "check", text: "Looking for the laptop… You can still enter a score." });
  else if (busy) note({ text: "One moment…" });
}

function note({ tone = "info", rows = [], ...first }) {
  const box = add(strip, "div", `note ${tone}`);
  add(box, "span", "icon").dataset.icon = SYMBOLS[tone];
  const lines = add(box, "div");
  for (const { text, actions = [] } of [first, ...rows]) {
    const line = add(lines, "div", "line");
    add(line, "span").textContent = text;
    for (const [label, onclick] of actions) Object.assign(add(line, "button", "chip"), { textContent: label, onclick });
  }
}

function add(parent, tag, className = "") {
  return Object.assign(parent.appendChild(document.createElement(tag)), { className });
}
