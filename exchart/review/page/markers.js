// Finding the centre of the marker under the hand.

import { distance, heading, minus, plus } from "./geometry.js";
import { CONTRAST, colourAt, unlike, usual } from "./ink.js";

// The window's reach, in cells that are a pixel of the picture or of the screen, whichever is larger.
const RADIUS = 18;
const SIDE = 2 * RADIUS + 1;
const MIDDLE = RADIUS * SIDE + RADIUS;
const CELLS = Array.from({ length: SIDE * SIDE }, (_, i) => i);
const BESIDE = [-SIDE, -1, 1, SIDE];
const AROUND = [...BESIDE, -SIDE - 1, -SIDE + 1, SIDE - 1, SIDE + 1];

const placeOf = (i) => [(i % SIDE) - RADIUS, Math.floor(i / SIDE) - RADIUS];
const cellAt = ([x, y]) => MIDDLE + Math.round(x) + Math.round(y) * SIDE;
const offCentre = (i) => distance(placeOf(i), [0, 0]);
const onRim = (i) => placeOf(i).some((one) => Math.abs(one) === RADIUS);

const meanOf = (places) => places.reduce((sum, at) => plus(sum, at, 1 / places.length), [0, 0]);

/** The patch of cells that holds `seed`, if it is closed and has one marker's shape. */
function patchAround(seed, belongs, steps) {
  const patch = new Set([seed]);
  for (const i of patch) {
    if (onRim(i)) return null;
    for (const step of steps) if (belongs(i + step)) patch.add(i + step);
  }
  const places = [...patch].map(placeOf);
  const spans = [0, 1].map((axis) => places.map((at) => at[axis])).map((own) => [Math.min(...own), Math.max(...own)]);
  const [width, height] = spans.map(([low, high]) => high - low + 1);
  const [x, y] = spans.map(([low, high]) => (low + high) / 2);
  // Any marker is its own mirror image, one way or the other. Two that overlap at a slant are not.
  const isMirrored = (mirror) => places.map(mirror).filter((at) => patch.has(cellAt(at))).length > 0.85 * patch.size;
  const isOne =
    isMirrored(([across, down]) => [2 * x - across, down]) || isMirrored(([across, down]) => [across, 2 * y - down]);
  return isOne && Math.abs(width - height) <= 1 + 0.15 * Math.min(width, height)
    ? { centre: [x, y], centroid: meanOf(places), radius: Math.max(width, height) / 2 }
    : null;
}

/** Where the ink is thickest, which is the centre of a filled marker that lines run through. */
function thickest(isInk, reach) {
  const paper = CELLS.filter((i) => !isInk(i) && BESIDE.some((step) => isInk(i + step))).map(placeOf);
  const near = CELLS.filter((i) => isInk(i) && offCentre(i) <= reach);
  const depths = near.map((i) => paper.reduce((least, at) => Math.min(least, distance(at, placeOf(i))), RADIUS));
  const deepest = Math.max(...depths);
  const core = near.filter((_, k) => depths[k] > deepest - 0.6).map(placeOf);
  const centre = meanOf(core);
  // A click where the ink is that thick already is on one of two markers that run together.
  if (distance(centre, [0, 0]) > 2 && core.some((at) => distance(at, [0, 0]) <= 1)) return null;
  // A thick line is as deep all along, and markers that run together have a middle of their own.
  const ring = (radius) =>
    Array.from({ length: 32 }, (_, i) => isInk(cellAt(plus(centre, heading((i * Math.PI) / 16), radius))));
  const isAlone = !ring(1.4 * deepest + 1).some((_, i, inks) => [0, 1, 2, 3].every((on) => inks.at(i - on)));
  // A triangle is thickest below its middle.
  const isEven = ring(1.2 * deepest + 0.5).filter((ink, i, inks) => ink !== inks.at(i - 16)).length < 16;
  const isCompact = core.every((at) => distance(at, centre) < deepest * 0.6);
  return deepest > 2.5 && isAlone && isEven && isCompact ? { centre, centroid: centre, radius: deepest + 1 } : null;
}

/** Whether its ink is the same on opposite sides of its centre, which that of two markers on one another is not. */
function isOneColoured({ centre, radius }, colours, isInk) {
  const opposite = (i) => cellAt(minus(plus(centre, centre), placeOf(i)));
  const cells = CELLS.filter((i) => distance(placeOf(i), centre) <= radius && isInk(i) && isInk(opposite(i)));
  return cells.filter((i) => unlike(colours[i], colours[opposite(i)]) > 2.5 * CONTRAST).length <= 0.3 * cells.length;
}

/** A marker that stands alone, the hole of a hollow one, or the body of a filled one: {centre, centroid, radius}. */
export function toMarker(at, reach, scale) {
  const cell = Math.max(1 / scale, 1);
  const origin = at.map((one) => Math.floor(one) + 0.5);
  const colours = CELLS.map((i) => colourAt(plus(origin, placeOf(i), cell)));
  const ground = usual(colours);
  const inks = colours.map((colour) => unlike(colour, ground));
  const merit = (i) => inks[i] * Math.max(1 - offCentre(i) / (reach / cell + 2), 0);
  const seed = inks.reduce((best, _, i) => (merit(i) > merit(best) ? i : best), 0);
  if (!merit(seed) || inks[seed] < 2 * CONTRAST) return null;
  const isInk = (i) => inks[i] > inks[seed] / 2;
  const hole = () => !isInk(MIDDLE) && patchAround(MIDDLE, (i) => !isInk(i), BESIDE);
  const found = hole() || patchAround(seed, isInk, AROUND) || thickest(isInk, reach / cell);
  if (!found || !isOneColoured(found, colours, (i) => inks[i] > 2 * CONTRAST)) return null;
  const [centre, centroid] = [found.centre, found.centroid].map((place) => plus(origin, place, cell));
  return { centre, centroid, radius: found.radius * cell };
}
