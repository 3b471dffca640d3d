// Asks the server whether this page is out of date. That costs far less than drawing it again to see.

import { isOutboxKept } from "./outbox.js";
import { showOffline, showProblem } from "./status.js";

const EVERY_MS = 2000;
const ASK_AGAIN_EVERY = 4;
const RELOAD_AFTER = 20;

export function startPulse(redraw, awaitsAnswer) {
  let failures = 0;
  let timer;
  let waiting = null;

  function catchUp({ stamps, handled }, outOfDate) {
    const shown = `${stamps} ${handled}`;
    if (!outOfDate && !awaitsAnswer()) return (waiting = null);
    if (waiting?.shown !== shown) waiting = { shown, checks: 0, asked: false };
    waiting.checks += 1;
    // A websocket can die unnoticed when a phone sleeps or changes network. Only a reload is sure to mend it.
    if (waiting.checks > RELOAD_AFTER && isOutboxKept()) location.reload();
    // Asking abandons a drawing that is under way, so a busy laptop is given time.
    else if ((outOfDate && !waiting.asked) || waiting.checks % ASK_AGAIN_EVERY === 0) {
      waiting.asked = true;
      redraw();
    }
  }

  async function check() {
    clearTimeout(timer);
    const pulse = document.getElementById("pulse")?.dataset;
    if (pulse && !document.hidden) {
      try {
        const query = new URLSearchParams({ topics: pulse.topics });
        const answer = await fetch(`/api/pulse?${query}`, { signal: AbortSignal.timeout?.(8000) });
        const { stamps, error } = await answer.json();
        failures = 0;
        if (error) showProblem(error);
        else catchUp(pulse, stamps !== pulse.stamps);
      } catch {
        failures += 1;
        waiting = null;
      }
      showOffline(failures > 1);
    }
    clearTimeout(timer);
    timer = setTimeout(check, EVERY_MS);
  }

  document.addEventListener("visibilitychange", check);
  window.addEventListener("online", check);
  check();
  return check;
}
