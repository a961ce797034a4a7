// Changes an element in place to match a newer one. The field being typed in is never moved, replaced or written to.

const LEFT_ALONE = new Set(["style", "value"]);

export function morph(current, next) {
  if (current.nodeType !== Node.ELEMENT_NODE) {
    if (current.nodeValue !== next.nodeValue) current.nodeValue = next.nodeValue;
  } else if (current.matches("[data-field]")) {
    copyAttributes(current, next);
    if (current === document.activeElement) return;
    current.defaultValue = next.defaultValue;
    if (current.value !== next.defaultValue) current.value = next.defaultValue;
    current.typed = undefined;
  } else if (!current.isEqualNode(next) || current.querySelector("[data-field]")) {
    copyAttributes(current, next);
    morphChildren(current, next);
  }
}

function copyAttributes(current, next) {
  for (const name of new Set([...current.getAttributeNames(), ...next.getAttributeNames()])) {
    const value = next.getAttribute(name);
    if (LEFT_ALONE.has(name) || current.getAttribute(name) === value) continue;
    if (value === null) current.removeAttribute(name);
    else current.setAttribute(name, value);
  }
}

function morphChildren(current, next) {
  const unused = new Map();
  for (const node of current.childNodes) {
    const key = keyOf(node);
    if (!unused.has(key)) unused.set(key, []);
    unused.get(key).push(node);
  }
  const wanted = [...next.childNodes].map((node) => {
    const match = unused.get(keyOf(node))?.shift();
    if (match) morph(match, node);
    return match ?? node;
  });
  for (const node of [...unused.values()].flat()) node.remove();

  let cursor = current.firstChild;
  for (const node of wanted) {
    // Moving a node drops its focus, so the others move around the focused one.
    if (node === cursor || node.contains(document.activeElement)) cursor = node.nextSibling;
    else current.insertBefore(node, cursor);
  }
}

function keyOf(node) {
  return node.id || [node.nodeName, node.classList?.[0], node.dataset?.action].join();
}
