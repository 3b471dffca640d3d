// What only the pocket edition has to say: how far it has loaded, and what the browser will not keep.

const notes = document.getElementById("notes");

export function showLoading(text, percent) {
  if (isStopped()) return;
  const note = document.getElementById("loading") ?? add(notes, "div", { id: "loading", className: "note info" });
  if (!text) return note.remove();
  if (!note.firstChild) add(add(note, "label"), "span").after(Object.assign(document.createElement("progress"), { max: 100 }));
  note.querySelector("span").textContent = text;
  if (percent === undefined) note.querySelector("progress").removeAttribute("value");
  else note.querySelector("progress").value = percent;
}

// Each of `actions` is [label, function].
export function warn(text, actions = [], onDismiss = () => {}) {
  if (notes.textContent.includes(text) || isStopped()) return;
  const note = add(notes, "div", { className: "note check" });
  const words = add(note, "div", { className: "stack" });
  add(words, "div", { textContent: text });
  for (const [label, onclick] of actions) add(words, "button", { className: "chip", textContent: label, onclick });
  add(note, "button", { className: "chip", textContent: "OK", onclick: () => (note.remove(), onDismiss()) });
}

export function unwarn(text) {
  for (const note of [...notes.children]) if (note.textContent.includes(text)) note.remove();
}

// Replaces the whole app. The first of `actions` is the main one.
export function curtain(lines, actions) {
  if (isStopped()) return;
  document.querySelector("dialog[open]")?.close();
  document.body.classList.add("stopped");
  notes.replaceChildren();
  const card = add(notes, "div", { className: "card stack curtain" });
  add(card, "h1", { textContent: "Last Bone" });
  for (const textContent of lines) add(card, "p", { textContent });
  actions.forEach(([label, onclick], n) => add(card, "button", { className: `button ${n ? "plain" : "main"}`, textContent: label, onclick }));
}

const isStopped = () => document.body.classList.contains("stopped");

function add(parent, tag, properties = {}) {
  return Object.assign(parent.appendChild(document.createElement(tag)), properties);
}
