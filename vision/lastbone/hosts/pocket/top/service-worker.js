// Keeps one whole version of the site, and answers from it. A newer one waits until a page asks for it.

const VERSION = "$VERSION";
// Each file's size and SHA-256.
const FILES = $FILES;
const SCOPE = self.registration.scope;
const CACHE = `lastbone ${SCOPE} ${VERSION}`;
const TYPES = { wasm: "application/wasm", js: "text/javascript" };

self.addEventListener("install", (event) => event.waitUntil(keepEverything()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("message", ({ data }) => data === "take over" && self.skipWaiting());

self.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  const name = address.slice(SCOPE.length) || "index.html";
  if (event.request.method !== "GET" || !address.startsWith(SCOPE) || !Object.hasOwn(FILES, name)) return;
  event.respondWith(caches.open(CACHE).then(async (cache) => (await cache.match(name)) ?? mend(cache, name)));
});

// A file that the browser has thrown away is fetched again.
async function mend(cache, name) {
  try {
    await cache.put(name, await download(name, () => {}));
    return await cache.match(name);
  } catch {
    return fetch(name);
  }
}

async function keepEverything() {
  const cache = await caches.open(CACHE);
  const total = Object.values(FILES).reduce((sum, [size]) => sum + size, 0);
  let arrived = 0;
  let told = -1;
  async function count(bytes) {
    const percent = Math.min(100, Math.floor((100 * (arrived += bytes)) / total));
    if (percent === told) return;
    told = percent;
    for (const page of await self.clients.matchAll({ includeUncontrolled: true })) page.postMessage({ percent });
  }
  await Promise.all(
    Object.entries(FILES).map(async ([name, [size]]) => {
      // What an interrupted visit fetched is kept, and a folder's name says that it has not changed.
      if (await cache.match(name)) return count(size);
      const unchanged = name.includes("/") && (await caches.match(name));
      await cache.put(name, unchanged || (await download(name, count)));
      if (unchanged) count(size);
    }),
  );
}

// Refuses a file from another version, as when a site is half uploaded, or a hotel's sign-in page.
async function download(name, count, cache = "no-cache") {
  const reply = await fetch(name === "index.html" ? "./" : name, { cache });
  const chunks = [];
  for (let reader = reply.body.getReader(), read; !(read = await reader.read()).done; ) {
    chunks.push(read.value);
    count(read.value.length);
  }
  const bytes = await new Blob(chunks).arrayBuffer();
  if (!reply.ok || !(await isOurs(name, bytes))) {
    // A host dates its files only to the second, so it may call the browser's wrong copy current.
    if (cache !== "reload") return download(name, () => {}, "reload");
    throw new Error(`${name} is not from ${VERSION}`);
  }
  const type = TYPES[name.split(".").pop()] ?? reply.headers.get("content-type") ?? "";
  return new Response(bytes, { headers: { "content-type": type } });
}

async function isOurs(name, bytes) {
  // Some hosts rewrite the pages that they serve.
  if (name.endsWith(".html")) return name !== "index.html" || new TextDecoder().decode(bytes).includes(VERSION);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") === FILES[name][1];
}

async function takeOver() {
  await self.clients.claim();
  // One of the other caches may belong to a version that is newer still.
  if (self.registration.installing || self.registration.waiting) return;
  const older = (await caches.keys()).filter((name) => name.startsWith(`lastbone ${SCOPE} `) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}
