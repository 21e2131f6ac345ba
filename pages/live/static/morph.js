// Brings the page in line with new HTML, keeping what is unchanged: focus, scrolling, animations.

export function morph(parent, html) {
  const next = document.createElement("template");
  next.innerHTML = html;
  morphChildren(parent, next.content);
}

function morphChildren(parent, source) {
  const wanted = [...source.childNodes];
  const unused = [...parent.childNodes];
  const kept = wanted.map((node) => {
    const at = unused.findIndex((old) => old.nodeName === node.nodeName && old.id === node.id);
    return at < 0 ? null : unused.splice(at, 1)[0];
  });
  // Removing first means that no kept node has to move, which would take its focus.
  unused.forEach((node) => node.remove());
  wanted.forEach((node, at) => {
    const placed = kept[at] ?? node;
    if (parent.childNodes[at] !== placed) parent.insertBefore(placed, parent.childNodes[at] ?? null);
    if (kept[at] && !placed.isEqualNode(node)) update(placed, node);
  });
}

function update(old, node) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = node.nodeValue;
    return;
  }
  // What is inside a `data-own` element is drawn in the browser.
  const own = node.hasAttribute("data-own");
  for (const { name, value } of node.attributes) {
    if (old.getAttribute(name) !== value && !(own && name === "class")) old.setAttribute(name, value);
  }
  for (const name of old.getAttributeNames()) {
    if (!node.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  if (!own) morphChildren(old, node);
}
