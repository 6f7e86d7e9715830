// What buttons and keys both do to the open chart.

import { addPoint, startCalibrating } from "./calibrating.js";
import { $, toast } from "./dom.js";
import { editCell } from "./editor.js";
import { edit } from "./edits.js";
import { distance, dot, minus, square, unit, valueAxis, wayOf } from "./geometry.js";
import { prepare } from "./gestures.js";
import { isListed, isOfMark } from "./parts.js";
import { allMarks, doubtful, markAt, select, selectCell, stepDoubts } from "./selection.js";
import { itemOf, visited } from "./session.js";
import { snapped } from "./snapping.js";
import { state, update } from "./state.js";

export const KINDS = [
  { name: "Bars", icon: "bars", kind: "bar" },
  { name: "Horizontal bars", icon: "rows", kind: "bar", horizontal: true },
  { name: "Line by category", icon: "line", kind: "line", categories: true },
  { name: "Line, x and y", icon: "curve", kind: "line" },
  { name: "Scatter", icon: "scatter", kind: "scatter" },
  { name: "Pie", icon: "pie", kind: "pie" },
  { name: "Radar", icon: "radar", kind: "radar" },
  { name: "Dots by category", icon: "dots", kind: "scatter", categories: true, turns: true },
  { name: "Boxes", icon: "boxes", kind: "box", turns: true },
  { name: "Histogram", icon: "bins", kind: "histogram", turns: true },
  { name: "Areas by category", icon: "bands", kind: "area", categories: true },
  { name: "Areas, x and y", icon: "areas", kind: "area" },
];

export async function chooseKind({ kind, horizontal, categories }) {
  update({ calibrating: null });
  const view = await edit("set_kind", { kind, horizontal, categories });
  if (view?.missing.length && view.id === state.view?.id) startCalibrating(view.missing[0]);
}

/** With `parts`, clicks add to the marks that are there. */
export function useTool(tool, parts = false) {
  const { kind, missing } = state.view;
  if (["add", "point"].includes(tool) && !state.pending && (!kind || missing.length)) {
    toast(kind ? "Calibrate the axes first" : "Choose the type of chart first");
    return kind ? startCalibrating(missing[0]) : update({ tab: "axes" });
  }
  update({ tool, parts, calibrating: null, path: null, ...(tool !== "select" && { tab: "table" }) });
  if (tool === "point") prepare();
  $("stage").focus();
}

/** Where a click at this pixel would land. */
export function aimed(at, snap = true, adding = state.tool === "add") {
  const { view, calibrating } = state;
  if (!snap || !state.snap || !state.picture?.bitmap) return at;
  if (calibrating)
    return view.polar || view.kind === "pie" || view.kind === "radar" || calibrating.bar || calibrating.zero
      ? at
      : snapped(at, calibrating.name === "x" ? [1, 0] : [0, 1], "tick");
  if (view.missing.length || !adding || view.kind === "heatmap") return at;
  const outwards = view.polar && unit(minus(at, view.polar.centre));
  const way =
    view.kind === "pie" ? square(outwards) : outwards || wayOf(valueAxis(view, view.series[state.series] ?? {}));
  if (!state.parts) return snapped(at, way, view.series[state.series]?.kind ?? view.kind, state.series);
  if (state.cell?.field === "samples") return snapped(at, way, "scatter");
  // A bin's edges lie across its value's way.
  if (view.kind === "histogram") return snapped(at, square(way), "histogram");
  return snapped(at, way, isPastWhisker(at, way) ? "scatter" : "box");
}

/** There a click is for an outlier, which snaps to a marker's centre and not to its outline. */
function isPastWhisker(at, way) {
  const aside = ({ mark }) => Math.abs(dot(minus(at, mark.at), square(way)));
  const { mark } = allMarks().reduce((best, one) => (aside(one) < aside(best) ? one : best), allMarks()[0]) ?? {};
  const isPast = (end) => end && dot(minus(at, end.at), unit(minus(end.at, mark.at))) > 4;
  return Boolean(mark?.parts?.q1) && (isPast(mark.parts.low) || isPast(mark.parts.high));
}

/** A click with the crosshair: a calibration point, or a new mark. */
export async function place(at) {
  if (state.calibrating) return addPoint(at);
  const { series, cell, selection } = state;
  if (state.parts && cell?.field === "samples") return edit("add_sample", { at, spot: selection[0] });
  const spot = selection.length === 1 ? selection[0] : null;
  if (state.parts) return edit("add_part", { at, spot, series: cell?.field === "series" ? cell.series : null });
  const category = state.view.grid && cell?.field === "value" && !markAt([series, cell.key]) ? cell.key : null;
  const view = await edit("add", { series, at, category });
  if (!view || view.id !== state.view?.id || state.pending) return;
  const nearest = (one, other) => distance(one.at, at) - distance(other.at, at);
  const { key } = view.series[series].marks.toSorted(nearest)[0];
  // The next click is most likely for the next empty cell.
  const empty = view.kind !== "pie" && key + 1 < view.categories.length && !markAt([series, key + 1], view);
  select([[series, empty ? key + 1 : key]]);
}

export function chooseSeries(series) {
  const first = state.view.categories.findIndex((_, key) => !markAt([series, key]));
  select(first < 0 ? [] : [[series, first]]);
  update({ series });
}

async function slowly(words, name, parameters) {
  if (state.busy) return;
  update({ busy: words, calibrating: null, selection: [], cell: null, handle: null, tool: "select" });
  const view = await edit(name, parameters);
  update({ busy: "" });
  if (!view && state.view?.status === "failed" && state.view.missing.length) startCalibrating(state.view.missing[0]);
  if (view?.id !== state.view?.id) return;
  if (view && view.status !== "failed") update({ tab: "table" });
  return view;
}

const told = (view) => view && toast(view.told);

export const trace = () => slowly("Tracing the marks…", "trace").then(told);
export const readWithoutAreas = () => slowly("Reading…", "reread").then(told);

export async function clearMarks() {
  select([]);
  if (!(await edit("clear"))) return;
  useTool("add");
  chooseSeries(0);
}

export const readAgain = () => slowly("Reading…", "read_again");

/** From this chart, or from the last one seen that has a table. */
export async function reuse(
  id = visited.findLast((id) => id !== state.view.id && (itemOf(id)?.state ?? "failed") !== "failed"),
) {
  if (id === undefined) return toast("Open a calibrated chart first, or choose one under Type and axes");
  update({ calibrating: null, tab: "axes" });
  if (await edit("reuse", { chart: id })) toast(`Using the calibration of ${itemOf(id).label}`);
}

// Esc in the name of what was just added takes that back.
const onCancel = () => (select([]), edit("undo"));

export async function addSeries() {
  const view = await edit("add_series");
  if (view?.id !== state.view?.id) return;
  const series = view.series.findLastIndex(({ aside }) => !aside);
  selectCell({ field: "series", series });
  editCell(undefined, { onEnter: () => (useTool("add"), chooseSeries(series)), onCancel });
}

export async function addCategory(index = state.view.categories.length) {
  if ((await edit("add_category", { index }))?.id !== state.view?.id) return;
  selectCell({ field: "category", key: index });
  editCell(undefined, { onCancel });
}

/** The selected marks or part, or the series or category whose name is selected. */
export function remove() {
  const { cell, selection, view, handle } = state;
  // The cell of the outliers or the samples has them all, and its handle is one of them.
  const part = handle?.kind === "mark" && isListed(handle.end) ? handle.end : cell?.field;
  if (selection.length === 1 && isOfMark(cell) && !["value", "x"].includes(part))
    return edit("type_part", { spot: selection[0], part, text: "" });
  if (cell?.field === "series") edit("delete_series", { series: cell.series });
  else if (cell?.field === "category") edit("delete_category", { category: cell.key });
  else if (selection.length) edit("delete", { spots: selection });
  // What moves up into its place is not what was selected.
  if (!selection.length || !view.grid || view.kind === "pie") select([]);
}

export function reassign(series) {
  const { cell, view } = state;
  const spots = state.selection;
  if (cell.field === "series") return edit("merge_series", { series: cell.series, into: series });
  edit("reassign", { spots, series });
  select(view.grid && series < view.series.length ? spots.map(([, key]) => [series, key]) : []);
}

/** The selected values are right, or their measurements are; then on to the next doubtful one. */
export function settle(name) {
  const spots = state.selection.filter((spot) => markAt(spot)?.[name === "confirm" ? "doubt" : "stated"]);
  if (!spots.length) return;
  edit(name, { spots });
  if (doubtful().length > spots.length) stepDoubts(1);
}
