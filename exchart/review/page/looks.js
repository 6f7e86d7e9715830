// Each series' key and colour. Both are the picture's own, unless its colours do not tell the series apart.

import { element } from "./dom.js";
import { distance, minus, plus, valueAxis, wayOf } from "./geometry.js";
import { isFilled, trackOf } from "./handles.js";
import { chroma, colourAt, patchAt, unlike, usual } from "./ink.js";
import { state } from "./state.js";
import { chartBounds } from "./viewport.js";

export const [INK, ACCENT, DOUBT, FRAME, LEFT] = ["#1b2330", "#1d5bd6", "#b86200", "#7a3fc4", "#d6249f"];
const PALETTE = [
  [0, 110, 255],
  [225, 45, 45],
  [0, 160, 80],
  [150, 60, 220],
  [0, 170, 190],
  [150, 95, 30],
  [130, 145, 0],
  [25, 40, 130],
];
// The width and height of a key on the screen.
const KEY = [24, 17];

const [known, keys] = [new WeakMap(), new WeakMap()];

/** A pixel of the mark's own ink, which for a bar or an area lies short of its end. */
export function insideOf(series, mark, view = state.view) {
  if (!isFilled(series) && series.kind !== "area") return mark.at;
  return plus(mark.at, trackOf(series, mark, view), mark.text.startsWith("-") ? 4 : -4);
}

/** The picture's colours at some of the series' marks. */
export function inksOf(series, view = state.view) {
  if (!state.picture?.bitmap || view.kind === "pie" || view.missing.length) return [];
  const some = series.marks.filter((_, i) => i % Math.ceil(series.marks.length / 25) === 0);
  return some.map((mark) => colourAt(insideOf(series, mark, view)));
}

function coloursOf(view) {
  const inks = view.series.map((series) => inksOf(series, view)).map((own) => (own.length ? usual(own) : null));
  // Grey marks on a grey figure could not be told from its own ink.
  const isOwn = (ink, i) =>
    ink &&
    chroma(ink) > 25 &&
    unlike(ink, [255, 255, 255]) > 70 &&
    inks.every((other, j) => j >= i || !other || unlike(ink, other) > 35);
  // A colour that the picture gives to another series would contradict it.
  const spare = PALETTE.filter((colour) => inks.every((ink) => !ink || chroma(ink) <= 25 || unlike(ink, colour) > 110));
  const next = (i) => (spare.length ? spare : PALETTE)[i % (spare.length || PALETTE.length)];
  return inks.map((ink, i) => `rgb(${isOwn(ink, i) ? ink.map((level) => Math.round(level * 0.8)) : next(i)})`);
}

export function colourOf(series) {
  if (!known.has(state.view)) known.set(state.view, coloursOf(state.view));
  return known.get(state.view)[series];
}

/** A thin ring as a small canvas, which is far quicker to stamp than to draw. It is never taken for a marker. */
export function sprite(colour, radius) {
  const [ratio, size] = [devicePixelRatio, Math.ceil(2 * radius + 5)];
  const canvas = element("canvas", { width: Math.ceil(size * ratio), height: Math.ceil(size * ratio) });
  const pen = canvas.getContext("2d");
  pen.setTransform(ratio, 0, 0, ratio, canvas.width / 2, canvas.height / 2);
  pen.arc(0, 0, radius, 0, 2 * Math.PI);
  Object.assign(pen, { lineWidth: 2.6, strokeStyle: "#ffffff70" }).stroke();
  Object.assign(pen, { lineWidth: radius > 4 ? 1.5 : 1.1, strokeStyle: colour }).stroke();
  return canvas;
}

/** The pixel that shows best how the series is drawn: in its longest bar, or at a mark that stands clear of others. */
function clearest(series, view) {
  const some = (marks, count) => marks.filter((_, i) => i % Math.ceil(marks.length / count) === 0);
  const best = (marks, merit) => marks.reduce((one, other) => (merit(other) > merit(one) ? other : one));
  if (isFilled(series) || series.kind === "area") {
    const mark = best(some(series.marks, 50), ({ text }) => Math.abs(Number(text)) || 0);
    const inwards = (mark.text.startsWith("-") ? 0.6 : -0.6) * KEY[1] * pixelsToKey();
    return mark.base
      ? plus(mark.at, minus(mark.base, mark.at), 0.5)
      : plus(mark.at, trackOf(series, mark) ?? [0, -1], inwards);
  }
  const others = view.series.flatMap((other) =>
    other === series && series.kind === "line" ? [] : some(other.marks, 150),
  );
  const room = (mark) => Math.min(...others.map((other) => (other === mark ? 1e9 : distance(other.at, mark.at))), 1e9);
  return best(some(series.marks, 14), (mark) => (mark.doubt ? 0 : room(mark))).at;
}

const pixelsToKey = ([first, last] = chartBounds()) => distance(first, last) / 850;

/** The index of the series whose clearest mark looks most like the picture at this pixel. */
export function seriesLike(at, isEligible, view = state.view) {
  const lookAt = (pixel) => patchAt(pixel, 0.35 * KEY[1] * pixelsToKey(), 4);
  const unlikeness = (series) => {
    if (!inksOf(series, view).length || series.aside || !isEligible(series)) return Infinity;
    const [own, there] = [clearest(series, view), isFilled(series) ? inside(series) : at].map(lookAt);
    const tint = unlike(usual(inksOf(series, view)), there[there.length >> 1]);
    // A line's shape differs from place to place, and its colour does not.
    return tint + own.reduce((sum, colour, i) => sum + unlike(colour, there[i]), 0) / own.length;
  };
  const inside = (series) => plus(at, wayOf(valueAxis(view, series)), -0.6 * KEY[1] * pixelsToKey());
  const gaps = view.series.map(unlikeness);
  return Math.max(gaps.indexOf(Math.min(...gaps)), 0);
}

/** The series' own key, cut from the picture, over the colour that the page draws it in. */
export function swatch(index) {
  const { view, picture } = state;
  const [series, [width, height]] = [view.series[index], KEY.map((side) => Math.round(side * devicePixelRatio))];
  const canvas = element("canvas.swatch", { width, height });
  canvas.style.borderColor = colourOf(index);
  if (!picture?.bitmap || !series.marks.length || view.missing.length || view.kind === "pie") return canvas;
  if (!keys.has(series)) keys.set(series, clearest(series, view));
  const [[x, y], [across, down]] = [keys.get(series), KEY.map((side) => side * pixelsToKey())];
  const cut = [x - across / 2, y - down / 2, across, down].map((side) => side / picture.shrink);
  Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" }).drawImage(
    picture.bitmap,
    ...cut,
    0,
    0,
    width,
    height,
  );
  return canvas;
}
