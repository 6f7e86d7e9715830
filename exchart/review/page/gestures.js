// Pointing at the picture. The page sends the gesture, and the reader on the server says what it means.

import { post } from "./api.js";
import { $, toast } from "./dom.js";
import { editCell } from "./editor.js";
import { edit } from "./edits.js";
import { distance } from "./geometry.js";
import { selectCell } from "./selection.js";
import { state, update } from "./state.js";
import { viewport } from "./viewport.js";

// Screen pixels: by which a click and a stroke may miss, and the radius of the brush.
const [CLICK_REACH, STROKE_REACH] = [7, 12];
export const BRUSH = 10;
const MOST_POINTS = 1000;

export const isGesturing = ({ tool } = state) => tool === "point" || tool === "ignore";

/** So that the first gesture need not wait for the reader to look at the picture. */
export const prepare = () => state.picture?.bitmap && post(`charts/${state.view.id}/sight`, {}).catch(console.warn);

async function send(name, parameters) {
  const view = await edit(name, parameters);
  if (!view || view.id !== state.view?.id) return null;
  toast(view.told);
  if (view.pointed === null) return view;
  selectCell({ field: "series", series: view.pointed });
  // Among several, a series needs a name: typed now, or pointed at in the picture.
  if (!view.series[view.pointed].name && view.series.length > 1) editCell("", { onEnter: () => $("stage").focus() });
  return view;
}

const intoOf = (adding, { view, series } = state) => (adding && view.series[series]?.aside === false ? series : null);

/** All that looks like what is there; with `adding`, for the selected series. A text names what is selected. */
export async function point(at, adding = false) {
  const { cell } = state;
  const named = { series: cell?.field === "series" ? cell.series : null };
  if (cell?.field === "category") named.category = cell.key;
  const view = await send("point", { at, reach: CLICK_REACH / viewport.scale, into: intoOf(adding), ...named });
  // The next text is most likely the next category's.
  if (view?.pointed === null && named.category + 1 < view.categories.length) selectCell({ ...cell, key: cell.key + 1 });
}

const thinned = (points) => points.filter((_, i) => i % Math.ceil(points.length / MOST_POINTS) === 0);

export function stroke(points, { shiftKey, altKey } = {}) {
  const reach = STROKE_REACH / viewport.scale;
  return send("stroke", { points: thinned(points), reach, into: intoOf(shiftKey), markers: !altKey });
}

export function exclude(points, brushed) {
  selectCell(null);
  const area = brushed ? { points: thinned(points), radius: BRUSH / viewport.scale } : { points };
  return send("exclude", { area });
}

/** A long one, as of a curve, is taken where it was clicked. */
export function addLeftover({ at, outline, name }, clicked = at) {
  const isLong = !name && outline.some((corner) => distance(corner, at) * viewport.scale > 3 * CLICK_REACH);
  update({ place: null });
  return send("point", { at: isLong ? clicked : at, reach: CLICK_REACH / viewport.scale, only_new: true });
}

/** Space at the crosshair. With Shift it lays a point of a stroke, and a box takes two corners. */
export function gestureByKey(at, { shiftKey, altKey }) {
  const { tool, path } = state;
  if (tool === "point" ? shiftKey : !path) return update({ path: { points: [...(path?.points ?? []), at] } });
  update({ path: null });
  if (tool === "ignore") return exclude([path.points[0], at], false);
  return path ? stroke([...path.points, at], { altKey }) : point(at, altKey);
}
