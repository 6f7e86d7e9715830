// On the picture, besides its marks: what is left over, what is left out, and the gesture that is under way.

import { leftovers } from "./explanation.js";
import { plus } from "./geometry.js";
import { BRUSH } from "./gestures.js";
import { ACCENT, LEFT } from "./looks.js";
import { highlight, line, outlineOf } from "./pen.js";
import { state } from "./state.js";
import { toScreen, viewport } from "./viewport.js";

const VEIL = "#8792a338";

function drawArea(pen, { points, radius, loop }, colour) {
  if (radius) return highlight(pen, [...points, points.at(-1)].map(toScreen), colour, 2 * radius * viewport.scale, 1);
  const corners = (loop ? [...points, points[0]] : outlineOf(points[0], points.at(-1))).map(toScreen);
  line(pen, corners, "#596577", 1, [3, 3]);
  pen.fillStyle = colour;
  pen.fill();
}

export function drawNotes(pen) {
  const { excluded, guides } = state.view;
  for (const area of excluded) drawArea(pen, area, VEIL);
  for (const { points } of guides) highlight(pen, points.map(toScreen), "#596577", 6, 0.14);
  for (const { outline } of leftovers()) {
    const corners = outline.map(toScreen);
    line(pen, [...corners, corners[0]], LEFT, 1.2, [3, 2]);
  }
}

/** The place that was stepped to, and the stroke, box or brush in the hand. */
export function drawGesture(pen) {
  const { place, path, tool, cursor } = state;
  if (place) {
    const [first, last] = place.region.map(toScreen);
    line(pen, outlineOf(plus(first, [-12, -12]), plus(last, [12, 12])), ACCENT, 2);
  }
  if (!path) return;
  const points = [...path.points, ...(cursor ? [cursor] : [])];
  if (tool !== "ignore") highlight(pen, points.map(toScreen), ACCENT, 2 * BRUSH, 0.2);
  else drawArea(pen, { points, radius: path.brushed ? BRUSH / viewport.scale : 0 }, "#1d5bd626");
}
