// Hears from push.py when this page is out of date, and notices when the laptop cannot be reached.

import { isOutboxKept } from "../outbox.js";
import { awaitsAnswer, tap } from "../page.js";
import { showOffline, showProblem } from "../status.js";

const RETRY_MS = 2000;
const SILENT_MS = 8000;
const RELOAD_MS = 40000;
let socket;
let timer;
let failures = 0;
let refusals = 0;
let waiting = null;

export function reportDrawing() {
  const drawn = document.getElementById("drawn")?.dataset;
  waiting = null;
  if (drawn && socket?.readyState === WebSocket.OPEN) socket.send(`${drawn.topics} ${drawn.stamps}`);
}

function hear(stale) {
  if (!stale && !awaitsAnswer()) return (waiting = null);
  const now = Date.now();
  waiting ??= { since: now, asked: awaitsAnswer() ? now : 0 };
  // Streamlit's websocket can die unnoticed when a phone sleeps or changes network. Only a reload is sure to mend it.
  if (now - waiting.since > RELOAD_MS && isOutboxKept()) location.reload();
  // Asking abandons a drawing that is under way, so a busy laptop is given time.
  else if (now - waiting.asked > SILENT_MS) {
    waiting.asked = now;
    tap(null);
  }
}

function reconnectIn(ms) {
  clearTimeout(timer);
  timer = setTimeout(connect, ms);
}

// A websocket never says why it was refused, so a plain request goes first.
async function connect() {
  if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
  socket = null;
  if (document.hidden) return;
  const answer = await fetch("/api/pulse", { signal: AbortSignal.timeout?.(SILENT_MS) })
    .then((reply) => reply.json())
    .catch(() => null);
  failures = answer ? 0 : failures + 1;
  showOffline(failures > 1);
  if (answer?.error) showProblem(answer.error);
  if (socket) return;
  if (!answer || answer.error) return reconnectIn(RETRY_MS);
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/changes`);
  socket.onopen = reportDrawing;
  socket.onclose = () => {
    if (++refusals === 3) showProblem("Something is refusing this page's websocket, so it will not update by itself. Turn off any VPN or proxy, and reload.");
    reconnectIn(refusals < 3 ? RETRY_MS / 4 : RETRY_MS);
  };
  socket.onmessage = ({ data }) => {
    refusals = 0;
    reconnectIn(SILENT_MS);
    hear(data === "stale");
  };
  reconnectIn(SILENT_MS);
}

document.addEventListener("visibilitychange", () => reconnectIn(0));
window.addEventListener("online", () => reconnectIn(0));
connect();
