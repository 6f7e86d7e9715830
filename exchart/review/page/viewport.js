// Zoom and pan: between the picture's pixels and the screen's.

import { $ } from "./dom.js";
import { state, update } from "./state.js";

// Room around a fitted picture: plain, and for the calibration's tags over it and beside it.
const [MARGIN, OVER, BESIDE] = [8, 24, 58];
const MOST_ZOOM = 40;

export const viewport = { scale: 1, x: 0, y: 0, width: 0, height: 0, fitted: true };

export const toScreen = (at) => [at[0] * viewport.scale + viewport.x, at[1] * viewport.scale + viewport.y];
export const toPicture = (at) => [(at[0] - viewport.x) / viewport.scale, (at[1] - viewport.y) / viewport.scale];

/** Without its picture, a chart reaches a little beyond its marks and axes. */
export function pictureSize() {
  const { view, picture } = state;
  if (view.size) return view.size;
  if (picture?.bitmap) return [picture.bitmap.width * picture.shrink, picture.bitmap.height * picture.shrink];
  const points = [
    ...view.series.flatMap((series) => series.marks.map((mark) => mark.at)),
    ...Object.values(view.axes).flatMap((axis) => [axis.start, axis.end]),
  ];
  return [0, 1].map((i) => 1.08 * points.reduce((most, at) => Math.max(most, at[i]), 300));
}

function set(changes) {
  Object.assign(viewport, changes);
  update({ zoom: state.zoom + 1 });
}

/** The top left and bottom right corners of the chart's panel, or of the picture that it has to itself. */
export const chartBounds = () => state.view.bounds ?? [[0, 0], pictureSize()];

/** Whether the tags of the first y axis stand at the left: away from its labels, or on its own side of several. */
export function areTagsLeft({ axes } = state.view) {
  const [[left], [right]] = chartBounds();
  return Boolean(axes.y2) || axes.y?.start[0] > (left + right) / 2;
}

/** Left, top, right and bottom. */
const margins = ({ axes } = state.view) => [
  areTagsLeft() ? BESIDE : MARGIN,
  OVER,
  axes.y2 || (axes.y && !areTagsLeft()) ? BESIDE : MARGIN,
  MARGIN,
];

function fittingScale([[left, top], [right, bottom]]) {
  const [width, height] = [viewport.width, viewport.height].map((side, i) => side - margins()[i] - margins()[i + 2]);
  return Math.max(Math.min(width / (right - left), height / (bottom - top), 3), 0.01);
}

/** The chart's panel, or with `whole` all of its figure. */
export function fit(whole = false) {
  const { width, height } = $("stage").getBoundingClientRect();
  Object.assign(viewport, { width, height });
  if (!state.view) return;
  const [first, last] = whole ? [[0, 0], pictureSize()] : chartBounds();
  const scale = fittingScale([first, last]);
  const [x, y] = [width, height].map(
    (side, i) => (side + margins()[i] - margins()[i + 2] - (first[i] + last[i]) * scale) / 2,
  );
  set({ scale, x, y, fitted: !whole || !state.view.bounds });
}

export function resize() {
  const { width, height } = $("stage").getBoundingClientRect();
  if (viewport.fitted) fit();
  else set({ width, height });
}

export function zoomBy(factor, about = [viewport.width / 2, viewport.height / 2]) {
  const scale = Math.min(Math.max(viewport.scale * factor, fittingScale([[0, 0], pictureSize()]) / 2), MOST_ZOOM);
  const fixed = toPicture(about);
  set({ scale, x: about[0] - fixed[0] * scale, y: about[1] - fixed[1] * scale, fitted: false });
}

export function panBy([dx, dy]) {
  set({ x: viewport.x + dx, y: viewport.y + dy, fitted: false });
}

/** Bring a region into sight. */
export function show([first, last]) {
  if (Math.max(last[0] - first[0], last[1] - first[1]) * viewport.scale > viewport.height) fit();
  reveal([0, 1].map((i) => (first[i] + last[i]) / 2));
}

export function reveal(at) {
  const [x, y] = toScreen(at);
  const hidden = Math.min(x, y, viewport.width - x, viewport.height - y) < 12;
  if (hidden && !viewport.fitted) panBy([viewport.width / 2 - x, viewport.height / 2 - y]);
}
