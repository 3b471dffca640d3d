// The screens link to photos and exports under /api. With no server, Python answers and a blob stands in.

import { showProblem } from "../status.js";
import { call } from "./python.js";

// Text cannot match, since htpy escapes its quotation marks.
const PHOTO = /(?<=\s(?:src|href)=")\/api\/photos\/\w+(?=")/g;
const BLANK = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E";
const MOST_PHOTOS = 24;
const photos = new Map();

export const withoutPhotos = (html) => html.replace(PHOTO, BLANK);

export async function withPhotos(html) {
  const shown = new Set(html.match(PHOTO));
  for (const address of shown) {
    if (photos.has(address)) continue;
    const reply = await call("get", address);
    if (reply.status === 200) photos.set(address, URL.createObjectURL(blobOf(reply)));
  }
  for (const [address, blob] of photos) {
    if (photos.size > MOST_PHOTOS && !shown.has(address) && photos.delete(address)) URL.revokeObjectURL(blob);
  }
  return html.replace(PHOTO, (address) => photos.get(address) ?? BLANK);
}

export const fieldsOf = ({ body, error, ask }) => (error ? { error, ask } : JSON.parse(new TextDecoder().decode(body)));

const blobOf = ({ body, media_type: type }) => new Blob([body], { type });

export function saveFile(blob, download) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// A picture's upright size, which a browser tells without decoding it.
export function sizeOf(buffer) {
  const image = new Image();
  return new Promise((done) => {
    image.onload = () => done([image.naturalWidth, image.naturalHeight]);
    image.onerror = () => done(undefined);
    image.src = URL.createObjectURL(new Blob([buffer]));
  }).finally(() => URL.revokeObjectURL(image.src));
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest?.('a[href^="/api/"]');
  if (!link) return;
  event.preventDefault();
  const reply = await call("get", link.getAttribute("href"));
  if (reply.status !== 200) return showProblem(fieldsOf(reply).error);
  const download = reply.headers["content-disposition"]?.match(/filename="(.*)"/)?.[1] ?? "";
  saveFile(blobOf(reply), download);
});
