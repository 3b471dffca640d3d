// Runs phone/tab.py in Pyodide, one call at a time. No answer leaves until what it changed has been stored.

import { prepareNetworks, runNetwork } from "./networks.js";
import { encodeJpeg, encodeJpegSoon, openPicture, readPicture, withDecoded } from "./pictures.js";
import { resize, warp } from "./pixels.js";
import { FOLDER, Storage, TakenOver } from "./storage.js";

const APOLOGY = "Something went wrong. Your scores are safe.";
const FULL = "That was not saved: this browser's storage is full. Free some space, or delete a past night.";
let python;
let storage;
let tab;
let unpackCamera;
let queue = Promise.resolve();
let choresDue = false;

const CALLS = {
  start,
  preview: (address) => plain(tab.preview(address)),
  get: (url) => plain(tab.answer(url)),

  async draw(address, sent) {
    if (JSON.parse(sent).taps.length) await unpackCamera();
    const drawn = plain(tab.draw(address, sent));
    const problem = await save();
    if (!problem) return drawn;
    await revert(problem);
    return plain(tab.draw(address));
  },

  async post(url, buffer) {
    await unpackCamera();
    const [kind, bytes] = [tab.takes(url), new Uint8Array(buffer)];
    const answer = async () => plain(await tab.post(url, bytes));
    const reply = await (kind === "photo" || kind === "frame" ? withDecoded(bytes, answer) : answer());
    const problem = await save();
    if (!problem) return reply;
    await revert("");
    // The outbox keeps a score, and tries again.
    return { status: kind === "score" ? 507 : 409, error: problem, stale: true };
  },

  async chore() {
    await unpackCamera();
    choresDue = false;
    if (tab.do_chore()) postMessage({ ready: true });
    if (await save()) await revert("");
  },
};

onmessage = ({ data }) => enqueue(data);

function enqueue({ id, name, args = [] }) {
  queue = queue.then(async () => {
    try {
      const result = await CALLS[name](...args);
      if (id) postMessage({ id, result });
    } catch (error) {
      console.error(error);
      if (name !== "start" && error.name === "PythonError") id && postMessage({ id, result: { status: 422, error: APOLOGY } });
      else return halt(error instanceof TakenOver ? { elsewhere: true } : { stopped: whyStopped(error) });
    }
    // By a timer, so that a tap which has been waiting goes first.
    if (!choresDue && (choresDue = tab.has_chores())) setTimeout(() => enqueue({ name: "chore" }));
  });
}

function halt(news) {
  postMessage(news);
  return new Promise(() => {});
}

function whyStopped(error) {
  if (error instanceof WebAssembly.CompileError || error instanceof SyntaxError) {
    return "This browser is too old for Last Bone. Update it, or use a recent Chrome, Firefox or Safari.";
  }
  const advice = tab ? "Your scores are safe." : "Check the connection, and close other tabs to free memory.";
  return `Last Bone has stopped. ${advice} (${String(error.message).trim().split("\n").pop()})`;
}

async function start({ site, folders, networks }) {
  const at = (part, name = "") => `${site}${folders[part]}/${name}`;
  const code = bytesAt(at("code", "code.zip"));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(at("python", "pyodide.js")),
    import(at("python", "pyodide.asm.js")),
  ]);
  python = await loadPyodide({ indexURL: at("python"), createPyodideModule });
  python.registerJsModule("browser", { runNetwork, openPicture, readPicture, encodeJpeg, encodeJpegSoon, resize, warp });
  const models = networks.map((name) => [name.replace(".onnx", ""), bytesAt(at("models", name))]);
  const camera = Promise.all([bytesAt(at("numpy", "numpy.zip")), prepareNetworks(at("onnx", "ort"), models)]);
  camera.catch(() => {});
  unpackCamera = async () => {
    unpack((await camera)[0]);
    unpackCamera = () => {};
  };
  unpack(await code);
  python.runPython("import sys; sys.path.insert(0, '/code')");
  storage = new Storage(python.FS);
  await storage.load().catch(() => {
    storage = null;
    postMessage({ unkept: true });
  });
  tab = python.pyimport("lastbone.hosts.pocket.phone.tab").open_tab(FOLDER, folders.thumbnails);
  if (typeof tab === "string") await halt({ stopped: tab });
}

const unpack = (archive) => python.unpackArchive(archive, "zip", { extractDir: "/code" });

async function bytesAt(url) {
  const reply = await fetch(url);
  if (!reply.ok) throw new Error(`${url} is missing.`);
  return new Uint8Array(await reply.arrayBuffer());
}

// Gives what to tell the user, if the change could not be kept.
async function save() {
  tab.settle();
  try {
    if (await storage?.save()) postMessage({ changed: true });
  } catch (error) {
    if (error instanceof TakenOver) throw error;
    return error.name === "QuotaExceededError" ? FULL : `That was not saved: the browser's storage failed. ${error.message}`;
  }
}

async function revert(problem) {
  tab.close();
  await storage.revert();
  tab.reopen(problem);
}

function plain(proxy) {
  const value = proxy.toJs({ dict_converter: Object.fromEntries, create_pyproxies: false });
  proxy.destroy();
  return value;
}
