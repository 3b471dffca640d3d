// The strip that says what is being sent, what went wrong, and whether the laptop can be reached.

const strip = document.body.appendChild(document.createElement("div"));
strip.className = "lb status";
strip.setAttribute("role", "status");
const state = { offline: false, busy: false, sending: null, problem: null };

export const isOffline = () => state.offline;
export const showOffline = (offline) => update({ offline });
export const showBusy = (busy) => update({ busy });
export const showProblem = (problem) => update({ problem });
export const showSending = (sending) => update({ sending });

function update(change) {
  if (Object.entries(change).every(([name, value]) => state[name] === value)) return;
  Object.assign(state, change);
  const { offline, busy, sending, problem } = state;
  strip.replaceChildren();
  if (problem) line("problem", "warning", problem, "OK", () => showProblem(null));
  if (sending) line("info", "progress_activity", sending.text, sending.cancel && "Don't send", sending.cancel);
  else if (offline) line("check", "wifi_off", "Looking for the laptop… Your seat and scores are safe.");
  else if (busy) line("info", "progress_activity", "One moment…");
}

function line(tone, symbol, text, label, action) {
  const note = add(strip, "div", `note ${tone}`);
  add(note, "span", "icon").dataset.icon = symbol;
  add(note, "div").textContent = text;
  if (label) Object.assign(add(note, "button", "chip"), { textContent: label, onclick: action });
}

function add(parent, tag, className = "") {
  return Object.assign(parent.appendChild(document.createElement(tag)), { className });
}
