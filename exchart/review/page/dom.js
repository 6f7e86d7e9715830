// Building elements. Text always goes in as text, never as markup.

export const $ = (id) => document.getElementById(id);

const handlers = new WeakMap();

// Not as the element's `onkeydown`, where a handler that returns false would cancel the key.
const handle = (event) => handlers.get(event.currentTarget)[`on${event.type}`]?.(event);

function listen(node, own) {
  handlers.set(node, own);
  for (const name of Object.keys(own)) node.addEventListener(name.slice(2), handle);
}

const nodesOf = (children) =>
  children
    .flat(Infinity)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : new Text(child)));

/** `element("button.quiet", {onclick}, "text")`. Attributes and children that are false or null are left out. */
export function element(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const [node, own] = [document.createElement(tag || "div"), {}];
  node.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) own[name] = value;
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  listen(node, own);
  node.append(...nodesOf(children));
  return node;
}

/**
 * Give the node these children. Those that it has already are changed in place, since the server's answer may come
 * while a field has the caret or a button is pressed.
 */
export function fill(node, ...children) {
  const focused = document.activeElement;
  patchChildren(node, nodesOf(children));
  if (!focused.isConnected) ($(focused.id) ?? $("stage")).focus();
}

function patchChildren(node, children) {
  let old = node.firstChild;
  for (const child of children) {
    // What has an id is found again after its neighbours have gone.
    const kept = child.id && document.getElementById(child.id);
    if (kept?.parentNode === node && old?.compareDocumentPosition(kept) & Node.DOCUMENT_POSITION_FOLLOWING)
      while (old !== kept) old = removed(old);
    if (old?.nodeName === child.nodeName && old.id === child.id && child.nodeName !== "CANVAS")
      (patch(old, child), (old = old.nextSibling));
    else node.insertBefore(child, old);
  }
  while (old) old = removed(old);
}

/** Returns the next sibling. */
function removed(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

function patch(old, fresh) {
  if (old instanceof Text) return old.data === fresh.data || (old.data = fresh.data);
  const { value, checked } = fresh;
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    // The page's security policy forbids setting a style as an attribute.
    if (name === "style") old.style.cssText = value;
    else if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  listen(old, handlers.get(fresh) ?? {});
  patchChildren(old, [...fresh.childNodes]);
  if (!old.matches("input, select")) return;
  if (old.value !== value) old.value = value;
  old.checked = checked;
}

/** Once, into the page itself, so that icons need no server after that. */
export async function loadIcons() {
  const text = await (await fetch("icons.svg")).text();
  document.body.append(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
}

export function icon(name) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  use.setAttribute("href", `#icon-${name}`);
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.append(use);
  return svg;
}

export const row = (...children) => element(".group", {}, children);
export const key = (name) => element("kbd", {}, name);

export const sentence = (text) =>
  text.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase()).replace(/[^.!?]$/, "$&.");
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

let toastTimer;

export function toast(text, refusal = false) {
  $("toast").textContent = text && sentence(text);
  $("toast").className = refusal ? "refusal" : "";
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").textContent = ""), 2000 + 45 * text.length);
}
