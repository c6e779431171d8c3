// Changes only what differs, so that a region which updates many times a second keeps its focus and its clicks.
export function morphChildren(live, fresh) {
  const wanted = [...fresh.childNodes];
  wanted.forEach((node, index) => {
    const existing = live.childNodes[index];
    if (!existing) live.append(node);
    else if (existing.nodeName !== node.nodeName || existing.id !== node.id) existing.replaceWith(node);
    else if (!existing.isEqualNode(node)) morph(existing, node);
  });
  while (live.childNodes.length > wanted.length) live.lastChild.remove();
}

function morph(live, fresh) {
  if (live.nodeType !== Node.ELEMENT_NODE) {
    live.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of live.getAttributeNames()) if (!fresh.hasAttribute(name)) live.removeAttribute(name);
  for (const { name, value } of fresh.attributes) live.setAttribute(name, value);
  morphChildren(live, fresh);
}
