// The marks on the picture, and their values.

import { drawParts } from "./draw-parts.js";
import { bearing, distance, heading, minus, plus, shareBetween, square, unit, valueAxis, wayOf } from "./geometry.js";
import { isFilled, positionOf, trackOf } from "./handles.js";
import { ACCENT, DOUBT, INK, colourOf, sprite } from "./looks.js";
import { isOutlier, isPart, nameOf } from "./parts.js";
import { TAG_HEIGHT, line, overlap, ring, tag, tagWidth } from "./pen.js";
import { allMarks, markAt, same } from "./selection.js";
import { state } from "./state.js";
import { toScreen, viewport } from "./viewport.js";

// More labels than this in sight would bury the picture, so then only the selected one is shown.
const MOST_LABELS = 120;
const PLAIN = { ground: "#ffffffe8", ink: INK, border: "#1b233040" };
const DOUBTFUL = { ground: "#fff3d9", ink: "#7a4100", border: DOUBT };
const CHOSEN = { ground: ACCENT, ink: "#fff", border: "#fff" };

const inSight = ([x, y]) => x > -20 && y > -20 && x < viewport.width + 20 && y < viewport.height + 20;

const isNaming = ({ cell } = state) =>
  state.tool === "select" && (cell?.field === "series" || cell?.field === "category");
/** Whether the mark belongs to the series or category whose name is selected. */
const isNamed = (spot) =>
  isNaming() && (state.cell.field === "series" ? spot[0] === state.cell.series : spot[1] === state.cell.key);

/** For each series, half the length of the stroke on a bar's end: as much as its neighbours leave room for. */
export function capsOf(view) {
  const isCapped = (series) => isFilled(series) || series.kind === "box";
  const places = allMarks(view)
    .filter(({ spot }) => isCapped(view.series[spot[0]]))
    .map(({ mark }) => mark.at[Number(view.horizontal)])
    .sort((a, b) => a - b);
  const gaps = places
    .slice(1)
    .map((place, i) => place - places[i])
    .filter((gap) => gap > 3)
    .sort((a, b) => a - b);
  const cap = Math.min(Math.max((gaps[gaps.length >> 2] ?? 60) * viewport.scale * 0.42, 3), 22);
  return view.series.map((series) => (isCapped(series) ? cap : 0));
}

/** `wanted` says which of the marks to draw. */
export function drawMarks(pen, wanted) {
  const { view } = state;
  const caps = capsOf(view);
  const marks = [];
  view.series.forEach((series, index) => {
    const cap = caps[index];
    const own = series.marks.filter(
      (mark) => wanted(index, mark.key) && (view.kind === "pie" || mark.parts || inSight(toScreen(mark.at))),
    );
    if (!own.length) return;
    const crowded = series.marks.length > 60 * Math.max(viewport.scale, 1) || (cap > 0 && cap < 6);
    const stamp = sprite(index, crowded ? 2.2 : cap ? 3.6 : series.kind === "scatter" ? 6.5 : 5);
    const size = stamp.width / devicePixelRatio;
    for (const mark of own) drawExtent(pen, index, mark, cap);
    for (const [x, y] of own.map((mark) => toScreen(mark.at)))
      pen.drawImage(stamp, x - size / 2, y - size / 2, size, size);
    marks.push(...own.filter((mark) => mark.doubt).map((mark) => [toScreen(mark.at), crowded ? 6 : 12]));
  });
  for (const [at, radius] of marks) ring(pen, at, radius, DOUBT, radius > 6 ? 2.2 : 1.5);
}

/** A bar's end, a segment's length, a wedge's edges, and the mark's parts. */
function drawExtent(pen, index, mark, cap) {
  const { view } = state;
  const at = toScreen(mark.at);
  if (view.kind === "pie") {
    const apex = toScreen(mark.apex ?? view.polar.centre);
    line(pen, [toScreen(mark.base ?? mark.at), apex, at], INK, 1);
  } else if (cap && !mark.parts?.from) {
    const across = square(trackOf(view.series[index], mark) ?? [0, 1]);
    if (mark.base) line(pen, [toScreen(mark.base), at], "#1b233080", 1, [2, 3]);
    line(pen, [plus(at, across, -cap), plus(at, across, cap)], INK, 1.3);
  }
  const axis = mark.parts && valueAxis(view, view.series[index]);
  if (axis) drawParts(pen, mark, colourOf(index), wayOf(axis), cap);
}

/** A ring on each selected mark. A lone one also gets a guide line, and a thread through its series. */
export function drawSelection(pen) {
  const { view, selection, handle } = state;
  if (handle?.kind === "mark") {
    const [series, mark] = [view.series[handle.spot[0]], markAt(handle.spot)];
    const at = toScreen(positionOf(handle));
    if (["line", "radar", "area"].includes(series.kind) && series.marks.length < 400) {
      const path = series.marks.map((one) => toScreen(one.at));
      line(pen, view.polar ? [...path, path[0]] : path, "#1d5bd6b0", 1, [2, 3]);
    }
    drawGuides(pen, series, mark, at);
    return ring(pen, at, 9, ACCENT, 2);
  }
  const chosen = new Set(selection.map(String));
  const marks = allMarks().filter(({ spot }) => chosen.has(String(spot)) || isNamed(spot));
  for (const { mark } of marks) ring(pen, toScreen(mark.at), marks.length > 60 ? 5 : 9, ACCENT, 1.6);
}

function drawGuides(pen, series, mark, at) {
  const { view } = state;
  const far = viewport.width + viewport.height;
  const through = (way) => line(pen, [plus(at, way, -far), plus(at, way, far)], ACCENT, 1, [5, 4]);
  if (!view.polar) {
    for (const axis of Object.values(view.axes)) through(square(unit(minus(axis.end, axis.start))));
    if (mark.base) line(pen, [toScreen(mark.base), toScreen(mark.at)], ACCENT, 2);
    return;
  }
  const centre = toScreen(mark.apex ?? view.polar.centre);
  if (view.kind === "pie") return line(pen, [toScreen(mark.base ?? mark.at), centre, toScreen(mark.at)], ACCENT, 2);
  line(
    pen,
    [centre, plus(centre, trackOf(series, mark), view.polar.radius * viewport.scale * 1.05)],
    ACCENT,
    1,
    [5, 4],
  );
}

/** The places that a mark's label may take, best first. */
function placesFor(series, mark, width) {
  const { view } = state;
  const at = toScreen(mark.at);
  const beside = (way, from = at) => plus(from, [way[0] * (width / 2 + 11), way[1] * (TAG_HEIGHT / 2 + 11)]);
  if (view.kind === "pie") {
    const apex = mark.apex ?? view.polar.centre;
    const way = heading(
      bearing(apex, mark.base ?? mark.at) + Math.PI * shareBetween(apex, mark.base ?? mark.at, mark.at),
    );
    return [0.8, 0.92, 0.66, 0.52, 0.38, 1.08].map((share) => toScreen(plus(apex, way, share * view.polar.radius)));
  }
  let way = isFilled(series) || view.polar ? (trackOf(series, mark) ?? [0, -1]) : [0, -1];
  // A printed value stands beyond its mark, where it should stay in sight.
  if ((isFilled(series) && mark.text.startsWith("-")) !== (mark.source === "printed" || view.stacked))
    way = minus([0, 0], way);
  const back = minus([0, 0], way);
  const short =
    mark.base &&
    distance(toScreen(mark.base), at) < 2 * Math.abs(beside(way)[+!view.horizontal] - at[+!view.horizontal]);
  if (short)
    return [square(way), square(back)].map((side) =>
      beside(side, toScreen(plus(mark.at, minus(mark.base, mark.at), 0.5))),
    );
  const stepped = isFilled(series)
    ? [plus(beside(back), back, TAG_HEIGHT + 1), plus(beside(way), way, TAG_HEIGHT + 1)]
    : [];
  const [inLine, aside] = [
    [way, back],
    [square(way), square(back)],
  ].map((ways) => ways.map((one) => beside(one)));
  // An error bar or a box is not to be covered.
  return mark.parts?.low || mark.parts?.high || mark.parts?.q1
    ? [...aside, ...inLine]
    : [...inLine, ...stepped, ...aside];
}

/** Labels where they hide no other, the selected and doubtful ones first. Returns their boxes and spots. */
export function drawLabels(pen) {
  const { view, handle } = state;
  const isChosen = (spot) =>
    (handle?.kind === "mark" && same(spot, handle.spot)) || (state.cell?.field === "category" && isNamed(spot));
  let marks = allMarks().filter(({ mark }) => view.kind === "pie" || inSight(toScreen(mark.at)));
  // Labels make way while a name is copied from the picture or marks are clicked, and bars of no length need none.
  const few = !state.labels || isNaming() || state.tool === "add" || marks.length > MOST_LABELS / (view.grid ? 1 : 2);
  marks = marks.filter(
    ({ spot, mark }) =>
      isChosen(spot) || (!few && (!isFilled(view.series[spot[0]]) || mark.text !== "0" || mark.doubt)),
  );
  const rank = ({ spot, mark }) => (isChosen(spot) ? 0 : mark.doubt ? 1 : 2);
  const taken = view.kind === "pie" ? [] : marks.map(({ mark }) => [...minus(toScreen(mark.at), [4, 4]), 8, 8]);
  const labels = [];
  for (const { spot, mark } of marks.sort((one, other) => rank(one) - rank(other))) {
    const part = handle?.kind === "mark" && isChosen(spot) && isPart(handle.end) && mark.parts[handle.end];
    const withX = view.fields.includes("x") && (isChosen(spot) || marks.length <= 20);
    const value = part
      ? `${isOutlier(handle.end) ? "outlier" : nameOf(handle.end, view)} ${short(part.text)}`
      : `${withX ? `${short(mark.x)}, ` : ""}${short(mark.text)}`;
    const text = `${mark.doubt ? "? " : ""}${value}${view.kind === "pie" ? "%" : ""}`;
    const width = tagWidth(pen, text);
    const places = placesFor(view.series[spot[0]], part ? { ...mark, at: part.at, base: null } : mark, width);
    const isFree = ([x, y]) =>
      !taken.some((box) => overlap(box, [x - width / 2, y - TAG_HEIGHT / 2, width, TAG_HEIGHT]));
    const at = places.find(isFree) ?? (rank({ spot, mark }) < 2 && places[0]);
    if (!at || !value) continue;
    const box = tag(pen, at, text, isChosen(spot) ? CHOSEN : mark.doubt ? DOUBTFUL : PLAIN);
    taken.push(box);
    labels.push({ box, spot });
  }
  return labels;
}

/** A long number, as an imported one is, to six digits. */
export function short(text) {
  if (text.length <= 9 || !Number.isFinite(Number(text))) return text;
  const number = Number(Number(text).toPrecision(6));
  return Math.abs(number) < 1e-4 || Math.abs(number) >= 1e12 ? number.toExponential() : String(number);
}
