// The calibration on the picture: a line through each known value, with a tag to drag it by.

import { distance, dot, minus, partsOf, plus, square, wayOf } from "./geometry.js";
import { axisOf, frameHandles, positionOf, sameHandle } from "./handles.js";
import { FRAME } from "./looks.js";
import { TAG_HEIGHT, line, outlineOf, ring, tag, tagWidth } from "./pen.js";
import { state } from "./state.js";
import { areTagsLeft, chartBounds, toScreen, viewport } from "./viewport.js";

const PREFIXES = { x: "x", y: "y", y2: "y₂", y3: "y₃", colours: "colour", radial: "r" };
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** Returns each handle with the box of its tag, and the ends of its line if it has one. */
export function drawFrame(pen) {
  const { view } = state;
  const strong = state.tab === "axes";
  if (strong && view.polar) {
    const centre = toScreen(view.polar.centre);
    for (const spoke of view.polar.spokes) line(pen, [centre, toScreen(spoke)], FRAME, 1, [5, 4]);
    if (view.kind === "pie") ring(pen, centre, view.polar.radius * viewport.scale, FRAME, 1, [5, 4]);
  }
  if (strong) {
    for (const axis of Object.values(view.axes).flatMap(partsOf)) {
      const across = square(wayOf(axis));
      for (const at of axis.ticks.map(toScreen)) line(pen, [plus(at, across, -5), plus(at, across, 5)], FRAME, 1.2);
    }
  }
  const shown = frameHandles().filter((handle) => strong || (handle.kind === "line" && handle.name !== "colours"));
  return shown.map((handle) => ({ handle, ...drawHandle(pen, handle, strong, sameHandle(handle, state.handle)) }));
}

function drawHandle(pen, handle, strong, chosen) {
  const at = toScreen(positionOf(handle));
  const colours = chosen
    ? { ground: FRAME, ink: "#fff" }
    : { ground: "#f6f0ff", ink: FRAME, border: strong ? FRAME : "#7a3fc460" };
  const axis = handle.kind === "line" && axisOf(handle);
  if (!axis) {
    ring(pen, at, chosen ? 8 : 5.5, FRAME, chosen ? 2.5 : 1.6);
    return { box: [at[0] - 9, at[1] - 9, 18, 18] };
  }
  const text = `${PREFIXES[handle.name]} ${handle.end === "break_at" ? "break" : axis.texts[Number(handle.end === "end")]}`;
  const style = [
    strong || chosen ? FRAME : "#7a3fc480",
    chosen ? 1.5 : 1,
    handle.end === "break_at" ? [1.5, 3] : [5, 4],
  ];
  const across = axis.across?.[Number(handle.end !== "start")] ?? square(wayOf(axis));
  if (handle.name === "radial") {
    const centre = toScreen(axis.start);
    if (strong) ring(pen, centre, distance(centre, at), ...style);
    line(pen, [plus(at, across, -8), plus(at, across, 26)], FRAME, 1.2);
    return { box: tag(pen, plus(at, across, 26 + tagWidth(pen, text) / 2), text, colours) };
  }
  // The tag stands at the panel's far side, clear of the tick labels that it is to be compared with.
  // Of two y axes, each keeps to its own side.
  // A break lies close to two other lines, so its tag is at their other end.
  const isBreak = handle.end === "break_at" && handle.name === "x";
  const outwards = { x: [0, isBreak ? 1 : -1], y: [areTagsLeft() ? -1 : 1, 0] }[handle.name] ?? [1, -1];
  const way = dot(across, outwards) > 0 ? across : minus([0, 0], across);
  const i = Math.abs(way[0]) > Math.abs(way[1]) ? 0 : 1;
  const [half, room] = [[tagWidth(pen, text) / 2, TAG_HEIGHT / 2][i] + 3, [viewport.width, viewport.height][i]];
  const edge = toScreen(chartBounds()[Number(way[i] > 0)])[i] + Math.sign(way[i]) * half;
  const far = plus(at, way, (clamp(edge, half, room - half) - at[i]) / way[i]);
  const ends = [plus(at, way, -7), far];
  line(pen, ends, ...style);
  return { box: tag(pen, far, text, colours), ends };
}

/** The points of an axis that is being set, and the crosshair. */
export function drawAim(pen) {
  const { calibrating, cursor, box } = state;
  const far = viewport.width + viewport.height;
  const ways = { x: [[0, 1]], y: [[1, 0]], y2: [[1, 0]], y3: [[1, 0]] }[calibrating?.name] ?? [
    [1, 0],
    [0, 1],
  ];
  const cross = (at, length, ...style) =>
    ways.forEach((way) => line(pen, [plus(at, way, -length), plus(at, way, length)], ...style));
  calibrating?.pixels.map(toScreen).forEach((at, i) => {
    cross(at, ways.length > 1 ? 10 : far, FRAME, 1.2, [5, 4]);
    ring(pen, at, 4, FRAME, 2);
    if (calibrating.texts[i]) tag(pen, plus(at, [34, -16]), calibrating.texts[i], { ground: FRAME, ink: "#fff" });
  });
  if (cursor && (calibrating || state.tool !== "select"))
    cross(toScreen(cursor), calibrating || state.tool === "add" ? far : 14, calibrating ? FRAME : "#1d5bd6", 1, [3, 3]);
  if (box) line(pen, outlineOf(...box), "#1d5bd6", 1, [4, 3]);
}
