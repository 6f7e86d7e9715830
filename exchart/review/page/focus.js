// Who owns the keys. There is always one owner, and a key means only what it means there.

import { $ } from "./dom.js";
import { state, update } from "./state.js";

let isUnloading = false;

const isInTable = () => state.home === "sheet" && state.tab === "table";

/** "dialog", "field", "menu", "button", "table" or "picture". */
export function keyOwner(focused = document.activeElement) {
  if (document.querySelector("dialog[open]")) return "dialog";
  if (focused.closest("#ask, input:not([type])")) return "field";
  if (focused.matches("select")) return "menu";
  if (focused.matches("button, input")) return "button";
  return isInTable() && state.cell ? "table" : "picture";
}

/** To the table or the picture, whichever had them last. A tick's value that is being asked for comes before both. */
export function giveKeysBack() {
  $(state.calibrating && !$("ask").hidden ? "ask-value" : isInTable() ? "sheet" : "stage").focus();
}

/**
 * Whether a field that loses the focus was left for something else on the page. Another window may be where its text
 * is copied from, and Firefox takes the focus from a page that is reloaded.
 */
export const isLeftOnPurpose = () => document.hasFocus() && !isUnloading;

export function startFocus() {
  for (const type of ["beforeunload", "keydown", "pointerdown"])
    addEventListener(type, () => (isUnloading = type === "beforeunload"), true);
  addEventListener("focusin", ({ target }) =>
    update({ focused: target, ...(target.matches("#stage, #sheet") && { home: target.id }) }),
  );
  // As after a pan.
  addEventListener("mouseup", () => state.calibrating && keyOwner() === "picture" && giveKeysBack());
  addEventListener("mousedown", (event) => {
    document.body.classList.remove("by-keyboard");
    // A clicked button must not keep the focus, or Enter would click it again.
    if (event.target.closest("button") && !event.target.closest("dialog, form"))
      (event.preventDefault(), giveKeysBack());
  });
  // The second click of a double click would act on the next chart, mark or series, which nobody has looked at.
  const once = (event) =>
    event.detail > 1 && event.target.closest("button:not([data-repeats])") && event.stopPropagation();
  addEventListener("click", once, true);
}
