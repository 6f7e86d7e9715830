// What can be dragged or nudged: a mark's end, start or parts, a calibration line, a break, a centre, a spoke.

import { edit } from "./edits.js";
import {
  axisOfPart,
  bearing,
  distance,
  dot,
  heading,
  minus,
  partsOf,
  plus,
  remeasure,
  shareBetween,
  square,
  unit,
  valueAxis,
  wayOf,
} from "./geometry.js";
import { isListed, isPart, isSample, pixelOf } from "./parts.js";
import { allMarks, markAt } from "./selection.js";
import { snapped } from "./snapping.js";
import { state, update } from "./state.js";

export const sameHandle = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** `part` counts the breaks before the line. */
export const lineHandle = (name, end, part = 0) => ({ kind: "line", name, end, ...(part && { part }) });
export const axisOf = ({ name, part = 0 }, view = state.view) => partsOf(view.axes[name])[part];

export function frameHandles({ axes, polar } = state.view) {
  const endsOf = (name, axis) => (name === "radial" ? ["end"] : ["start", "end", ...(axis.beyond ? ["break_at"] : [])]);
  const lines = Object.keys(axes).flatMap((name) =>
    partsOf(axes[name]).flatMap((axis, part) => endsOf(name, axis).map((end) => lineHandle(name, end, part))),
  );
  return [
    ...lines,
    ...(polar ? [{ kind: "centre" }, ...polar.spokes.map((_, category) => ({ kind: "spoke", category }))] : []),
  ];
}

export function positionOf(handle, view = state.view) {
  if (handle.kind === "mark") return pixelOf(markAt(handle.spot), handle.end);
  if (handle.kind === "line") return axisOf(handle, view)[handle.end];
  return handle.kind === "centre" ? view.polar.centre : view.polar.spokes[handle.category];
}

/** The direction in which a mark's value grows; null for a point that is free to move. */
export function trackOf(series, mark, view = state.view) {
  if (view.kind === "pie") return square(unit(minus(mark.at, mark.apex ?? view.polar.centre)));
  if (view.kind === "polar" || view.kind === "heatmap") return null;
  if (view.polar) return unit(minus(view.polar.spokes[mark.key] ?? mark.at, view.polar.centre));
  const axis = valueAxis(view, series);
  return (view.grid || ["histogram", "area"].includes(series.kind)) && axis ? wayOf(axis) : null;
}

/** The same for any handle. */
export function wayFor(handle, view = state.view) {
  if (handle.kind !== "mark") return handle.kind === "line" ? wayOf(axisOf(handle)) : null;
  const series = view.series[handle.spot[0]];
  if (!isPart(handle.end)) return trackOf(series, markAt(handle.spot));
  return handle.end === "size" ? [1, 0] : wayOf(axisOfPart(view, series, handle.end));
}

/** Whether the series' marks are the ends of filled shapes. */
export const isFilled = (series) => ["bar", "histogram"].includes(series.kind);

/** Where the handle goes when it is taken to `wish`. `free` lets it leave its line. */
export function steered(handle, from, wish, { snap = false, free = false }) {
  const { view } = state;
  const along = (origin, way, to) => plus(origin, way, dot(minus(to, origin), way));
  snap &&= Boolean(state.picture?.bitmap);
  if (handle.kind === "centre") return wish;
  if (handle.kind === "spoke") return plus(view.polar.centre, unit(minus(wish, view.polar.centre)), view.polar.radius);
  const way = wayFor(handle);
  if (handle.kind === "line") {
    const at = free ? wish : along(from, way, wish);
    return snap ? snapped(at, way, "tick") : at;
  }
  const mark = markAt(handle.spot);
  if (view.kind === "pie") return onRim(handle, mark, from, wish, snap);
  const series = view.series[handle.spot[0]];
  if (isSample(handle.end)) return snap ? snapped(wish, way, "scatter") : wish;
  if (handle.end === "colour") return along(from, way, wish);
  if (series.given) return wish;
  if (isPart(handle.end)) {
    const at = along(from, way, wish);
    const like = isListed(handle.end) ? "scatter" : ["size", "from", "to"].includes(handle.end) ? "bar" : "box";
    return along(from, way, snap ? snapped(at, way, like) : at);
  }
  const kept = (at) => (view.polar && way ? onSpoke(way, at) : way && !free ? along(from, way, at) : at);
  return kept(snap ? snapped(kept(wish), way ?? [0, 1], series.kind, handle.spot[0]) : wish);
}

function onSpoke(way, at) {
  const { centre } = state.view.polar;
  return plus(centre, way, Math.max(dot(minus(at, centre), way), 0));
}

/** An edge is judged where the hand is, and stops before it would pass its neighbours. */
function onRim(handle, mark, from, wish, snap) {
  const { centre, radius } = state.view.polar;
  const apex = mark.apex ?? centre;
  const inside = plus(apex, unit(minus(wish, apex)), 0.85 * radius);
  const edge = snap ? snapped(inside, square(unit(minus(wish, apex))), "pie") : wish;
  const at = plus(apex, heading(bearing(apex, edge)), radius);
  const next = handle.end === "at" && mark.followers.length && markAt(mark.followers[0]);
  return next && shareBetween(apex, mark.base, at) >= shareBetween(apex, mark.base, next.at) ? mark.at : at;
}

/** The marks that move with a handle. */
export function carried(handle) {
  if (handle?.kind === "mark")
    return [handle.spot, ...(handle.end === "at" ? (markAt(handle.spot).followers ?? []) : [])];
  return handle?.kind === "spoke"
    ? allMarks()
        .map(({ spot }) => spot)
        .filter((spot) => spot[1] === handle.category)
    : [];
}

/** They stay in line with their mark, and keep their values. */
function carryParts(series, mark, shift, view = state.view) {
  for (const [name, part] of Object.entries(mark.parts ?? {})) {
    if (isSample(name) || name === "colour") continue;
    const way = name === "size" ? [0, 0] : wayOf(axisOfPart(view, series, name));
    part.at = plus(plus(part.at, shift), way, -dot(shift, way));
  }
}

/** Show the handle at a new place, with the values that follow from it. */
export function preview(handle, to) {
  const { view } = state;
  const spots = carried(handle);
  if (handle.kind === "mark" && isPart(handle.end)) {
    markAt(handle.spot).parts[handle.end].at = to;
    if (view.kind === "heatmap") markAt(handle.spot).stated = false;
  } else if (handle.kind === "mark") {
    const mark = markAt(handle.spot);
    const shift = minus(to, mark[handle.end]);
    if (handle.end === "at") carryParts(view.series[handle.spot[0]], mark, shift);
    const measuredAgain = !view.series[handle.spot[0]].given && { stated: false, doubt: "", source: "corrected" };
    Object.assign(mark, { [handle.end]: to, xStated: false }, measuredAgain);
    for (const next of spots.slice(1).map((spot) => markAt(spot))) next.base = plus(next.base, shift);
  } else if (handle.kind === "line") {
    Object.assign(axisOf(handle), { [handle.end]: to, ticks: [] });
  } else if (handle.kind === "centre") {
    view.polar.centre = to;
    if (view.axes.radial) view.axes.radial.start = to;
  } else {
    const { centre, spokes } = view.polar;
    spokes[handle.category] = to;
    for (const mark of spots.map((spot) => markAt(spot)))
      mark.at = plus(centre, unit(minus(to, centre)), distance(mark.at, centre));
  }
  const changed = handle.kind === "mark" ? spots.map((spot) => ({ spot, mark: markAt(spot) })) : allMarks();
  for (const { spot, mark } of changed) remeasure(view, view.series[spot[0]], mark);
  update({ moved: state.moved + 1 });
}

export function commit(handle) {
  const [to, merge] = [positionOf(handle), JSON.stringify(handle)];
  if (handle.kind === "mark" && isPart(handle.end))
    return edit("move_part", { spot: handle.spot, part: handle.end, to }, { merge });
  if (handle.kind === "mark") return edit("move", { spot: handle.spot, handle: handle.end, to }, { merge });
  if (handle.kind === "line")
    return edit("move_line", { name: handle.name, end: handle.end, part: handle.part, to }, { merge });
  if (handle.kind === "centre") return edit("move_centre", { to }, { merge });
  return edit("move_spoke", { category: handle.category, to }, { merge });
}

/** An arrow key. On a spoke or a rim, up and right make the value larger. */
export function nudge(handle, arrow, pixels) {
  const { view } = state;
  const from = positionOf(handle);
  const polarWay = handle.kind === "mark" && view.polar && trackOf(view.series[handle.spot[0]], markAt(handle.spot));
  const way = polarWay || (handle.name === "radial" && wayOf(view.axes.radial));
  const wish = way ? plus(from, way, (arrow[0] - arrow[1]) * pixels) : plus(from, arrow, pixels);
  const to = steered(handle, from, wish, { free: handle.kind === "mark" });
  if (distance(from, to) < pixels / 20) return;
  preview(handle, to);
  commit(handle);
}
