// The picture's own colours: where its edges and strokes are, for snapping.

import { minus, plus, square } from "./geometry.js";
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

/** How far the colour is from grey. */
export const chroma = (colour) => Math.max(...colour) - Math.min(...colour);

const tintOn = (colour, ground) => chroma(colour.map((level, channel) => level - ground[channel]));

export function usual(colours) {
  return [0, 1, 2].map(
    (channel) => colours.map((colour) => colour[channel]).sort((a, b) => a - b)[colours.length >> 1],
  );
}

/** The colours on a square grid round `at`, with so many steps to each side. */
export function patchAt(at, reach, steps) {
  const offsets = Array.from({ length: 2 * steps + 1 }, (_, i) => (reach * (i - steps)) / steps);
  return offsets.flatMap((dy) => offsets.map((dx) => colourAt(plus(at, [dx, dy]))));
}

/** The usual colour of the part between these corners. */
export const paperOf = ([first, last]) =>
  usual(patchAt(plus(first, minus(last, first), 0.5), Math.min(...minus(last, first)) / 2, 6));

/** Whether anything is drawn within `reach` of this pixel, on the paper between these corners. */
export function isInked(at, reach, [first, last]) {
  if (!state.picture?.bitmap) return false;
  const paper = paperOf([first, last]);
  return patchAt(at, reach, 7).some((colour) => unlike(colour, paper) > CONTRAST);
}

/** The colours along a line through `at`, each the mean of those at these distances to its side. */
function profile(at, way, length, sides) {
  return Array.from({ length: 2 * Math.ceil(length / STEP) + 1 }, (_, i) => {
    const middle = plus(at, way, (i - Math.ceil(length / STEP)) * STEP);
    const colours = sides.map((side) => colourAt(plus(middle, square(way), side)));
    return [0, 1, 2].map((channel) => colours.reduce((sum, colour) => sum + colour[channel], 0) / colours.length);
  });
}

/** Where the colour changes fastest, as indices with a fraction. A change the other way is another edge. */
function edgesOf(colours, least) {
  const last = colours.length - 1;
  const slopes = colours.map((_, i) =>
    [0, 1, 2].map((channel) => colours[Math.min(i + 1, last)][channel] - colours[Math.max(i - 1, 0)][channel]),
  );
  const runs = [];
  slopes.forEach((slope, i) => {
    const [size, run] = [Math.hypot(...slope), runs.at(-1)];
    if (size < least / 10) return;
    const agreement = i && slope.reduce((sum, one, channel) => sum + one * slopes[i - 1][channel], 0);
    if (run?.to === i - 1 && agreement > 0.7 * size * Math.hypot(...slopes[i - 1]))
      Object.assign(run, { to: i, weight: run.weight + size, moment: run.moment + size * i });
    else runs.push({ from: i, to: i, weight: size, moment: size * i });
  });
  return runs
    .map(({ from, to, weight, moment }) => ({
      index: moment / weight,
      before: colours[Math.max(from - 1, 0)],
      after: colours[Math.min(to + 1, last)],
    }))
    .filter(({ before, after }) => unlike(before, after) >= least);
}

/**
 * The strokes and edges that cross the way within `length` of `at`: {offset, half, strength, colour, tint}. `half` is
 * half a stroke's width, and `tint` the chroma that it adds to its ground. An edge has no `colour`. Two edges that lie
 * further apart than `widest` are no stroke.
 */
export function crossings(at, way, length, { sides = [0], widest = 4, least = CONTRAST } = {}) {
  const colours = profile(at, way, length + widest + 2, sides);
  const [edges, ground] = [edgesOf(colours, least), usual(colours)];
  const offsetOf = (index) => (index - (colours.length - 1) / 2) * STEP;
  const pairs = edges.slice(1).map((last, i) => {
    const [first, middle] = [edges[i], (edges[i].index + last.index) / 2];
    // How far a colour is from being a blend of those on either side.
    const strengthOf = (colour) =>
      (unlike(colour, first.before) + unlike(colour, last.after) - unlike(first.before, last.after)) / 2;
    const between = colours.slice(Math.floor(first.index), Math.ceil(last.index) + 1);
    const colour = between.reduce((best, one) => (strengthOf(one) > strengthOf(best) ? one : best));
    const half = (STEP * (last.index - first.index)) / 2;
    const tint = Math.min(tintOn(colour, first.before), tintOn(colour, last.after));
    return { ends: [first, last], offset: offsetOf(middle), half, strength: strengthOf(colour), colour, tint };
  });
  // The paper between two strokes has two edges too, but they belong to the strokes.
  const inkiest = (one, other) => unlike(other.colour, ground) - unlike(one.colour, ground);
  const [found, free] = [[], new Set(edges)];
  for (const pair of pairs.filter(({ half, strength }) => 2 * half <= widest && strength >= least).sort(inkiest)) {
    if (!pair.ends.every((edge) => free.has(edge))) continue;
    for (const edge of pair.ends) free.delete(edge);
    found.push(pair);
  }
  for (const { index, before, after } of free)
    found.push({ offset: offsetOf(index), half: 0, strength: unlike(before, after), tint: tintOn(after, before) });
  return found.filter(({ offset, half }) => Math.abs(offset) <= Math.max(length, half));
}
