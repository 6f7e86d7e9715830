// The table. Only the rows in sight exist, so that thousands of points cost no more than twenty.

import { cellAt, isWide, placeOf, sameCell, tableRows } from "./cells.js";
import { $, counted, element, fill, icon } from "./dom.js";
import { short } from "./draw-marks.js";
import { editCell } from "./editor.js";
import { edit } from "./edits.js";
import { swatch } from "./looks.js";
import { isOfMark, nameOf, textIn } from "./parts.js";
import { allMarks, select, selectCell, toggle } from "./selection.js";
import { state, watch } from "./state.js";
import { inTurn } from "./turns.js";

const ROW = 26;
// The table follows a drag less often than the picture does, since text is slow to lay out and to read.
const DRAG_REFRESH_MS = 120;
const BADGES = { vector: "V", printed: "P", model: "M" };

export function badge(mark) {
  if (mark.doubt) return element("span.badge.doubtful", { "aria-label": "doubtful" }, "?");
  if (mark.source === "corrected")
    return element("span.badge.corrected", { "aria-label": "corrected" }, icon("corrected"));
  return BADGES[mark.source] && element("span.badge", { "aria-label": mark.source }, BADGES[mark.source]);
}

/** For a column of what the reader may have seen where there is none. */
function dropButton(field, { view } = state) {
  const every = view.series.flatMap((one, series) => (one.aside ? [] : [series]));
  const steps = {
    samples: () => every.map((series) => ["drop_samples", { series }]),
    low: () => every.map((series) => ["drop_ends", { series, end: "low" }]),
    high: () => every.map((series) => ["drop_ends", { series, end: "high" }]),
    x_low: () => [["drop_error_bars", { spots: allMarks().map(({ spot }) => spot), along_x: true }]],
  }[field === "x_high" ? "x_low" : field];
  if (!steps || view.fields.includes("q1")) return null;
  const title = field.startsWith("x_") ? "Delete the error bars along x" : "Delete this column";
  const onclick = () => edit("batch", { edits: steps() });
  return element(
    "button.drop",
    { id: `drop-column-${field}`, "aria-label": title, title, tabindex: -1, onclick },
    icon("failed"),
  );
}

function cellNode(cell, row, column, chosen) {
  const { view } = state;
  if (!cell) {
    const field = view.fields[column - 1];
    const names = view.kind === "polar" ? { x: "angle", value: "r" } : { x: "x", value: "y" };
    const axis = view.fields.includes("x") && names[field];
    const title = !column ? (view.grid ? "Category" : "") : axis ? view.axes[axis]?.title || axis : nameOf(field, view);
    return element(
      `${row ? "td" : "th"}.${column ? "" : "label"}`,
      { role: row ? "gridcell" : "columnheader" },
      !row && [title, dropButton(field)],
    );
  }
  const { field, series, key, mark } = cell;
  const current = sameCell(cell, state.cell);
  const selected = current || (chosen.has(`${series},${key}`) && (chosen.size > 1 || view.fields.length < 3));
  const attributes = { id: `cell-${row}-${column}`, role: "gridcell", "aria-selected": String(Boolean(selected)) };
  let [classes, content] = [[current && "current", !column && "label"], []];
  if (field === "series") {
    const { name, label, marks, second, third } = view.series[series];
    content = [
      view.kind !== "heatmap" && swatch(series),
      label,
      second ? " (y₂)" : third && " (y₃)",
      !view.grid && element("span.soft", {}, ` · ${counted(marks.length, "point")}`),
    ];
    classes.push("heading", !name && "unnamed");
    Object.assign(attributes, { colspan: !isWide() && view.fields.length + 1, title: label, role: "columnheader" });
  } else if (field === "category") {
    content = [view.categories[key] || "unnamed"];
    classes.push(!view.categories[key] && "unnamed");
    Object.assign(attributes, { title: view.categories[key], role: "rowheader" });
  } else if (mark) {
    content = [field === "value" && badge(mark), short(textIn(mark, field))];
    if (field === "outliers" || field === "samples") attributes.title = textIn(mark, field);
    classes.push(mark.doubt && "doubt", mark.unused && "unused", mark.pooled && "pooled");
  }
  return element([row ? "td" : "th", ...classes.filter(Boolean)].join("."), attributes, content);
}

/** Of each column, in pixels, with room for names and lists of a usual length. */
function widthsOf(view) {
  const { grid, categories, series, fields } = view;
  const room = (texts, padding, least, most) =>
    Math.min(
      texts.reduce((widest, text) => Math.max(widest, padding + 8 * text.length), least),
      most,
    );
  const marks = series.flatMap((one) => one.marks.slice(0, 60));
  const ofField = (field) => {
    const texts = [nameOf(field, view), ...marks.map((mark) => short(textIn(mark, field)))];
    return room(texts, field === "value" ? 40 : 14, field === "n" ? 36 : 52, 420);
  };
  const columns = isWide() ? series.map(({ label }) => room([label], 46, 76, 130)) : fields.map(ofField);
  return [grid ? room(categories, 24, 84, 170) : 20, ...columns];
}

const sum = (numbers) => numbers.reduce((total, one) => total + one, 0);

function render() {
  if (!state.view || state.tab !== "table") return;
  const [sheet, rows] = [$("sheet"), tableRows()];
  const first = Math.max(Math.floor(sheet.scrollTop / ROW) - 2, 1);
  const last = Math.min(first + Math.ceil(sheet.clientHeight / ROW) + 5, rows.length);
  const chosen = new Set(state.selection.map(String));
  const line = (row) =>
    element(
      "tr",
      { role: "row", "aria-rowindex": row + 1 },
      rows[row].map((cell, column) => cellNode(cell, row, column, chosen)),
    );
  const spacer = (count) => {
    const cell = element("td");
    cell.style.height = `${count * ROW}px`;
    return count > 0 && element("tr.spacer", { "aria-hidden": "true" }, cell);
  };
  const [head, body] = sheet.firstElementChild.children;
  fill(head, line(0));
  fill(
    body,
    spacer(first - 1),
    Array.from({ length: Math.max(last - first, 0) }, (_, i) => line(first + i)),
    spacer(rows.length - last),
  );
  const widths = widthsOf(state.view);
  head.querySelectorAll("th").forEach((cell, i) => (cell.style.width = `${widths[i]}px`));
  sheet.firstElementChild.style.width = `${sum(widths)}px`;
  sheet.classList.toggle("goes-on", sheet.scrollWidth - sheet.clientWidth - sheet.scrollLeft > 2);
  sheet.classList.toggle("dense", state.view.fields.length > 3);
  sheet.setAttribute("aria-rowcount", rows.length);
  sheet.setAttribute("aria-activedescendant", sheet.querySelector(".current")?.id ?? "");
}

/** Bring the current cell into sight, and return its element. */
export function showCell() {
  const sheet = $("sheet");
  const [row, column] = placeOf(state.cell);
  // A series' values come into sight with its name.
  if (row > 0 && state.cell.field === "series" && state.home === "stage") sheet.scrollTop = (row - 1) * ROW;
  else if (row > 0)
    sheet.scrollTop = Math.min(Math.max(sheet.scrollTop, (row + 1) * ROW - sheet.clientHeight), (row - 1) * ROW);
  render();
  const node = $(`cell-${row}-${column}`);
  if (node && column) {
    const [left, right] = [
      node.offsetLeft - node.parentElement.firstChild.offsetWidth,
      node.offsetLeft + node.offsetWidth,
    ];
    sheet.scrollLeft = Math.min(Math.max(sheet.scrollLeft, right - sheet.clientWidth), left);
  }
  return node;
}

function choose(row, column, event) {
  const cell = cellAt(row, column);
  if (!cell) return;
  $("sheet").focus();
  if (isOfMark(cell) && (event.ctrlKey || event.metaKey)) return toggle([cell.series, cell.key]);
  if (isOfMark(cell) && event.shiftKey && state.selection.length) {
    const [from, to] = [placeOf(state.cell)[0], row].sort((a, b) => a - b);
    return select(
      tableRows()
        .slice(from, to + 1)
        .map((cells) => cells[column])
        .filter((one) => one?.mark)
        .map((one) => [one.series, one.key]),
    );
  }
  selectCell(cell);
  if (event.detail > 1) editCell();
}

function press(event) {
  const [, row, column] = event.target.closest("[id^=cell-]")?.id.split("-").map(Number) ?? [];
  if (row === undefined || event.button) return;
  event.preventDefault();
  // An open cell is entered by this. That may sort the rows anew, and the click is for the cell that it was on.
  const cell = cellAt(row, column);
  $("sheet").focus();
  inTurn(() => choose(...placeOf(cell), event));
}

export function startTable() {
  let shown = null;
  Object.assign($("sheet"), { onscroll: render, onmousedown: press });
  // The inspector takes its room after a cell is chosen.
  new ResizeObserver(() => (state.view && state.cell ? showCell() : render())).observe($("sheet"));
  watch("view", () => {
    const shape = state.view && `${state.view.id} ${state.view.fields.includes("q1")}`;
    if (shape && shape !== shown) {
      $("sheet").scrollTo(0, 0);
      // Once for each chart, or as it becomes a box plot, so that the picture does not move under the hand.
      document.querySelector("aside").classList.toggle("wide", sum(widthsOf(state.view)) > 380);
    }
    shown = shape;
  });
  watch("view picture selection tab cell", (changed) =>
    changed.has("cell") && state.cell && state.view ? showCell() : render(),
  );
  let due = null;
  watch("moved", () => (due ??= setTimeout(() => ((due = null), render()), DRAG_REFRESH_MS)));
}
