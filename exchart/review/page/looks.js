// Each series' shape and colour. The shape tells series apart by itself; the colour is the picture's own if it can be.

import { element } from "./dom.js";
import { plus } from "./geometry.js";
import { isFilled, trackOf } from "./handles.js";
import { chroma, colourAt, unlike, usual } from "./ink.js";
import { state } from "./state.js";

export const [INK, ACCENT, DOUBT, FRAME] = ["#1b2330", "#1d5bd6", "#b86200", "#7a3fc4"];
const PALETTE = ["#005ce6", "#d1495b", "#009150", "#8c32d2", "#009bb4", "#8c551e", "#d73caf", "#788700", "#19286e"];

const polygon = (corners, turn, dent = 1) =>
  Array.from({ length: corners }, (_, i) => {
    const [angle, reach] = [turn + (2 * Math.PI * i) / corners, i % 2 ? dent : 1];
    return [reach * Math.sin(angle), -reach * Math.cos(angle)];
  });
const SHAPES = [
  [polygon(24, 0), 1],
  [polygon(4, Math.PI / 4), 1.25],
  [polygon(3, 0), 1.4],
  [polygon(4, 0), 1.3],
  [polygon(3, Math.PI), 1.4],
  [polygon(10, 0, 0.55), 1.45],
  [polygon(3, Math.PI / 2), 1.4],
  [polygon(8, Math.PI / 4, 0.45), 1.5],
  [polygon(3, -Math.PI / 2), 1.4],
];

const known = new WeakMap();

/** The picture's colours at some of the series' marks. */
export function inksOf(series, view = state.view) {
  if (!state.picture?.bitmap || view.kind === "pie" || view.missing.length) return [];
  const some = series.marks.filter((_, i) => i % Math.ceil(series.marks.length / 25) === 0);
  const inside = (mark) => plus(mark.at, trackOf(series, mark, view), mark.text.startsWith("-") ? 4 : -4);
  return some.map((mark) => colourAt(isFilled(series) || series.kind === "area" ? inside(mark) : mark.at));
}

function coloursOf(view) {
  const inks = view.series.map((series) => inksOf(series, view)).map((own) => (own.length ? usual(own) : null));
  // Grey marks on a grey figure could not be told from its own ink.
  const isOwn = (ink, i) =>
    ink &&
    chroma(ink) > 25 &&
    unlike(ink, [255, 255, 255]) > 70 &&
    inks.every((other, j) => j >= i || !other || unlike(ink, other) > 35);
  return inks.map((ink, i) =>
    isOwn(ink, i) ? `rgb(${ink.map((level) => Math.round(level * 0.75))})` : PALETTE[i % PALETTE.length],
  );
}

export function colourOf(series) {
  if (!known.has(state.view)) known.set(state.view, coloursOf(state.view));
  return known.get(state.view)[series];
}

/** The marker as a small canvas, which is far quicker to stamp than to draw. */
export function sprite(series, radius, filled = false) {
  const [ratio, size] = [devicePixelRatio, Math.ceil(3 * radius + 5)];
  const canvas = element("canvas", { width: Math.ceil(size * ratio), height: Math.ceil(size * ratio) });
  const pen = canvas.getContext("2d");
  const [corners, grown] = SHAPES[series % SHAPES.length];
  pen.setTransform(ratio, 0, 0, ratio, canvas.width / 2, canvas.height / 2);
  for (const [x, y] of corners) pen.lineTo(x * radius * grown, y * radius * grown);
  pen.closePath();
  Object.assign(pen, {
    lineJoin: "round",
    lineWidth: radius > 3 ? 3.4 : 2.6,
    strokeStyle: "#fff",
    fillStyle: colourOf(series),
  });
  pen.stroke();
  // Hollow, so that the picture's own marker can be seen in it.
  if (filled) pen.fill();
  Object.assign(pen, { lineWidth: radius > 3 ? 1.6 : 1.2, strokeStyle: colourOf(series) });
  pen.stroke();
  return canvas;
}

export function swatch(series) {
  const canvas = sprite(series, 4.5, true);
  canvas.className = "swatch";
  return canvas;
}
