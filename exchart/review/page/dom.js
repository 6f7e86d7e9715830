// Building elements. Text always goes in as text, never as markup.

export const $ = (id) => document.getElementById(id);

/** `element("button.quiet", {onclick}, "text")`. Attributes and children that are false or null are left out. */
export function element(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag || "div");
  node.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  fill(node, ...children);
  return node;
}

/** Replace the children, and give the focus back to the one with the same id. */
export function fill(node, ...children) {
  const focused =
    node.contains(document.activeElement) && node !== document.activeElement ? document.activeElement : null;
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  if (focused && !focused.isConnected) ($(focused.id) ?? $("stage")).focus();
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

/** A menu of [value, text] pairs. It hands the focus back after a choice by mouse, so that Enter still accepts. */
export function menu(attributes, options, chosen, choose) {
  const items = options.map(([value, text]) => element("option", { value, selected: value === chosen }, text));
  const onchange = (event) => {
    if (!document.body.classList.contains("by-keyboard")) $("stage").focus();
    choose(event.target.value);
  };
  return element("select", { ...attributes, onchange }, items);
}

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
