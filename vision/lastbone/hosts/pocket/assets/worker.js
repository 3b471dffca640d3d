// Runs phone/tab.py in Pyodide, one call at a time. No answer leaves until what it changed has been stored.

import { isRefused } from "../indexed.js";
import { Folder, FOLDER } from "./folder.js";
import { Keeper, plain, Unreadable } from "./keeping.js";
import { bytesAt, CutOff, loadPython, suitIos, untilDone } from "./loading.js";
import { prepareNetworks, runNetwork } from "./networks.js";
import { encodeJpeg, encodeJpegSoon, openPicture, readPicture, TooLarge, withDecoded } from "./pictures.js";
import { resize, warp } from "./pixels.js";
import { Newer, Storage, TakenOver } from "./storage.js";

const APOLOGY = "Something went wrong. Your scores are safe.";
const CUT_OFF = "Last Bone did not download whole. Check the connection, and try again. What has arrived is kept.";
const NO_CAMERA =
  "The camera could not start on this device. Close other tabs and apps to free memory, and check the connection. " +
  "You can still type scores and export them.";
const NO_START = "Last Bone could not start. Close other tabs and apps to free memory. Nothing that it has stored was changed.";
const TOO_OLD = "This browser is too old for Last Bone. Update it, or use a recent Chrome, Firefox or Safari.";
const UNOPENED = "This browser could not open your scores just now. Nothing has been changed. If this goes on, restart the browser.";
let python;
let tab;
let keeper;
let withNumpy;
let withCamera;
let queue = Promise.resolve();
let choresDue = false;

const CALLS = {
  start,
  get: (url) => keeper.ask(() => tab.answer(url)),
  hasNights: () => tab.has_nights(),
  ping() {},
  warmUp: () => tab.warm_up(),

  async preview(address) {
    if (tab.needs_numpy(address)) await withNumpy();
    return keeper.ask(() => tab.preview(address));
  },

  async draw(address, sent) {
    if (JSON.parse(sent).taps.length || tab.needs_numpy(address)) await withNumpy();
    let { moved } = await keeper.ask(() => tab.handle(address, sent));
    const problem = await keeper.keep();
    if (problem) {
      ({ moved } = await keeper.ask(() => tab.handle(address)));
      tab.warn(notSaved(problem));
    }
    const drawn = await keeper.ask(() => tab.draw());
    await keeper.keep();
    return { ...drawn, moved };
  },

  // `size` is a photo's upright width and height, if the page could tell them.
  async post(url, buffer, size) {
    const [kind, bytes] = [tab.takes(url), new Uint8Array(buffer)];
    const isPicture = kind === "photo" || kind === "frame";
    if (isPicture && !(await withCamera())) return { status: 422, error: NO_CAMERA };
    if (tab.needs_numpy(url)) await withNumpy();
    const answer = () => keeper.ask(() => tab.post(url, bytes));
    const reply = await (isPicture ? withDecoded(bytes, size, answer) : answer());
    const problem = await keeper.keep();
    if (!problem) return reply;
    // The outbox keeps a score and tries again, and keeps a photo until its owner says.
    if (kind === "score") return { status: 507, error: `It is not on the scorecard yet. ${problem}`, stale: true };
    return { status: 409, error: notSaved(problem), ask: true, stale: true };
  },

  // A photo at a time, so that Python never holds them all.
  async backUp() {
    const parts = [];
    const backup = tab.back_up((chunk) => void parts.push(new Blob([chunk.toJs()])));
    try {
      for (const photo of plain(backup.photos())) {
        const [jpeg] = await keeper.photos([photo]);
        if (jpeg) backup.add(photo, jpeg);
      }
      backup.close();
    } finally {
      backup.destroy();
    }
    return { file: new Blob(parts, { type: "application/zip" }) };
  },

  async restore(buffer) {
    await withNumpy();
    const reply = await keeper.ask(() => tab.restore(new Uint8Array(buffer)));
    if (reply.error) return keeper.abandon(), reply;
    const problem = await keeper.keep();
    return { error: problem && notSaved(problem) };
  },

  async chore() {
    choresDue = false;
    const { last } = await keeper.ask(() => tab.do_chore());
    if (last) postMessage({ ready: true });
    await keeper.keep();
  },
};

onmessage = ({ data }) => enqueue(data);

function enqueue({ id, name, args = [] }) {
  queue = queue.then(async () => {
    try {
      const result = await CALLS[name](...args);
      if (id) postMessage({ id, result });
    } catch (error) {
      const said = error instanceof Unreadable || error instanceof TooLarge;
      if (!said) console.error(error);
      if (name === "start" || !(said || error.name === "PythonError")) return halt(whyStopped(error));
      // 503 has the outbox send it again.
      if (id) postMessage({ id, result: { status: error instanceof Unreadable ? 503 : 422, error: said ? error.message : APOLOGY } });
    }
    tab.rest();
    // By a timer, so that a tap which has been waiting goes first.
    if (!choresDue && (choresDue = tab.has_chores())) setTimeout(() => enqueue({ name: "chore" }));
  });
}

function halt(news) {
  postMessage(news);
  return new Promise(() => {});
}

function whyStopped(error) {
  if (error instanceof TakenOver) return { elsewhere: true };
  if (error instanceof CutOff) return { stopped: CUT_OFF };
  if (error instanceof WebAssembly.CompileError || error instanceof SyntaxError) return { stopped: TOO_OLD };
  return { stopped: keeper ? "Last Bone has stopped. Your scores are safe." : NO_START };
}

// `warm` loads the camera before it is wanted. With `unkept`, the storage is left alone.
async function start({ site, folders, networks, isDownloaded, isIos, warm, unkept }) {
  const at = (part, name = "") => `${site}${folders[part]}/${name}`;
  if (isIos) suitIos();
  const code = bytesAt(at("code", "code.zip"));
  code.catch(() => {});
  python = await loadPython(at("python"), isDownloaded);
  python.registerJsModule("browser", { runNetwork, openPicture, readPicture, encodeJpeg, encodeJpegSoon, resize, warp });
  unpack(await code);
  python.runPython("import sys; sys.path.insert(0, '/code')");
  withNumpy = untilDone(async () => unpack(await bytesAt(at("numpy", "numpy.zip"))));
  withCamera = untilDone(async () => {
    const models = await Promise.all(networks.map(async (name) => [name.replace(".onnx", ""), await bytesAt(at("models", name))]));
    await prepareNetworks(at("onnx", "ort"), models);
    if (!(await withNumpy())) throw new CutOff();
    enqueue({ name: "warmUp" });
  });
  await open(folders.thumbnails, unkept);
  if (warm) setTimeout(async () => (await withCamera()) || postMessage({ warning: NO_CAMERA }));
}

async function open(thumbnails, unkept) {
  const [folder, storage] = [new Folder(python.FS), new Storage()];
  try {
    if (!unkept) folder.accept(await storage.load());
  } catch (error) {
    if (error instanceof Newer) await halt({ stopped: tabModule().NEWER });
    if (!isRefused(error)) await halt({ stopped: UNOPENED, mayGoOn: true });
  }
  if (!storage.isOpen) postMessage({ unkept: true });
  folder.revert();
  tab = tabModule().open_tab(FOLDER, thumbnails);
  if (!tab && (await withNumpy())) tab = tabModule().open_tab(FOLDER, thumbnails);
  if (!tab) throw new CutOff();
  if (typeof tab === "string") await halt({ stopped: tab });
  keeper = new Keeper(tab, folder, storage);
  await keeper.keepOpening();
}

const notSaved = (problem) => `That was not saved. ${problem}`;
const tabModule = () => python.pyimport("lastbone.hosts.pocket.phone.tab");
const unpack = (archive) => python.unpackArchive(archive, "zip", { extractDir: "/code" });
