// Typing in a cell of the table.

import { afterArrow, afterEnter, afterTab, editOf, sameCell, tableRows, textOf } from "./cells.js";
import { $ } from "./dom.js";
import { submit } from "./fields.js";
import { giveKeysBack, isLeftOnPurpose } from "./focus.js";
import { isListed, isOfMark } from "./parts.js";
import { keepSelection, markAt, nextUnnamed, select, selectCell } from "./selection.js";
import { state, update } from "./state.js";
import { showCell } from "./table.js";

// The open cell: {cell, id, before, typedOver, outlier, refused, sending}, and the options of `editCell`.
let entry = null;

export const isCellOpen = () => entry !== null;

/**
 * Open the current cell, with its own text or with what was `typed` over it. Of outliers or samples, that is
 * for the selected one. `onEnter` replaces the step to the next cell, and `onCancel` follows Esc.
 */
export function editCell(typed, { onEnter, onCancel } = {}) {
  const { cell, handle, view } = state;
  if (!cell) return;
  const typedOver = typed !== undefined;
  const outlier =
    (typedOver || state.home === "stage") && handle?.kind === "mark" && isListed(handle.end) && handle.end;
  const before = outlier ? markAt(handle.spot).parts[outlier].text : textOf(cell);
  entry = { cell, id: view.id, before, typedOver, outlier, onEnter, onCancel };
  $("editor").value = typed ?? before;
  show(!typedOver);
}

function show(selected) {
  update({ tab: "table" });
  // After the table has caught up with the selection, and still before the next key.
  queueMicrotask(() => {
    const [node, input, sheet] = [showCell(), $("editor"), $("sheet")];
    if (!node) return close();
    const [box, around] = [node, sheet].map((one) => one.getBoundingClientRect());
    const width = Math.min(Math.max(box.width, 130), sheet.clientWidth);
    const left = Math.min(box.left - around.left, sheet.clientWidth - width) + sheet.scrollLeft;
    const top = box.top - around.top + sheet.scrollTop;
    Object.assign(input.style, { left: `${left}px`, top: `${top}px`, width: `${width}px` });
    input.hidden = false;
    input.focus();
    if (selected) input.select();
  });
}

/** Without sending what was typed. */
export function close() {
  entry = null;
  if (state.refusal?.field === "editor") update({ refusal: null });
  if (document.activeElement === $("editor")) giveKeysBack();
  $("editor").hidden = true;
}

/** Resolves to whether the text was taken. If not, the cell stays open with it. */
async function commit() {
  const [own, text] = [entry, $("editor").value];
  const { cell, id, before, typedOver, outlier } = own;
  // A value that is typed as it stands is confirmed by that.
  if (text === before && !(typedOver && text)) return (close(), true);
  const target = outlier && !/\S\s+\S/.test(text) ? { ...cell, field: outlier } : cell;
  own.sending = true;
  const view = await submit(`${cell.field} ${cell.series} ${cell.key}`, { editor: text }, ...editOf(target, text), id);
  if (entry !== own) return false;
  if (view || state.view?.id !== id || state.opening || state.failure?.stale) return (close(), Boolean(view));
  Object.assign(own, { sending: false, typedOver: false, refused: text, before: typedOver ? null : before });
  if (!sameCell(state.cell, cell)) selectCell(cell);
  show(false);
  return false;
}

const startsSmall = (name) => /^\p{Ll}/u.test(name);

/**
 * Where Enter leads from a name. That ends the renaming, so that small letters are commands again, unless the next name
 * is plainly to be typed too: it is missing, or the column is in small letters.
 */
function afterName(cell, name, step) {
  if (cell.field === "series" && name.trim() && nextUnnamed(cell.series)) return nextUnnamed(cell.series);
  const { categories } = state.view;
  const isMissing = cell.field === "category" && !categories[cell.key];
  const missing = isMissing ? categories.indexOf("", cell.key + 1) : -1;
  const next = missing < 0 ? afterEnter(step) : { ...cell, key: missing };
  const goesOn = next?.field === "category" && (!textOf(next) || (startsSmall(name) && startsSmall(textOf(next))));
  return { ...(next ?? cell), resting: !goesOn };
}

/** The cell that this key leads to: null at the table's end, and undefined if the key is the text's own. */
function leadsTo({ key, shiftKey }) {
  const { cell, typedOver } = entry;
  const step = shiftKey ? -1 : 1;
  if (key === "Enter") return isOfMark(cell) ? afterEnter(step) : afterName(cell, $("editor").value, step);
  if (key === "Tab") return afterTab(step);
  if (key === "ArrowDown" || key === "ArrowUp") return afterEnter(key === "ArrowUp" ? -1 : 1);
  // As in a spreadsheet, they move the caret only in a text that is being changed.
  if (typedOver && !shiftKey && (key === "ArrowLeft" || key === "ArrowRight"))
    return afterArrow([key === "ArrowLeft" ? -1 : 1, 0]);
}

async function onKey(event) {
  if (event.isComposing || !entry) return;
  const { onEnter, onCancel } = entry;
  if (event.key === "Escape") return (close(), onCancel?.());
  const [next, count] = [leadsTo(event), tableRows().length];
  if (next === undefined) return;
  event.preventDefault();
  if (event.key !== "Enter") update({ home: "sheet" });
  if (!(await commit())) return;
  // An emptied value has taken its row with it, and the others have new numbers.
  if (tableRows().length < count) return select([]);
  if (event.key === "Enter" && onEnter) return onEnter();
  if (next) (selectCell(next), keepSelection());
}

/** Leaving a cell enters its text, but for one that was just refused. */
function onBlur() {
  if (!entry || entry.sending || !isLeftOnPurpose()) return;
  if ($("editor").value === entry.refused) close();
  else commit();
}

export function startEditor() {
  $("editor").addEventListener("keydown", onKey);
  $("editor").addEventListener("blur", onBlur);
}
