// Only one tab has the scores: the newest, unless an older one holds some that the browser would not store.
// Should a tab be asleep and miss this, storage.js refuses its next change.

const channel = new BroadcastChannel("lastbone");

// `leave(true)` means that the other tab is the one with unstored scores.
export function claimScores(holdsUnstored, leave) {
  channel.onmessage = ({ data }) => {
    if (!holdsUnstored()) leave(data === "holding");
    else if (data === "opened") channel.postMessage("holding");
  };
  channel.postMessage("opened");
}
