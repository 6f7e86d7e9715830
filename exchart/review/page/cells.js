// Which cell lies where in the table, and where the arrows, Enter and Tab lead.

import { isOfMark, textIn } from "./parts.js";
import { state } from "./state.js";

const layouts = new WeakMap();
// The cell that Tab last led to, and the column in which that run of Tabs began.
let tabbed = null;

export const sameCell = (one, other) =>
  Boolean(one && other) &&
  ["field", "series", "key"].every((name) => one[name] === other[name]) &&
  (one.under ?? 0) === (other.under ?? 0);

/** A grid of lone values has a column for each series. Any other table has each series under the one before. */
export const isWide = ({ grid, fields } = state.view) => grid && fields.length === 1;

/**
 * Each row's cells, the header first. A cell is null, or as `state.cell` with its `mark`. A category's name that comes
 * once for each series says which it is `under`.
 */
export function tableRows(view = state.view) {
  if (!layouts.has(view)) layouts.set(view, layOut(view));
  return layouts.get(view);
}

function layOut({ grid, series, categories, fields }) {
  const name = (index) => ({ field: "series", series: index });
  const cells = (index, key, mark) => fields.map((field) => ({ field, series: index, key, mark }));
  const header = [null, ...fields.map(() => null)];
  if (!isWide({ grid, fields })) {
    const line = (index, key, mark) => [
      grid ? { field: "category", key, under: index } : null,
      ...cells(index, key, mark),
    ];
    const lines = (one, index) =>
      grid
        ? categories.map((_, key) =>
            line(
              index,
              key,
              one.marks.find((mark) => mark.key === key),
            ),
          )
        : one.marks.map((mark) => line(index, mark.key, mark));
    return [header, ...series.flatMap((one, index) => [[name(index)], ...lines(one, index)])];
  }
  const marks = series.map((one) => new Map(one.marks.map((mark) => [mark.key, mark])));
  const values = (key) => marks.flatMap((own, index) => cells(index, key, own.get(key)));
  return [
    [null, ...series.map((_, index) => name(index))],
    ...categories.map((_, key) => [{ field: "category", key }, ...values(key)]),
  ];
}

export function placeOf(cell, rows = tableRows()) {
  const row = rows.findIndex((cells) => cells.some((one) => sameCell(one, cell)));
  return [row, rows[row]?.findIndex((one) => sameCell(one, cell))];
}

/** As `state.cell` has it, or null. */
export function cellAt(row, column) {
  const { mark: _, ...cell } = tableRows()[row]?.[column] ?? {};
  return cell.field ? cell : null;
}

export function textOf({ field, series, key }, view = state.view) {
  if (field === "series") return view.series[series].name;
  if (field === "category") return view.categories[key];
  const mark = view.series[series].marks.find((one) => one.key === key);
  return mark ? textIn(mark, field) : "";
}

/** The edit that puts this text in the cell, as its name and parameters. */
export function editOf({ field, series, key }, text) {
  if (field === "series") return ["rename_series", { series, name: text }];
  if (field === "category") return ["rename_categories", { first: key, names: [text] }];
  if (field !== "x" && field !== "value") return ["type_part", { spot: [series, key], part: field, text }];
  return [field === "x" ? "type_x" : "enter_value", { spot: [series, key], text }];
}

/** The next row of values. It passes over a series' name, which a column of numbers must not overwrite. */
export function rowAfter(row, step = 1, rows = tableRows()) {
  do row += step;
  while (rows[row] && !rows[row].some(isOfMark) && rows[row][0]?.field !== "category");
  return row;
}

export function afterArrow([across, down]) {
  if (!state.cell) return cellAt(1, 0) ?? cellAt(1, 1);
  const [row, column] = placeOf(state.cell);
  return cellAt(row + down, column + across) ?? (across ? null : (cellAt(row + down, 0) ?? cellAt(row + down, 1)));
}

/** Down, or up for a `step` of -1. After Tabs, to the column in which they began. */
export function afterEnter(step) {
  const [row, column] = placeOf(state.cell);
  const first = sameCell(tabbed?.cell, state.cell) ? tabbed.column : column;
  return cellAt(rowAfter(row, step), state.cell.field === "series" ? Math.max(column, 1) : first);
}

/** From a row's end to the next row's first value, or to its name if that is where the Tabs began. */
export function afterTab(step) {
  const [row, column] = placeOf(state.cell);
  const began = sameCell(tabbed?.cell, state.cell) ? tabbed.column : isOfMark(state.cell) ? column : +!state.view.grid;
  const [beside, next] = [cellAt(row, column + step), rowAfter(row, step)];
  const first = state.cell.field === "series" ? 1 : Math.min(began, 1);
  const cell = beside ?? cellAt(next, step > 0 ? first : tableRows()[next]?.length - 1);
  tabbed = step > 0 ? { cell, column: beside && state.cell.field !== "series" ? began : first } : null;
  return cell;
}
