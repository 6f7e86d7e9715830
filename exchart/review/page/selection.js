// Selecting marks, which the picture and the table share.

import { toast } from "./dom.js";
import { stepPlaces } from "./explanation.js";
import { partsOf } from "./geometry.js";
import { endOf, endsOf, fieldOf, isOfMark, pixelOf } from "./parts.js";
import { state, update } from "./state.js";
import { reveal } from "./viewport.js";

export const same = (one, other) => one[0] === other[0] && one[1] === other[1];
export const markAt = ([series, key], view = state.view) => view.series[series]?.marks.find((mark) => mark.key === key);
export const allMarks = (view = state.view) =>
  view.series.flatMap((series, i) => series.marks.map((mark) => ({ spot: [i, mark.key], mark })));
export const doubtful = () => allMarks().filter(({ mark }) => mark.doubt);

/** A model's values on a chart without axes have no place on the picture. */
export const isPlaced = (view = state.view) => !view.missing.length || view.status === "failed";

export function select(spots, field = "value") {
  const spot = spots.at(-1);
  update({ place: null });
  if (!spot) return update({ selection: [], cell: null, handle: null });
  const mark = spots.length === 1 && isPlaced() && markAt(spot);
  const handle = mark ? { kind: "mark", spot, end: endOf(mark, field) } : null;
  update({ selection: spots, cell: { field, series: spot[0], key: spot[1] }, series: spot[0], handle, tab: "table" });
  if (handle) reveal(pixelOf(mark, handle.end));
}

export function selectHandle(handle) {
  select([handle.spot], state.view.fields.includes(fieldOf(handle.end)) ? fieldOf(handle.end) : "value");
  update({ handle });
}

export function selectCell(cell) {
  if (isOfMark(cell)) return select([[cell.series, cell.key]], cell.field);
  update({ selection: [], handle: null, cell, series: cell?.series ?? state.series, tab: "table" });
}

/** The cell of the next series after this one that has no name, or null. */
export function nextUnnamed(after, { series } = state.view) {
  const order = series.map((_, i) => (after + 1 + i) % series.length).slice(0, -1);
  const next = order.find((i) => !series[i].name && !series[i].aside);
  return next === undefined ? null : { field: "series", series: next };
}

export function toggle(spot) {
  const others = state.selection.filter((one) => !same(one, spot));
  select(others.length < state.selection.length ? others : [...others, spot]);
}

export function selectSeries(series = state.series) {
  select(state.view.series[series]?.marks.map((mark) => [series, mark.key]) ?? []);
}

/** After an edit, let go of what no longer exists. */
export function keepSelection() {
  const { view, cell, handle, selection } = state;
  const exists = ([series, key]) =>
    series < view.series.length && key < (view.grid ? view.categories : view.series[series].marks).length;
  const gone =
    cell && (cell.series >= view.series.length || (cell.field === "category" && cell.key >= view.categories.length));
  if (gone || !selection.every(exists)) select([]);
  else if (selection.length === 1) {
    const [spot, mark] = [selection[0], isPlaced() && markAt(selection[0])];
    // The last error bar takes its columns with it.
    const field = view.fields.includes(cell.field) ? cell.field : "value";
    const end = mark && (handle && endsOf(mark).includes(handle.end) ? handle.end : endOf(mark, field));
    update({
      handle: mark ? { kind: "mark", spot, end } : null,
      ...(field !== cell.field && { cell: { ...cell, field } }),
    });
  } else if (
    handle &&
    handle.kind !== "mark" &&
    !(handle.kind === "line" ? partsOf(view.axes[handle.name])[handle.part ?? 0]?.[handle.end] : view.polar)
  )
    select([]);
  update({ series: Math.max(Math.min(state.series, view.series.length - 1), 0) });
}

/** The next of these marks after the selected one, round and round. */
function after(wanted, step) {
  const marks = step > 0 ? allMarks() : allMarks().reverse();
  const here = state.selection.length ? marks.findIndex(({ spot }) => same(spot, state.selection.at(-1))) : -1;
  return [...marks.slice(here + 1), ...marks.slice(0, here + 1)].find(wanted)?.spot;
}

export function stepMarks(step, extend = false) {
  const spot = after(() => true, step);
  if (spot) select(extend ? [...state.selection.filter((one) => !same(one, spot)), spot] : [spot]);
}

/** The stretch of a curve round this point that has its doubt, which is looked at and settled as one. */
function runOf([series, key]) {
  const { kind, marks } = state.view.series[series];
  const here = marks.findIndex((mark) => mark.key === key);
  const isOther = (mark) => mark.doubt !== marks[here].doubt;
  const [before, beyond] = [marks.slice(0, here).findLastIndex(isOther), marks.slice(here).findIndex(isOther)];
  const run = marks.slice(before + 1, beyond < 0 ? undefined : here + beyond);
  return (kind === "line" && !state.view.grid && run.length > 3 ? run : [marks[here]]).map((mark) => [
    series,
    mark.key,
  ]);
}

/** Without doubtful values, it goes to what else needs a look. */
export function stepDoubts(step) {
  const spot = after(({ mark }) => mark.doubt, step);
  if (!spot) return stepPlaces(step) || toast("No value is doubtful");
  select(step > 0 ? runOf(spot) : runOf(spot).reverse());
  reveal(markAt(spot).at);
}
