// Pasting a cell, a column or a block from a spreadsheet into the table, as one edit.

import { cellAt, editOf, isWide, placeOf, rowAfter } from "./cells.js";
import { counted, toast } from "./dom.js";
import { close, isCellOpen } from "./editor.js";
import { edit } from "./edits.js";
import { keyOwner } from "./focus.js";
import { state } from "./state.js";
import { inTurn } from "./turns.js";

// A cell and what ends it. A spreadsheet puts one that holds a tab or a line break in quotes.
const CELL = /(?:"((?:[^"]|"")*)"|([^\t\r\n]*))(\t|\r\n?|\n)/gy;

function blockOf(text) {
  const lines = [[]];
  for (const [, quoted, plain, end] of `${text.replace(/[\r\n]+$/, "")}\n`.matchAll(CELL)) {
    lines.at(-1).push((quoted?.replaceAll('""', '"') ?? plain).replace(/\s+/g, " ").trim());
    if (end !== "\t") lines.push([]);
  }
  return lines.slice(0, -1);
}

/** The cells that a block of this size covers from the current one, as far as there are any. */
function cellsUnder(height, width) {
  const { cell, view } = state;
  let [row, column] = placeOf(cell);
  const lines = [];
  for (; lines.length < height; row = rowAfter(row)) {
    const line = Array.from({ length: width }, (_, i) => cellAt(row, column + i));
    // Names beyond the last category make new ones.
    const key = cell.key + lines.length;
    if (cell.field === "category" && key >= view.categories.length && (isWide() || view.series.length < 2 || width < 2))
      lines.push(lines[0].map((first) => first && { ...first, key }));
    else if (line[0] && (line[0].field !== "series" || !lines.length)) lines.push(line);
    else break;
  }
  return lines.map((line) => line.filter(Boolean));
}

function paste(block) {
  if (!state.cell) return;
  close();
  const width = Math.max(...block.map((line) => line.findLastIndex(Boolean) + 1));
  const cells = cellsUnder(block.length, width);
  const room = Math.min(...cells.map((line) => line.length));
  if (cells.length < block.length || room < width) {
    const [wanted, left] =
      room < width ? [counted(width, "column"), room] : [counted(block.length, "row"), cells.length];
    return toast(`Nothing was pasted: the text has ${wanted}, and from this cell there is room for ${left}`, true);
  }
  const edits = block
    .flatMap((line, row) => line.map((text, column) => text && editOf(cells[row][column], text)))
    .filter(Boolean)
    .map(([name, parameters]) => ({ edit: name, arguments: parameters }));
  edit("batch", { edits }).then((view) => view && toast(`Pasted ${counted(edits.length, "cell")}`));
}

/** Returns whether the text was dealt with here. One cell's worth is left to the field that it is pasted in. */
export function pasteText(text) {
  const [block, isInField] = [blockOf(text), keyOwner() === "field"];
  if (keyOwner() === "dialog" || state.opening || state.busy || (isInField && block.flat().length < 2)) return false;
  if (isInField && !isCellOpen())
    toast("Nothing was pasted: this field takes one value, and the text has several", true);
  else if (state.cell) inTurn(() => paste(block));
  else return false;
  return true;
}
