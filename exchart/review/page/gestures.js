// Pointing at the picture. The page sends the gesture, and the reader on the server says what it means.

import { post } from "./api.js";
import { textOf } from "./cells.js";
import { $, toast } from "./dom.js";
import { editCell } from "./editor.js";
import { edit } from "./edits.js";
import { distance, dot, square } from "./geometry.js";
import { isName, partTool } from "./parts.js";
import { nextUnnamed, select, selectCell } from "./selection.js";
import { state, update } from "./state.js";
import { viewport } from "./viewport.js";

// Screen pixels: by which a click and a stroke may miss, and the radius of the brush.
const [CLICK_REACH, STROKE_REACH] = [7, 12];
export const BRUSH = 10;
const MOST_POINTS = 1000;
// The widest gap of a loop and the least area in it, as shares of its length and of the square on that.
const [LOOP_GAP, LOOP_AREA] = [0.35, 0.03];

export const isGesturing = ({ tool } = state) => tool === "point" || tool === "ignore";

/** So that the first gesture need not wait for the reader to look at the picture. */
export const prepare = () => state.picture?.bitmap && post(`charts/${state.view.id}/sight`, {}).catch(console.warn);

// Without a tool, a click or a drag may not have been meant as a gesture, so finding nothing is no fault.
const onRefusal = (cause) => toast(cause, isGesturing());

async function send(name, parameters) {
  const { cell } = state;
  const view = await edit(name, parameters, { onRefusal });
  // A name that could not be pointed at is typed next, and its letters must not be taken for commands.
  if (!view && isName(state.cell) && !textOf(state.cell)) $("sheet").focus();
  if (!view || view.id !== state.view?.id) return null;
  toast(view.told);
  if (view.pointed === null) return view.named && isName(cell) && offer(nextToName(cell));
  // One that has its name from its key does not take that of the next key.
  selectCell({ field: "series", series: view.pointed, keyed: view.named });
  // Among several, a series needs a name: typed now, or pointed at in the picture.
  if (!view.series[view.pointed].name && view.series.length > 1) editCell("", { onEnter: () => $("stage").focus() });
}

function offer(cell) {
  selectCell(cell && { ...cell, offered: true });
  if (cell && !textOf(cell)) $("sheet").focus();
}

/** A series that was just started or cleared waits for its marks. */
function intoOf(adding, { view, series, tool, cell } = state) {
  const own = view.series[series];
  const isWaiting = !own?.marks.length && (tool === "add" || cell?.field === "series");
  return own?.aside === false && (adding || isWaiting) ? series : null;
}

/** Whose name a text in the picture would be. */
function toName({ cell } = state) {
  if (cell?.field === "category") return { category: cell.key };
  return cell?.field === "series" && !cell.keyed ? { series: cell.series } : {};
}

/** The next text is most likely that of the next series without a name, or of the next category. */
function nextToName(cell) {
  if (cell.field === "series") return nextUnnamed(cell.series);
  return cell.key + 1 < state.view.categories.length ? { ...cell, key: cell.key + 1 } : null;
}

/** All that looks like what is there; with `adding`, for the selected series. A text is a name. */
export const point = (at, adding = false, whose = toName()) =>
  send("point", {
    at,
    reach: CLICK_REACH / viewport.scale,
    into: intoOf(adding),
    offered: Boolean(state.cell?.offered),
    ...whose,
  });

const thinned = (points) => points.filter((_, i) => i % Math.ceil(points.length / MOST_POINTS) === 0);

/** Whether it comes back to its start, round something. */
export function isLoop(points) {
  const size = Math.max(...points.map((at) => distance(at, points[0])));
  if (size * viewport.scale < 2 * CLICK_REACH) return false;
  const area = points.reduce((sum, at, i) => sum + dot(square(at), points.at(i - 1)) / 2, 0);
  const gap = Math.min(...points.slice(points.length * 0.7).map((at) => distance(at, points[0])));
  return gap < LOOP_GAP * size && Math.abs(area) > LOOP_AREA * size ** 2;
}

/** Along a curve or some words, or round what is not data. */
export function stroke(points, { shiftKey, altKey } = {}) {
  // The Point tool is the way to trace a curve that is itself closed.
  if (state.tool === "select" && isLoop(points)) return exclude({ points: thinned(points), loop: true });
  const reach = STROKE_REACH / viewport.scale;
  return send("stroke", { points: thinned(points), reach, into: intoOf(shiftKey), markers: !altKey, ...toName() });
}

/** Markers for the series whose name is selected, or else for the one that the stroke starts at. */
export async function strokeRun(points, { cell } = state) {
  const series = cell?.field === "series" ? cell.series : null;
  const parameters = { points: thinned(points), reach: STROKE_REACH / viewport.scale, series };
  const view = await edit("run", parameters, { onRefusal: (cause) => toast(cause, true) });
  if (view && view.id === state.view?.id) toast(view.told);
}

/** Whether a drag is a stroke through the ends of error bars. */
export const drawsEnds = ({ view, tool, parts, cell, calibrating, picture } = state) =>
  tool === "add" && parts && !calibrating && picture?.bitmap && cell?.field !== "samples" && partTool(view)?.draws;

/** They are for the series whose name or mark is selected, if there is one. */
export async function strokeEnds(points, { cell, selection } = state) {
  const series = cell?.field === "series" ? cell.series : (selection[0]?.[0] ?? null);
  const parameters = { points: thinned(points), reach: STROKE_REACH / viewport.scale, series };
  const view = await edit("ends", parameters, { onRefusal: (cause) => toast(cause, true) });
  if (view && view.id === state.view?.id) toast(view.told);
}

export const brushed = (points) => ({ points: thinned(points), radius: BRUSH / viewport.scale });

export function exclude(area) {
  selectCell(null);
  return send("exclude", { area });
}

/** A long one, as of a curve, is taken where it was clicked. */
export function addLeftover({ at, outline, name }, clicked = at) {
  const isLong = !name && outline.some((corner) => distance(corner, at) * viewport.scale > 3 * CLICK_REACH);
  select([]);
  return send("point", { at: isLong ? clicked : at, reach: CLICK_REACH / viewport.scale, only_new: true });
}

/** Space at the crosshair. With Shift it lays a point of a stroke, and a box takes two corners. */
export function gestureByKey(at, { shiftKey, altKey }) {
  const { tool, path } = state;
  if (tool === "ignore" ? !path : shiftKey) return update({ path: { points: [...(path?.points ?? []), at] } });
  update({ path: null });
  if (tool === "ignore") return exclude({ points: [path.points[0], at] });
  if (tool === "add") return strokeEnds([...path.points, at]);
  return path ? stroke([...path.points, at], { altKey }) : point(at, altKey);
}
