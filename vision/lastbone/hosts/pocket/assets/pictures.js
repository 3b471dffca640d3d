// Decoding and encoding for phone/photo_files.py, which cannot wait. The browser decodes a new photo just
// before Python asks. jpeg-js, which is slower but synchronous, serves for the JPEGs that we store ourselves.

import { decode, encode } from "./jpeg.js";
import { withArrays } from "./pixels.js";

// The long side that every photo is first read at, and about the longest that any step asks for.
const VIEWS = [1500, 2000];
// A picture decoded in full takes four bytes a pixel. This admits an iPhone's usual 24 million, but not its 48.
const MOST_PIXELS = 26e6;
let arrived = null;

export class TooLarge extends Error {}

// `upright` is the picture's size, if that is known.
export async function withDecoded(bytes, upright, use) {
  const picture = await reducedJpeg(bytes, upright).catch(() => whole(bytes, upright));
  arrived = { bytes, picture };
  try {
    return await use();
  } finally {
    picture?.sources.forEach(({ source }) => source.close());
    arrived = null;
  }
}

// Gives the upright size, and `sources` to draw, the most `reduced` first. Nothing if it is no picture.
export function openPicture(file) {
  return withArrays([file], ({ data: bytes }) => {
    if (arrived && isSame(bytes, arrived.bytes)) return arrived.picture;
    const { data, width, height } = decode(bytes, { useTArray: true });
    return { width, height, sources: [{ source: canvasOf(data, width, height), reduced: 1 }] };
  });
}

// Fills a NumPy array with the picture's RGB, `factor` times smaller.
export function readPicture({ sources }, factor, pixels) {
  const { source, reduced } = sources.find((each) => each.reduced <= factor);
  withArrays([pixels], ({ data: rgb, shape: [height, width] }) => {
    const context = drawn(source, [width, height], factor / reduced);
    const { data: rgba } = context.getImageData(0, 0, width, height);
    copyColours(rgba, 4, rgb, 3);
    // Both are freed now, since a film's frames come faster than the garbage is collected.
    rgba.buffer.transfer?.(0);
    context.canvas.width = 0;
  });
}

export const encodeJpeg = (pixels, quality) => encode(withAlpha(pixels), quality).data;

// Several times quicker, where the browser lets Python wait.
export async function encodeJpegSoon(pixels, quality) {
  const { data, width, height } = withAlpha(pixels);
  const file = await canvasOf(data, width, height).convertToBlob({ type: "image/jpeg", quality: quality / 100 });
  return new Uint8Array(await file.arrayBuffer());
}

function drawn(source, [width, height], shrinking) {
  const context = pen(new OffscreenCanvas(width, height));
  // Mid grey shows both white and black tiles through a transparent picture.
  context.fillStyle = "grey";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = shrinking > 2 ? "medium" : "low";
  context.drawImage(source, 0, 0, width, height);
  return context;
}

const reductions = (size) => [...new Set(VIEWS.map((side) => [8, 4, 2].find((n) => Math.max(...size) / n >= side) ?? 1))];
const reducedBy = (size, factor) => size.map((side) => Math.ceil(side / factor));

// Only reduced copies are held while the networks run. The laptop ignores colour profiles too.
async function whole(bytes, upright = [0, 0]) {
  const millions = (upright[0] * upright[1]) / 1e6;
  if (millions * 1e6 > MOST_PIXELS) {
    throw new TooLarge(
      `That photo has ${Math.round(millions)} million pixels, and this browser can safely open ${MOST_PIXELS / 1e6}. ` +
        "Take it with the button here, or set the camera to a smaller size.",
    );
  }
  const options = { imageOrientation: "from-image", colorSpaceConversion: "none" };
  const full = await createImageBitmap(new Blob([bytes]), options).catch(() => undefined);
  if (!full) return undefined;
  const size = [full.width, full.height];
  const copy = (factor) => drawn(full, reducedBy(size, factor), factor).canvas.transferToImageBitmap();
  const sources = reductions(size).map((reduced) => ({ source: reduced > 1 ? copy(reduced) : full, reduced }));
  if (sources.at(-1).reduced > 1) full.close();
  return { width: size[0], height: size[1], sources };
}

// As on the laptop, a large JPEG is never decoded in full. Fails in a browser that cannot do that.
async function reducedJpeg(data, upright) {
  const stored = jpegSize(data);
  if (!upright || reductions(stored)[0] === 1) throw new RangeError("The picture is to be decoded in full.");
  const isUpright = ({ displayWidth, displayHeight }) => displayWidth > displayHeight === upright[0] > upright[1];
  const sources = [];
  for (const reduced of reductions(stored)) {
    let source = await decodedAt(data, reducedBy(stored, reduced));
    // Chromium takes the size before it turns a photo upright, and Firefox after.
    if (!isUpright(source)) {
      source.close();
      source = await decodedAt(data, reducedBy(upright, reduced));
    }
    sources.push({ source, reduced });
  }
  return { width: upright[0], height: upright[1], sources };
}

async function decodedAt(data, [desiredWidth, desiredHeight]) {
  const decoder = new ImageDecoder({ data, type: "image/jpeg", desiredWidth, desiredHeight, colorSpaceConversion: "none" });
  try {
    return (await decoder.decode()).image;
  } finally {
    decoder.close();
  }
}

function jpegSize(bytes) {
  const view = new DataView(bytes.buffer);
  for (let at = 2; bytes[at] === 0xff; at += 2 + view.getUint16(at + 2)) {
    if (bytes[at + 1] >= 0xc0 && bytes[at + 1] <= 0xc2) return [view.getUint16(at + 7), view.getUint16(at + 5)];
  }
  throw new TypeError("It is not a JPEG.");
}

function isSame(one, other) {
  let same = 0;
  if (one.length === other.length) while (same < one.length && one[same] === other[same]) same++;
  return one.length === other.length && same === one.length;
}

function withAlpha(pixels) {
  return withArrays([pixels], ({ data: rgb, shape: [height, width] }) => {
    const data = new Uint8Array(4 * width * height).fill(255);
    copyColours(rgb, 3, data, 4);
    return { data, width, height };
  });
}

function copyColours(source, sourceStep, target, targetStep) {
  for (let from = 0, to = 0, end = source.length; from < end; from += sourceStep, to += targetStep) {
    target[to] = source[from];
    target[to + 1] = source[from + 1];
    target[to + 2] = source[from + 2];
  }
}

function canvasOf(rgba, width, height) {
  const canvas = new OffscreenCanvas(width, height);
  pen(canvas).putImageData(new ImageData(new Uint8ClampedArray(rgba.buffer), width, height), 0, 0);
  return canvas;
}

const pen = (canvas) => canvas.getContext("2d", { willReadFrequently: true });
