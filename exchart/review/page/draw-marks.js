// The marks on the picture, and their values.

import { drawParts } from "./draw-parts.js";
import {
  bearing,
  distance,
  heading,
  minus,
  plus,
  positionAxis,
  shareBetween,
  square,
  unit,
  valueAxis,
  wayOf,
} from "./geometry.js";
import { isFilled, positionOf, trackOf } from "./handles.js";
import { colourAt, paperOf, unlike } from "./ink.js";
import { ACCENT, DOUBT, INK, colourOf, sprite } from "./looks.js";
import { isListed, isName, isPart, nameOf } from "./parts.js";
import { TAG_HEIGHT, highlight, line, overlap, ring, tag, tagWidth } from "./pen.js";
import { ringBehind } from "./rings.js";
import { allMarks, markAt, same } from "./selection.js";
import { state } from "./state.js";
import { chartBounds, toPicture, toScreen, viewport } from "./viewport.js";

// More labels than this in sight would bury the picture, so then only the selected one is shown.
const MOST_LABELS = 48;
const PLAIN = { ground: "#ffffffe8", ink: INK, border: "#1b233040" };
const DOUBTFUL = { ground: "#fff3d9", ink: "#7a4100", border: DOUBT };
const CHOSEN = { ground: ACCENT, ink: "#fff", border: "#fff" };

const inSight = ([x, y]) => x > -20 && y > -20 && x < viewport.width + 20 && y < viewport.height + 20;

const isLine = ({ kind }) => ["line", "radar", "polar", "area"].includes(kind);

const isNaming = ({ cell } = state) => state.tool !== "add" && isName(cell);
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

/** Screen pixels from one mark of the series to the next, as a rule. */
function spacingOf({ kind, marks }) {
  if (!isLine({ kind })) return (viewport.scale * distance(...chartBounds())) / Math.sqrt(marks.length) / 4;
  const steps = marks.slice(1, 400).map((mark, i) => distance(mark.at, marks[i].at));
  return (steps.sort((a, b) => a - b)[steps.length >> 1] ?? Infinity) * viewport.scale;
}

/** Whether its points lie so close together that it is drawn as a curve, without them. */
export const isCurve = (series) => isLine(series) && series.marks.length > 30;
export const isDenseCurve = (series) => isCurve(series) && spacingOf(series) < 13;

/** Its course, its band and its doubtful stretches. */
function drawCurve(pen, { marks, banded, kind }, colour, isDense) {
  const course = marks.map((mark) => toScreen(mark.at));
  highlight(pen, kind === "radar" ? [...course, course[0]] : course, colour, isDense ? 6 : 4, isDense ? 0.3 : 0.16);
  for (const end of banded ? ["low", "high"] : []) {
    const edge = marks.flatMap(({ parts }) => (parts?.[end] ? [toScreen(parts[end].at)] : []));
    line(pen, edge, colour, 1, [2, 3]);
  }
  for (let first = 0, last; isDense && first < marks.length; first = last + 1) {
    for (last = first; marks[last]?.doubt;) last++;
    if (last > first) highlight(pen, [course[first], ...course.slice(first, last)], "#f5a623", 15, 0.3);
  }
}

/** `wanted` says which of the marks to draw. Without `courses`, no line joins them. */
export function drawMarks(pen, wanted, courses = true) {
  const { view, hidden, hovered } = state;
  const caps = capsOf(view);
  const paper = state.picture?.bitmap ? paperOf(chartBounds()) : [255, 255, 255];
  view.series.forEach((series, index) => {
    const [cap, colour] = [caps[index], colourOf(index)];
    const own = series.marks.filter(
      (mark) => wanted(index, mark.key) && (view.kind === "pie" || mark.parts || inSight(toScreen(mark.at))),
    );
    if (!own.length || (hovered === null ? hidden.includes(index) : hovered !== index)) return;
    const spacing = spacingOf(series);
    const isDense = courses && isDenseCurve(series);
    if (courses && isLine(series)) drawCurve(pen, series, colour, isDense);
    const radius = cap ? 3 : spacing < 16 || series.aside || view.kind === "heatmap" ? 3.5 : 7.5;
    const plain = sprite(colour, radius);
    const stamp = (one, [x, y], size = one.width / devicePixelRatio) =>
      pen.drawImage(one, x - size / 2, y - size / 2, size, size);
    for (const mark of series.banded ? [] : own) drawExtent(pen, index, mark, cap);
    for (const mark of isDense ? [] : own) {
      const at = toScreen(mark.at);
      if (!mark.doubt) stamp(plain, at);
      else if (inSight(at)) {
        ringBehind(pen, at, radius, colour, paper);
        ringBehind(pen, at, radius + 3.5, "#e08a00", paper);
      }
    }
  });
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
    line(pen, [plus(at, across, -cap), plus(at, across, cap)], colourOf(index), 1.3);
    if (mark.base && !view.stacked)
      line(
        pen,
        [-cap, cap].map((side) => plus(toScreen(mark.base), across, side)),
        colourOf(index),
        1.3,
      );
  }
  const axis = mark.parts && view.kind !== "heatmap" && valueAxis(view, view.series[index]);
  if (axis) drawParts(pen, mark, colourOf(index), wayOf(axis), cap);
}

/** A ring on each selected mark. A lone one also gets a guide line. */
export function drawSelection(pen) {
  const { view, selection, handle } = state;
  if (handle?.kind === "mark") {
    const [series, mark] = [view.series[handle.spot[0]], markAt(handle.spot)];
    const at = toScreen(positionOf(handle));
    if (mark.parts?.colour) ring(pen, toScreen(mark.parts.colour.at), 6, ACCENT, 2);
    if (!series.given) drawGuides(pen, series, mark, at);
    return ring(pen, at, 11, ACCENT, 2);
  }
  const chosen = new Set(selection.map(String));
  const marks = allMarks().filter(({ spot }) => chosen.has(String(spot)) || isNamed(spot));
  const isStretch =
    marks.length > 12 && marks.every(({ spot }) => spot[0] === marks[0].spot[0] && isLine(view.series[spot[0]]));
  const places = marks.map(({ mark }) => toScreen(mark.at));
  if (isStretch && spacingOf(view.series[marks[0].spot[0]]) < 13) return highlight(pen, places, ACCENT, 16, 0.16);
  for (const at of places) highlight(pen, [at, at], ACCENT, marks.length > 60 ? 12 : 26, 0.2);
}

function drawGuides(pen, series, mark, at) {
  const { view } = state;
  const far = viewport.width + viewport.height;
  const through = (way) => line(pen, [plus(at, way, -far), plus(at, way, far)], ACCENT, 1, [5, 4]);
  if (!view.polar) {
    for (const axis of [positionAxis(view), valueAxis(view, series)].filter(Boolean)) through(square(wayOf(axis)));
    if (mark.base) line(pen, [toScreen(mark.base), toScreen(mark.at)], ACCENT, 2);
    return;
  }
  const centre = toScreen(mark.apex ?? view.polar.centre);
  if (view.kind === "pie") return line(pen, [toScreen(mark.base ?? mark.at), centre, toScreen(mark.at)], ACCENT, 2);
  line(
    pen,
    [centre, plus(centre, trackOf(series, mark) ?? unit(minus(at, centre)), view.polar.radius * viewport.scale * 1.05)],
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
  // Error bars, boxes and dots are not to be covered, least of all those that were missed.
  return ["low", "samples"].some((field) => view.fields.includes(field))
    ? [...aside, ...inLine]
    : [...inLine, ...stepped, ...aside];
}

/** Whether the picture is of about one colour under a label here. */
function isBare([x, y], width) {
  if (!state.picture?.bitmap) return true;
  const ground = colourAt(toPicture([x, y]));
  for (let dx = -width / 2; dx <= width / 2; dx += 3) {
    if ([-7, -2, 2, 7].some((dy) => unlike(colourAt(toPicture([x + dx, y + dy])), ground) > 150)) return false;
  }
  return true;
}

/** Labels where they hide no other, the selected and doubtful ones first. Returns their boxes and spots. */
export function drawLabels(pen) {
  const { view, handle } = state;
  const isChosen = (spot) =>
    (handle?.kind === "mark" && same(spot, handle.spot)) || (state.cell?.field === "category" && isNamed(spot));
  const isShown = ({ spot, mark }) =>
    !state.hidden.includes(spot[0]) && (view.kind === "pie" || inSight(toScreen(mark.at)));
  let marks = allMarks().filter(isShown);
  // Labels make way while a name is copied from the picture or marks are clicked, and bars of no length need none.
  const few =
    !state.labels || isNaming() || state.tool !== "select" || marks.length > MOST_LABELS / (view.grid ? 1 : 2);
  marks = marks.filter(
    ({ spot, mark }) =>
      isChosen(spot) || (!few && (!isFilled(view.series[spot[0]]) || mark.text !== "0" || mark.doubt)),
  );
  const rank = ({ spot, mark }) => (isChosen(spot) ? 0 : mark.doubt ? 1 : 2);
  const pixels = marks.flatMap(({ mark }) => [mark.at, ...Object.values(mark.parts ?? {}).map(({ at }) => at)]);
  const taken = view.kind === "pie" ? [] : pixels.map((at) => [...minus(toScreen(at), [6, 6]), 12, 12]);
  const labels = [];
  for (const { spot, mark } of marks.sort((one, other) => rank(one) - rank(other))) {
    const part = handle?.kind === "mark" && isChosen(spot) && isPart(handle.end) && mark.parts[handle.end];
    const withX = view.fields.includes("x") && (isChosen(spot) || marks.length <= 10);
    const value = part
      ? `${isListed(handle.end) ? handle.end.split(" ")[0] : nameOf(handle.end, view)} ${short(part.text)}`
      : `${withX ? `${short(mark.x)}, ` : ""}${short(mark.text)}`;
    const text = `${mark.doubt ? "? " : ""}${value}${view.kind === "pie" ? "%" : ""}`;
    const width = tagWidth(pen, text);
    const places = placesFor(view.series[spot[0]], part ? { ...mark, at: part.at, base: null } : mark, width);
    const isFree = ([x, y]) =>
      !taken.some((box) => overlap(box, [x - width / 2, y - TAG_HEIGHT / 2, width, TAG_HEIGHT]));
    // Among scattered points the ink under a label may be one that the table lacks.
    const free = places.filter(isFree);
    const fallback = isChosen(spot) ? (free[0] ?? places[0]) : view.grid && (free[0] ?? (mark.doubt && places[0]));
    const at = free.find((place) => isBare(place, width)) ?? fallback;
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
