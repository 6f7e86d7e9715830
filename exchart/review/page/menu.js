// A menu whose choice is an edit. The arrows only go through it, so the choices on the way are not made.

import { element } from "./dom.js";
import { giveKeysBack, isLeftOnPurpose } from "./focus.js";

const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };
const LEAPS = { End: Infinity, PageDown: Infinity, Home: -Infinity, PageUp: -Infinity };

/** `options` are [value, text] pairs. A click, Enter or leaving the menu chooses, and Esc does not. */
export function menu(attributes, options, chosen, choose) {
  const items = options.map(([value, text]) => element("option", { value, selected: value === chosen }, text));
  let current = String(chosen);
  const take = ({ value }) => value !== current && choose((current = value));
  const finish = (node) => (take(node), giveKeysBack());
  function onkeydown(event) {
    const { key, target: node } = event;
    const step = STEPS[key] ?? LEAPS[key];
    if (event.altKey || event.ctrlKey || event.metaKey || !(step || /^(Enter|Escape|\S)$/.test(key))) return;
    event.preventDefault();
    if (step) node.selectedIndex = Math.min(Math.max(node.selectedIndex + step, 0), node.length - 1);
    if (key === "Escape") node.value = current;
    if (key === "Enter" || key === "Escape") finish(node);
  }
  const onchange = (event) => finish(event.target);
  const onblur = (event) => isLeftOnPurpose() && take(event.target);
  return element("select", { ...attributes, onkeydown, onchange, onblur }, items);
}
