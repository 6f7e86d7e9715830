// Typing in a cell of the table.

import { $ } from "./dom.js";
import { edit } from "./edits.js";
import { selectCell } from "./selection.js";
import { state, update } from "./state.js";
import { showCell, stepCell, textOf } from "./table.js";

// {cell, id, before, home, then} while a cell is open.
let editing = null;

/** Open the current cell, with its own text or with what was just typed. `then` follows a commit by Enter. */
export function editCell(typed, then) {
  if (!state.cell) return;
  update({ tab: "table" });
  const home = document.activeElement === $("sheet") ? $("sheet") : $("stage");
  // After the table has caught up with the selection, and still before the next key.
  queueMicrotask(() => {
    const [node, input, before] = [showCell(), $("editor"), textOf(state.cell)];
    if (!node) return;
    const [box, sheet] = [node, $("sheet")].map((one) => one.getBoundingClientRect());
    editing = { cell: state.cell, id: state.view.id, before: typed ? null : before, home, then };
    Object.assign(input, { hidden: false, value: typed ?? before });
    const width = Math.min(Math.max(box.width, 130), $("sheet").clientWidth);
    const left = Math.min(box.left - sheet.left, $("sheet").clientWidth - width) + $("sheet").scrollLeft;
    Object.assign(input.style, {
      left: `${left}px`,
      top: `${box.top - sheet.top + $("sheet").scrollTop}px`,
      width: `${width}px`,
    });
    input.focus();
    if (!typed) input.select();
  });
}

function send({ field, series, key }, text, id = state.view.id) {
  if (field === "series") return edit("rename_series", { series, name: text }, { id });
  if (field === "category") return edit("rename_categories", { first: key, names: text.split("\n") }, { id });
  if (field !== "x" && field !== "value") return edit("type_part", { spot: [series, key], part: field, text }, { id });
  return edit(field === "x" ? "type_x" : "enter_value", { spot: [series, key], text }, { id });
}

function close(keep, refocus = true) {
  if (!editing) return;
  const { cell, id, before, home } = editing;
  editing = null;
  if (keep && $("editor").value !== before) send(cell, $("editor").value, id);
  if (refocus) home.focus();
  $("editor").hidden = true;
}

function onKey(event) {
  const steps = { ArrowDown: [0, 1], ArrowUp: [0, -1], Tab: [event.shiftKey ? -1 : 1, 0] };
  if (event.isComposing || !(event.key in steps || event.key === "Enter" || event.key === "Escape")) return;
  event.preventDefault();
  event.stopPropagation();
  const { cell, then } = editing;
  close(event.key !== "Escape");
  if (event.key in steps) return ($("sheet").focus(), stepCell(steps[event.key]));
  if (event.key !== "Enter") return;
  // Names are typed one after the other: the missing ones, or else down the column.
  if (cell.field === "category") {
    const missing = state.view.categories[cell.key] === "" ? state.view.categories.indexOf("", cell.key + 1) : -1;
    $("sheet").focus();
    if (missing < 0) stepCell([0, 1]);
    else selectCell({ field: "category", key: missing });
  }
  then?.();
}

/** A pasted column of names goes into the categories from the current one down. Returns whether it was taken. */
export function pasteNames(text) {
  const names = text.trim().split(/\r?\n|\t/);
  if (state.cell?.field !== "category" || (editing && names.length < 2)) return false;
  close(false);
  send(state.cell, names.join("\n"));
  return true;
}

export function startEditor() {
  Object.assign($("editor"), { onkeydown: onKey, onblur: () => document.hasFocus() && close(true, false) });
}
