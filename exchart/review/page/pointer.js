// The mouse, pen or finger on the picture.

import { aimed, place } from "./actions.js";
import { editAxisValue } from "./axes-panel.js";
import { $ } from "./dom.js";
import { capsOf, isDenseCurve } from "./draw-marks.js";
import { editCell } from "./editor.js";
import { showSaved, unsettled } from "./edits.js";
import { leftoverAt } from "./explanation.js";
import { distance, dot, minus, plus, square, unit } from "./geometry.js";
import {
  addLeftover,
  brushed,
  drawsEnds,
  exclude,
  isGesturing,
  isLoop,
  point,
  stroke,
  strokeEnds,
  strokeRun,
} from "./gestures.js";
import { commit, positionOf, preview, steered, trackOf } from "./handles.js";
import { isInked } from "./ink.js";
import { endsOf, isName, isPart, pixelOf } from "./parts.js";
import { isIn } from "./pen.js";
import { addOne, takeAway } from "./quick-clicks.js";
import { allMarks, isPlaced, select, selectHandle, toggle } from "./selection.js";
import { drawn } from "./stage.js";
import { state, update } from "./state.js";
import { inTurn } from "./turns.js";
import { chartBounds, panBy, toPicture, toScreen, viewport, zoomBy } from "./viewport.js";

// Screen pixels: how near a press must be to a handle, and how far it must travel to be a drag.
const NEAR = 9;
const TRAVEL = 3;
// A stroke that stays within so many is a click with an unsteady hand.
const SHORTEST_STROKE = 8;
// Of the chart's width: a mark is hardly ever further than this to the side of where it belongs.
const FARTHEST_MOVE = 0.2;

let press = null;

function screenOf(event) {
  const { left, top } = $("stage").getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

function fromSegment(at, [first, last]) {
  const way = unit(minus(last, first));
  return distance(at, plus(first, way, Math.min(Math.max(dot(minus(at, first), way), 0), distance(first, last))));
}

/** The nearest mark: a bar by all of its end, and a wedge by all of its edge. */
function markNear(at) {
  const { view } = state;
  const caps = capsOf(view);
  const marks = isPlaced() ? allMarks().filter(({ spot }) => !state.hidden.includes(spot[0])) : [];
  const shared = new Set(marks.flatMap(({ mark }) => mark.followers ?? []).map(String));
  // Only the selected mark shows its place on the colour bar.
  const isChosen = (spot) => String(state.handle?.spot) === String(spot);
  let best = { apart: NEAR };
  for (const { spot, mark } of marks) {
    for (const end of endsOf(mark).filter((end) =>
      end === "colour" ? isChosen(spot) : end !== "base" || !shared.has(String(spot)),
    )) {
      const there = toScreen(pixelOf(mark, end));
      const cap = !isPart(end) || end === "q1" || end === "q3" ? caps[spot[0]] : 0;
      const across = cap && square(trackOf(view.series[spot[0]], mark) ?? [0, 1]);
      const span = cap
        ? [plus(there, across, -cap), plus(there, across, cap)]
        : view.kind === "pie" && [toScreen(mark.apex ?? view.polar.centre), there];
      // Of marks in one place the selected one wins, so that the table can reach one that is covered.
      const isOfChosen = state.cell?.field === "series" && state.cell.series === spot[0];
      const chosen = isChosen(spot) ? (state.handle.end === end ? 3 : 2) : isOfChosen ? 2 : 0;
      // A bubble is taken by all of its rim.
      const rim = end === "size" && distance(toScreen(mark.at), there);
      const off = rim
        ? Math.abs(distance(at, toScreen(mark.at)) - rim)
        : span
          ? fromSegment(at, span)
          : distance(at, there);
      const apart = off - chosen + isPart(end) / 2;
      if (apart < best.apart) best = { apart, handle: { kind: "mark", spot, end } };
    }
  }
  return best.handle;
}

function handleAt(at) {
  if (state.calibrating || state.bare || isGesturing() || unsettled()) return null;
  const mark = markNear(at);
  if (state.tool === "add")
    return !state.parts && mark?.spot[0] === state.series && distance(at, toScreen(positionOf(mark))) < 4 ? mark : null;
  const tagged = drawn.frame.find(({ box }) => isIn(at, box));
  const lined = state.tab === "axes" && drawn.frame.find(({ ends }) => ends && fromSegment(at, ends) < 5);
  return (tagged || lined)?.handle ?? mark;
}

function down(event) {
  if (!state.view || event.target.tagName !== "CANVAS" || event.button > 2) return;
  $("stage").focus();
  $("live").setPointerCapture(event.pointerId);
  const at = screenOf(event);
  press = { at, last: at, trail: [toPicture(at)], takes: event.button === 0, shifted: event.shiftKey };
  press.isRun = event.button === 2 && event.shiftKey && state.tool !== "ignore" && !state.calibrating && !state.bare;
}

const isOnInk = (pixel) => isInked(pixel, NEAR / 2 / viewport.scale, chartBounds());
/** Whether the picture takes gestures without a tool for them. */
const isPointable = ({ view, tool, calibrating, picture, bare } = state) =>
  tool === "select" && !calibrating && !bare && picture?.bitmap && view.kind && !view.missing.length;

/** Whether a drag from here is a stroke, and no pan: on a chart that is all in sight, or on a legend or words. */
function drawsFrom(at) {
  const [pixel, [first, last]] = [toPicture(at), chartBounds()];
  const isOnChart = viewport.fitted && isIn(pixel, [...first, ...minus(last, first)]);
  const isAdding = state.tool === "add" && !state.parts && isPointable({ ...state, tool: "select" });
  return isAdding ? isOnChart : isPointable() && (isOnChart || ((viewport.fitted || isName(state.cell)) && isOnInk(pixel)));
}

/** The points of a dense curve are not drawn, so only a selected one is dragged. */
function dragsFrom(at) {
  const handle = handleAt(at);
  const isHidden = handle?.kind === "mark" && isDenseCurve(state.view.series[handle.spot[0]]);
  return isHidden && String(handle.spot) !== String(state.handle?.spot) && drawsFrom(at) ? null : handle;
}

/** Not at the press itself, which may have entered a cell whose answer is still due. */
function grasp() {
  if (press.isRun) return Object.assign(press, { drawing: true });
  const handle = press.takes && dragsFrom(press.at);
  const boxing = !handle && press.shifted && !isGesturing();
  const drawing = press.takes && !handle && !boxing && (isGesturing() || drawsEnds() || drawsFrom(press.at));
  Object.assign(press, { handle, from: handle && positionOf(handle), boxing, drawing });
}

/** Whether a drag that began on a mark has gone so far along the ink that it is a stroke, and no correction. */
function followsInk({ at, trail }) {
  const [along, [first, last]] = [Number(state.view.horizontal), chartBounds()];
  const far = Math.abs(trail.at(-1)[along] - trail[0][along]) > FARTHEST_MOVE * (last[along] - first[along]);
  if (!far || state.view.polar || !drawsFrom(at) || (press.judged ??= trail.length) < trail.length) return false;
  const inked = trail.filter((pixel) => isInked(pixel, NEAR / viewport.scale, chartBounds()));
  return inked.length > 0.7 * trail.length;
}

function move(event) {
  if (!state.view) return;
  const at = screenOf(event);
  if (!press) return event.target.tagName === "CANVAS" && hover(at, event);
  if (!press.moved && distance(at, press.at) < TRAVEL) return;
  if (!press.moved) grasp();
  press.trail.push(toPicture(at));
  if (press.handle?.kind === "mark" && followsInk(press)) {
    Object.assign(press, { handle: null, drawing: true });
    select([]);
    update({ dragging: null });
    showSaved();
  }
  if (press.drawing) return draw();
  const { handle, from } = press;
  if (handle) {
    if (!press.moved) (choose(handle), update({ dragging: handle }));
    const onEdge = state.view.kind === "pie" && handle.kind === "mark";
    const centre = handle.end === "size" && positionOf({ ...handle, end: "at" });
    const onRim = centre && plus(centre, [distance(centre, toPicture(at)), 0]);
    const wish = onRim || (onEdge ? toPicture(at) : plus(from, minus(toPicture(at), toPicture(press.at))));
    preview(handle, steered(handle, from, wish, { snap: state.snap && !event.altKey, free: event.shiftKey }));
  } else if (press.boxing) update({ box: [press.at, at] });
  else panBy(minus(at, press.last));
  Object.assign(press, { last: at, moved: true });
}

/** A stroke, a box, or with Shift the brush. */
function draw() {
  update({ path: { points: [...press.trail], brushed: press.shifted }, cursor: null });
  press.moved = true;
}

function hover(at, event) {
  const aiming = state.calibrating || state.tool !== "select";
  const pixel = toPicture(at);
  const clicks = () =>
    drawn.labels.some(({ box }) => isIn(at, box)) || leftoverAt(pixel) || (isPointable() && isOnInk(pixel));
  $("live").style.cursor = dragsFrom(at) ? "grab" : aiming ? "crosshair" : clicks() ? "pointer" : "";
  if (aiming) update({ cursor: aimed(toPicture(at), !event.altKey) });
}

function choose(handle) {
  if (handle.kind === "mark") return selectHandle(handle);
  select([]);
  update({ handle });
}

function up(event) {
  if (!press) return;
  const { at, last, handle, moved, boxing, trail, isRun } = press;
  const { path, tool } = state;
  press = null;
  update({ dragging: null, box: null, path: null });
  const isStroke = moved && path?.points.some((pixel) => distance(toScreen(pixel), at) > SHORTEST_STROKE);
  if (isStroke && isRun) return inTurn(() => strokeRun(path.points));
  if (isStroke && drawsEnds()) return inTurn(() => strokeEnds(path.points));
  if (isStroke && tool !== "ignore") return inTurn(() => stroke(path.points, event));
  if (isStroke)
    return inTurn(() =>
      exclude(path.brushed ? brushed(path.points) : { points: [path.points[0], path.points.at(-1)] }),
    );
  // A loop may begin so near to a mark that it takes hold of it.
  if (moved && handle?.kind === "mark" && drawsFrom(at) && isLoop(trail)) return (showSaved(), stroke(trail, event));
  if (moved && handle) return commit(handle);
  if (moved && boxing) return select(inBox(at, last));
  const pixel = toPicture(at);
  if ((!moved || path) && event.button !== 1) inTurn(() => (event.button ? rightClick : click)(pixel, event));
}

function rightClick(pixel, event) {
  if (state.calibrating || state.bare) return;
  const handle = !event.shiftKey && markNear(toScreen(pixel));
  return handle ? takeAway(handle) : addOne(pixel, !event.altKey);
}

function click(pixel, event) {
  const at = toScreen(pixel);
  const [handle, leftover] = [handleAt(at), leftoverAt(pixel)];
  if (state.tool === "point") return point(pixel, event.shiftKey);
  if (state.tool === "ignore") return exclude(brushed([pixel]));
  if (!handle && (state.calibrating || state.tool === "add")) return place(aimed(pixel, !event.altKey));
  const spot = handle?.spot ?? drawn.labels.find(({ box }) => isIn(at, box))?.spot;
  // A key that names nothing may be the name of the series that is selected.
  if (leftover && !handle && !spot && !isName(state.cell)) return addLeftover(leftover, pixel);
  if (!handle && !spot && isPointable() && isOnInk(pixel)) return point(pixel, event.shiftKey);
  if (spot && event.shiftKey) return toggle(spot);
  if (handle) choose(handle);
  else select(spot ? [spot] : []);
  if (handle?.kind === "line" && handle.end !== "break_at") editAxisValue(handle);
}

function inBox(one, other) {
  const box = [Math.min(one[0], other[0]), Math.min(one[1], other[1]), ...minus(one, other).map(Math.abs)];
  return allMarks()
    .filter(({ mark }) => isIn(toScreen(mark.at), box))
    .map(({ spot }) => spot);
}

/** Put back what is in the hand. Returns whether there was anything. */
export function cancelDrag() {
  if (!press) return false;
  press = null;
  update({ dragging: null, box: null, path: null });
  showSaved();
  return true;
}

export function startPointer() {
  Object.assign($("stage"), { onpointerdown: down, onpointermove: move, onpointerup: up, onpointercancel: cancelDrag });
  $("stage").onpointerleave = () => update({ cursor: null });
  $("live").oncontextmenu = (event) => event.preventDefault();
  $("live").ondblclick = () => inTurn(() => state.handle?.kind === "mark" && state.tool === "select" && editCell());
  $("live").onwheel = (event) => {
    event.preventDefault();
    const lines = event.deltaMode ? 30 : 1;
    if (state.view) zoomBy(Math.exp(-event.deltaY * lines * (event.ctrlKey ? 0.01 : 0.002)), screenOf(event));
  };
}
