// Brings a panel up to date in place, so that typing, scrolling and open folds survive a redraw.
// An element whose data-key changes is replaced instead.

export function morph(root, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(root, template.content);
}

function morphChildren(shown, wanted) {
  const nodes = [...wanted.childNodes];
  nodes.forEach((node, index) => {
    const rest = [...shown.childNodes].slice(index);
    const match = rest.find((old) => alike(old, node));
    if (!match) return shown.insertBefore(node, rest[0] ?? null);
    // What stands in the way is removed: moving the match instead would take the focus from it.
    rest.slice(0, rest.indexOf(match)).forEach((old) => old.remove());
    morphNode(match, node);
  });
  while (shown.childNodes.length > nodes.length) shown.lastChild.remove();
}

function alike(old, node) {
  if (old.nodeName !== node.nodeName) return false;
  if (old.nodeType !== Node.ELEMENT_NODE) return true;
  return old.dataset.key === node.dataset.key && old.classList[0] === node.classList[0];
}

function morphNode(old, node) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== node.data) old.data = node.data;
    return;
  }
  const valueChanged = old.getAttribute("value") !== node.getAttribute("value");
  const chosen = node.tagName === "SELECT" ? node.value : null;
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && name !== "data-first" && !node.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, node);
  if (chosen !== null) old.value = chosen;
  else if (valueChanged && old.tagName === "INPUT") old.value = old.getAttribute("value");
}
