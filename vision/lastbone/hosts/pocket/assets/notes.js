// What only the pocket edition has to say: how far it has loaded, and what the browser will not keep.

const notes = document.getElementById("notes");

export function showLoading(text, percent) {
  const note = document.getElementById("loading") ?? add(notes, "div", { id: "loading", className: "note info" });
  if (!text) return note.remove();
  if (!note.firstChild) add(add(note, "label"), "span").after(Object.assign(document.createElement("progress"), { max: 100 }));
  note.querySelector("span").textContent = text;
  if (percent === undefined) note.querySelector("progress").removeAttribute("value");
  else note.querySelector("progress").value = percent;
}

export function warn(text, onDismiss = () => {}) {
  if (notes.textContent.includes(text)) return;
  const note = add(notes, "div", { className: "note check" });
  add(note, "div", { textContent: text });
  add(note, "button", { className: "chip", textContent: "OK", onclick: () => (note.remove(), onDismiss()) });
}

// Replaces the whole app. Its button starts it again.
export function curtain(text, label) {
  showLoading(null);
  document.querySelector("dialog[open]")?.close();
  document.body.classList.add("stopped");
  const card = add(notes, "div", { className: "card stack curtain" });
  add(card, "h1", { textContent: "Last Bone" });
  add(card, "p", { textContent: text });
  add(card, "button", { className: "button main", textContent: label, onclick: () => location.reload() });
}

function add(parent, tag, properties = {}) {
  return Object.assign(parent.appendChild(document.createElement(tag)), properties);
}
