// The picture's own colours: where its edges, strokes and markers are, for snapping.

import { plus, square } from "./geometry.js";
import { state } from "./state.js";

// Colours that are nearer than this in RGB are the same ink.
export const CONTRAST = 28;
const STEP = 0.25;

function pixels() {
  const { picture } = state;
  if (!picture.pixels) {
    const { width, height } = picture.bitmap;
    const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    context.drawImage(picture.bitmap, 0, 0);
    picture.pixels = context.getImageData(0, 0, width, height);
  }
  return picture.pixels;
}

export function colourAt(at) {
  const { data, width, height } = pixels();
  const [x, y] = [width, height].map((size, i) =>
    Math.min(Math.max(at[i] / state.picture.shrink - 0.5, 0), size - 1.001),
  );
  const [i, dx, dy] = [4 * (Math.floor(y) * width + Math.floor(x)), x % 1, y % 1];
  const row = (start) => data[start] * (1 - dx) + data[start + 4] * dx;
  return [0, 1, 2].map((channel) => row(i + channel) * (1 - dy) + row(i + channel + 4 * width) * dy);
}

export const unlike = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1], one[2] - other[2]);

export function usual(colours) {
  return [0, 1, 2].map(
    (channel) => colours.map((colour) => colour[channel]).sort((a, b) => a - b)[colours.length >> 1],
  );
}

/** The colours along a line through `at`, each the mean over `spread` pixels to either side. */
function profile(at, way, length, spread) {
  return Array.from({ length: 2 * Math.ceil(length / STEP) + 1 }, (_, i) => {
    const middle = plus(at, way, (i - Math.ceil(length / STEP)) * STEP);
    const colours = [-1, -0.5, 0, 0.5, 1].map((side) => colourAt(plus(middle, square(way), side * spread)));
    return [0, 1, 2].map((channel) => colours.reduce((sum, colour) => sum + colour[channel], 0) / colours.length);
  });
}

/** The middle of the strongest rise within reach, nearer ones first, as pixels from the profile's centre. */
function crest(strengths, reach, least) {
  const offset = (i) => (i - (strengths.length - 1) / 2) * STEP;
  const merit = (i) => (Math.abs(offset(i)) > reach ? 0 : strengths[i] * (1 - (0.6 * Math.abs(offset(i))) / reach));
  let best = strengths.reduce((best, _, i) => (merit(i) > merit(best) ? i : best), 0);
  if (!merit(best) || strengths[best] < least) return null;
  for (const step of [1, -1]) while (strengths[best + step] > strengths[best]) best += step;
  let [first, last] = [best, best];
  while (strengths[first - 1] > strengths[best] / 2) first--;
  while (strengths[last + 1] > strengths[best] / 2) last++;
  if (!first || last === strengths.length - 1) return null;
  const own = strengths.slice(first, last + 1);
  return own.reduce((sum, strength, i) => sum + strength * offset(first + i), 0) / own.reduce((sum, one) => sum + one);
}

/** The end of a bar or the edge of a wedge; the middle of its outline if it has one. */
export function toEdge(at, way, reach) {
  const colours = profile(at, way, reach + 6, 2);
  const apart = (gap) =>
    colours.map((_, i) => unlike(colours[Math.max(i - gap, 0)], colours[Math.min(i + gap, colours.length - 1)]));
  const edge = crest(apart(3), reach, CONTRAST / 2);
  if (edge === null) return at;
  const near = profile(plus(at, way, edge), way, 4, 2);
  const [before, after] = [near[0], near.at(-1)];
  const outline = crest(
    near.map((colour) => (unlike(colour, before) + unlike(colour, after) - unlike(before, after)) / 2),
    2,
    CONTRAST,
  );
  return plus(at, way, edge + (outline ?? 0));
}

/** The middle of a line, a tick or a gridline that crosses the way. */
export function toStroke(at, way, reach, spread = 0.5) {
  const colours = profile(at, way, 2 * reach + 10, spread);
  const ground = usual(colours);
  const middle = crest(
    colours.map((colour) => unlike(colour, ground)),
    reach,
    CONTRAST / (spread > 1 ? 2.5 : 1),
  );
  return middle === null ? at : plus(at, way, middle);
}
