// Keys and clicks that come while an edit is on its way wait for its answer. It may renumber the marks, open a cell or
// be refused, and what a quick hand does must not depend on how quick the disk is.

import { unsettled } from "./edits.js";
import { state, watch } from "./state.js";

const waiting = [];

/** Tracing takes too long to wait for. */
export const isAnswerDue = () => unsettled() && !state.busy;
export const isAnyWaiting = () => waiting.length > 0;

export function inTurn(action) {
  if (isAnyWaiting() || isAnswerDue()) waiting.push(action);
  else action();
}

/** What followed an edit that was not made was meant for another chart than the one in sight. */
export function dropWaiting() {
  waiting.length = 0;
}

/** Press the key again, where the focus is now. A field does not type a key that comes from a script by itself. */
export function replay(event) {
  const field = document.activeElement;
  const isPlain = event.type === "keydown" && !event.ctrlKey === !event.altKey && !event.metaKey;
  if (!field.dispatchEvent(new KeyboardEvent(event.type, event)) || field.selectionStart == null || !isPlain) return;
  const { selectionStart: start, selectionEnd: end } = field;
  if (event.key === "Backspace") field.setRangeText("", start === end ? Math.max(start - 1, 0) : start, end, "end");
  else if (event.key.length === 1) field.setRangeText(event.key, start, end, "end");
  field.dispatchEvent(new InputEvent("input", { bubbles: true }));
}

/** One at a time, so that the page has followed each before the next. */
function goOn() {
  if (!isAnyWaiting() || isAnswerDue()) return;
  setTimeout(goOn);
  waiting.shift()();
}

export function startTurns() {
  watch("pending", () => setTimeout(goOn));
}
