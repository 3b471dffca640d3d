// The page's line to worker.js. Calls made before Python has started wait their turn.

const waiting = new Map();
let count = 0;
let started;
let worker;
const whenStarted = new Promise((resume) => (started = resume));

// `hear` gets the worker's own news, which answers no call.
export function startPython(edition, hear) {
  if (worker === null) return;
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = () => hear({ stopped: "Last Bone could not be loaded. Check the connection." });
  worker.onmessage = ({ data }) => {
    if (!data.id) return hear(data);
    waiting.get(data.id)(data.result);
    waiting.delete(data.id);
  };
  worker.postMessage({ name: "start", args: [{ ...edition, site: new URL(".", document.baseURI).href }] });
  started();
}

// After this no call is answered, so a score that is on its way stays in the outbox.
export function stopPython() {
  worker?.terminate();
  worker = null;
}

export async function call(name, ...args) {
  await whenStarted;
  return new Promise((done) => {
    waiting.set(++count, done);
    worker?.postMessage({ id: count, name, args });
  });
}
