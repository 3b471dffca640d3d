// The browser's side of the seam: two Streamlit components carry taps and drawings, and HTTP carries the rest.

import { draw, start } from "../page.js";
import { reportDrawing } from "./changes.js";

const STALLED_MS = 45000;
let setState = () => {};

export function link({ setStateValue }) {
  setState = setStateValue;
}

export function panel({ data, parentElement }) {
  const root = parentElement.querySelector(":scope > .lb") ?? parentElement.appendChild(document.createElement("div"));
  root.className = "lb";
  draw(root, data.html);
  reportDrawing();
}

function deliver(url, body, onProgress) {
  return new Promise((done) => {
    const request = new XMLHttpRequest();
    let stalled;
    const alive = () => {
      clearTimeout(stalled);
      stalled = setTimeout(() => request.abort(), STALLED_MS);
    };
    request.upload.onprogress = ({ loaded, total }) => {
      alive();
      onProgress(loaded / total);
    };
    request.onloadend = () => {
      clearTimeout(stalled);
      done({ ...request.response, status: request.status });
    };
    request.open("POST", url);
    request.responseType = "json";
    alive();
    request.send(body);
  });
}

// Streamlit runs the page again only for a new value.
start({ send: (taps) => setState("sent", { ...taps, at: Date.now() }), deliver });
