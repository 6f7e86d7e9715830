// Hearing the keys: each goes to its owner, in its turn, and once however long it is held.

import { commandOf, hasControl, nameOf } from "./commands.js";
import { $ } from "./dom.js";
import { editCell } from "./editor.js";
import { isSending } from "./fields.js";
import { giveKeysBack, keyOwner } from "./focus.js";
import { showHelp } from "./help.js";
import { state, update } from "./state.js";
import { inTurn, isAnswerDue, isAnyWaiting, replay } from "./turns.js";

const MODIFIERS = ["Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock"];
// The commands that a held key repeats. Any other would go on to the next mark, series or chart.
const REPEATING = /^(Arrow.*|Tab|[djkyz+-])$/;
// Keys that wait their turn, besides those that type. The rest are the browser's.
const WAITING = /^(Arrow.*|Tab|Enter|Escape|Backspace|Delete|F2)$/;

// Whether the last key typed or entered something, or was meant to.
let wasTyping = false;

/** Whether the key has to wait for the answer to an edit. One in a field that is still being typed in need not. */
function mustWait(event) {
  const name = nameOf(event);
  const isOurs = WAITING.test(name) || (name.length === 1 && (!hasControl(event) || /[azy]/.test(name)));
  const isDue = isAnswerDue() && (["table", "picture"].includes(keyOwner()) || isSending(event.target));
  return event.isTrusted && isOurs && keyOwner() !== "dialog" && (isAnyWaiting() || isDue);
}

/** Before any field or button hears of the key. */
function onKey(event) {
  const name = nameOf(event);
  if (MODIFIERS.includes(name)) return;
  if (mustWait(event) || (event.repeat && name === "Enter")) {
    event.preventDefault();
    event.stopPropagation();
    return event.repeat || inTurn(() => replay(event));
  }
  if (name === "Tab" || name === "m") document.body.classList.add("by-keyboard");
  if (name !== "Enter") update({ question: null });
  // As after a click beside the picture.
  if (state.calibrating && keyOwner() === "picture") giveKeysBack();
  const owner = keyOwner();
  // An accent or an input method begins a name as a letter does.
  if (owner === "table" && ["Dead", "Process"].includes(name)) return editCell("");
  const command = commandOf(event, owner);
  if (command) (event.preventDefault(), event.stopPropagation());
  if (command && (!event.repeat || REPEATING.test(name))) command(event, wasTyping);
  const isTyped = ["field", "menu"].includes(owner) || /^\d$/.test(name) || (!command && name.length === 1);
  wasTyping = isTyped && name !== "Escape" && owner !== "dialog" && !hasControl(event);
}

export function startKeys() {
  $("help").onclick = showHelp;
  addEventListener("keydown", onKey, true);
  addEventListener("keyup", (event) => {
    if (nameOf(event) === "h") inTurn(() => update({ bare: false }));
    // Alt alone would open the browser's menu.
    if (event.key === "Alt") event.preventDefault();
  });
  addEventListener("blur", () => update({ bare: false }));
  addEventListener("pointerdown", () => (wasTyping = false));
}
