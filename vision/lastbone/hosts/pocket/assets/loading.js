// Fetching Python and the other large files, over a connection that may be cut at any point.

export class CutOff extends Error {}

export const bytesAt = async (url) => new Uint8Array(await (await whole(fetch(url))).arrayBuffer());

// Pyodide would wait for ever for a file that fails. So it is given each whole, unless all are on the phone already.
export async function loadPython(folder, isDownloaded) {
  const modules = await Promise.all([import(`${folder}pyodide.js`), import(`${folder}pyodide.asm.js`)]).catch((error) => {
    throw error instanceof TypeError ? new CutOff() : error;
  });
  const [{ loadPyodide }, { default: createPyodideModule }] = modules;
  const { fetch } = self;
  try {
    return await new Promise((done, fail) => {
      self.fetch = (url) => whole(fetch(url), isDownloaded).catch((error) => new Promise(() => fail(error)));
      loadPyodide({ indexURL: folder, createPyodideModule }).then(done, fail);
    });
  } finally {
    self.fetch = fetch;
  }
}

// Before Pyodide is loaded. On iOS it calls Python's functions through JavaScript, since wasm-gc has crashed Safari.
export function suitIos() {
  // It tells an iPad from a Mac by this, which a worker is not given.
  Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });
  // Calls made that way cannot be suspended, so Python must not find that it may try.
  delete WebAssembly.Suspending;
  delete WebAssembly.promising;
}

// Gives a function that says whether the work has been done. After a failure, its next call tries again.
export function untilDone(work) {
  let attempt;
  const failed = (error) => (console.error(error), (attempt = null), false);
  return () => (attempt ??= work().then(() => true, failed));
}

async function whole(fetching, mayStream = false) {
  try {
    const reply = await fetching;
    if (reply.ok) return mayStream ? reply : new Response(await reply.arrayBuffer(), reply);
  } catch {
    // The browser's own words for this are "Failed to fetch" or "Load failed".
  }
  throw new CutOff();
}
