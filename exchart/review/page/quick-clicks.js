// The right mouse button, which takes away what is under it, and else adds a mark there.

import { aimed, remove } from "./actions.js";
import { toast } from "./dom.js";
import { isCurve, isDenseCurve } from "./draw-marks.js";
import { edit } from "./edits.js";
import { minus } from "./geometry.js";
import { seriesLike } from "./looks.js";
import { allMarks, select, selectHandle } from "./selection.js";
import { state, update } from "./state.js";

/** A mark or one of its ends. A curve whose points are not drawn goes whole. */
export async function takeAway(handle) {
  const [series] = handle.spot;
  const own = state.view.series[series];
  if (isDenseCurve(own) && handle.end === "at") return deleteSeries(series);
  const { cell } = state;
  selectHandle(handle);
  remove();
  toast("");
  select([]);
  // Taking one end off a series that is being named does not end the naming.
  if (cell?.field === "series") update({ cell, series: cell.series });
}

export async function deleteSeries(series) {
  const { label } = state.view.series[series];
  select([]);
  if (await edit("delete_series", { series })) toast(`Deleted “${label}”. Ctrl+Z brings it back`);
}

/** The mark that a dot at this pixel would be a sample of, in a chart that has samples. */
function summing(pixel, { view } = state) {
  const aside = ({ mark }) => Math.abs(minus(mark.at, pixel)[Number(view.horizontal)]);
  const [nearest] = allMarks().sort((one, other) => aside(one) - aside(other));
  const isComplete = view.series.every(({ marks }) => marks.length === view.categories.length);
  return view.fields.includes("samples") && isComplete && nearest.spot;
}

/** Beside series of markers, a single mark is not meant for a curve. */
const takesMarks = (series) => !isCurve(series) || state.view.series.every(isCurve);

/** To the series whose name is selected, or else to the one that it looks like. */
export async function addOne(pixel, snap) {
  const { cell, view, picture, parts } = state;
  if (summing(pixel)) return edit("add_sample", { at: pixel, spot: summing(pixel) });
  const byLook = cell?.field !== "series" && picture?.bitmap && view.kind !== "pie";
  update({ series: byLook ? seriesLike(pixel, takesMarks) : state.series, parts: false });
  // It snaps as a mark does, and then the tool for error bars goes on.
  const [{ series }, at] = [state, aimed(pixel, snap, true)];
  update({ parts });
  const after = await edit("add", { series, at });
  if (after?.series.length > 1) toast(`Added a mark to “${after.series[series].label}”`);
}
