// Runs the networks in onnxruntime-web. Its public interface is asynchronous and the pipeline is not, so this
// calls the WebAssembly underneath, which on one thread is synchronous. That needs no special headers.

import { withArrays } from "./pixels.js";

// ONNX's numbers for its types, with NumPy's name and the size in bytes.
const TYPES = { 1: ["float32", 4], 2: ["uint8", 1], 3: ["int8", 1], 6: ["int32", 4], 7: ["int64", 8], 9: ["bool", 1], 10: ["float16", 2], 11: ["float64", 8] };
const UINT8 = 2;
const ON_CPU = 1;
const ALL_OPTIMISATIONS = 99;
const ERRORS_ONLY = 3;
const files = new Map();
const sessions = new Map();
let ort;

// `runtime` is the address of onnxruntime's two files, less their endings.
export async function prepareNetworks(runtime, models) {
  const { default: instantiate } = await import(`${runtime}.js`);
  ort = await instantiate({ numThreads: 1, locateFile: () => `${runtime}.wasm` });
  check(ort._OrtInit(1, ERRORS_ONLY) === 0);
  for (const [name, bytes] of models) files.set(name, bytes);
}

function loadNetwork(name) {
  if (sessions.has(name)) return;
  const file = files.get(name);
  const options = check(ort._OrtCreateSessionOptions(ALL_OPTIMISATIONS, false, false, 0, false, 0, 0, ERRORS_ONLY, 0, 0));
  const session = withCopy(file, (model) => check(ort._OrtCreateSession(model, file.length, options)));
  ort._OrtReleaseSessionOptions(options);
  const [inputs, outputs] = results(2, (...counts) => ort._OrtGetInputOutputCount(session, ...counts));
  const names = Array.from({ length: inputs + outputs }, (_, n) => {
    const [text, metadata] = results(2, (...places) => ort._OrtGetInputOutputMetadata(session, n, ...places));
    ort._OrtFree(metadata);
    return text;
  });
  sessions.set(name, { session, input: names[0], outputs: names.slice(inputs) });
  files.delete(name);
}

// Takes a NumPy array of bytes. Gives every output that the file has, in order.
export function runNetwork(name, pictures) {
  loadNetwork(name);
  const { session, input, outputs } = sessions.get(name);
  return withArrays([pictures], ({ data, shape }) =>
    withCopy(data, (pixels) => {
      const stack = ort.stackSave();
      const tensor = check(ort._OrtCreateTensor(UINT8, pixels, data.length, onStack(shape), shape.length, ON_CPU));
      const made = onStack(outputs.map(() => 0));
      try {
        check(ort._OrtRun(session, onStack([input]), onStack([tensor]), 1, onStack(outputs), outputs.length, made, 0) === 0);
        return numbersAt(made, outputs.length).map(copied);
      } finally {
        for (const each of [tensor, ...numbersAt(made, outputs.length)]) if (each) ort._OrtReleaseTensor(each);
        ort.stackRestore(stack);
      }
    }),
  );
}

function copied(tensor) {
  const [type, data, sides, rank] = results(4, (...places) => ort._OrtGetTensorData(tensor, ...places));
  const shape = numbersAt(sides, rank);
  ort._OrtFree(sides);
  const [dtype, size] = TYPES[type];
  return { dtype, shape, bytes: ort.HEAPU8.slice(data, data + shape.reduce((all, side) => all * side, size)) };
}

function withCopy(bytes, use) {
  const place = check(ort._malloc(bytes.length || 1));
  try {
    ort.HEAPU8.set(bytes, place);
    return use(place);
  } finally {
    ort._free(place);
  }
}

// For a C function that writes its answers through pointers.
function results(count, call) {
  const stack = ort.stackSave();
  try {
    const first = ort.stackAlloc(4 * count);
    check(call(...Array.from({ length: count }, (_, n) => first + 4 * n)) === 0);
    return numbersAt(first, count);
  } finally {
    ort.stackRestore(stack);
  }
}

function onStack(numbers) {
  const first = ort.stackAlloc(4 * numbers.length);
  numbers.forEach((number, n) => ort.setValue(first + 4 * n, number, "i32"));
  return first;
}

const numbersAt = (first, count) => Array.from({ length: count }, (_, n) => ort.getValue(first + 4 * n, "*"));

function check(success) {
  if (success) return success;
  const [, message] = results(2, (...places) => ort._OrtGetLastError(...places));
  throw new Error(`onnxruntime failed: ${message ? ort.UTF8ToString(message) : "out of memory"}`);
}
