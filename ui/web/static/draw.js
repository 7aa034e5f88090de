// Brings the document in line with the tree from Python. Text is only ever set as text.

/** @typedef {{ 0: string, 1: Record<string, string>, 2: Tree[] }} Branch A tag, its attributes and its children. */
/** @typedef {string | Branch} Tree */

/** @param {Element} parent @param {Tree[]} trees */
export function draw(parent, trees) {
  trees.forEach((tree, index) => {
    const old = parent.childNodes[index];
    const node = old && fits(old, tree) ? old : typeof tree === "string" ? new Text() : document.createElement(tree[0]);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
    if (typeof tree !== "string") update(/** @type {Element} */ (node), tree[1], tree[2]);
    else if (node.textContent !== tree) node.textContent = tree;
  });
  while (parent.childNodes.length > trees.length) parent.lastChild?.remove();
}

/** A new `data-key` starts afresh, scrolled to the top. @param {Node} node @param {Tree} tree */
function fits(node, tree) {
  if (typeof tree === "string") return node instanceof Text;
  return node instanceof HTMLElement && node.localName === tree[0] && node.dataset.key === tree[1]["data-key"];
}

/** @param {Element} element @param {Record<string, string>} attributes @param {Tree[]} children */
function update(element, attributes, children) {
  for (const name of element.getAttributeNames()) {
    if (!(name in attributes) && name !== "open") element.removeAttribute(name);
  }
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
  draw(element, children);
  if (element instanceof HTMLDialogElement && element.open !== "data-open" in attributes) {
    if (element.open) element.close();
    else element.showModal();
  }
}
