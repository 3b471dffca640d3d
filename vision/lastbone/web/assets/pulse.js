// Asks the server whether this page is out of date. That costs far less than drawing it again to see.

import { showOffline, showProblem } from "./status.js";

const EVERY_MS = 2000;

export function startPulse(redraw) {
  let failures = 0;
  let timer;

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
        else if (stamps !== pulse.stamps) redraw();
      } catch {
        failures += 1;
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
