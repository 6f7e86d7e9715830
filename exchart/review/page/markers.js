// Finding the centre of the marker under the hand.

import { distance, plus } from "./geometry.js";
import { CONTRAST, colourAt, unlike, usual } from "./ink.js";

// The window's reach, in cells that are a pixel of the picture or of the screen, whichever is larger.
const RADIUS = 18;
const SIDE = 2 * RADIUS + 1;
const MIDDLE = RADIUS * SIDE + RADIUS;
const BESIDE = [-SIDE, -1, 1, SIDE];
const AROUND = [...BESIDE, -SIDE - 1, -SIDE + 1, SIDE - 1, SIDE + 1];

const placeOf = (i) => [(i % SIDE) - RADIUS, Math.floor(i / SIDE) - RADIUS];
const offCentre = (i) => distance(placeOf(i), [0, 0]);
const onRim = (i) => placeOf(i).some((one) => Math.abs(one) === RADIUS);

/** The centre of the patch of cells that holds `seed`, if it is closed and about as wide as high. */
function centreOfPatch(seed, belongs, steps) {
  const patch = new Set([seed]);
  for (const i of patch) {
    if (onRim(i)) return null;
    for (const step of steps) if (belongs(i + step)) patch.add(i + step);
  }
  const spans = [0, 1]
    .map((axis) => [...patch].map((i) => placeOf(i)[axis]))
    .map((own) => [Math.min(...own), Math.max(...own)]);
  const [width, height] = spans.map(([low, high]) => high - low + 1);
  return Math.abs(width - height) <= 1 + 0.25 * Math.min(width, height)
    ? spans.map(([low, high]) => (low + high) / 2)
    : null;
}

/** Where the ink is thickest, which is the centre of a filled marker that lines run through. */
function thickest(isInk, reach) {
  const cells = Array.from({ length: SIDE * SIDE }, (_, i) => i);
  const paper = cells.filter((i) => !isInk(i) && BESIDE.some((step) => isInk(i + step))).map(placeOf);
  const near = cells.filter((i) => isInk(i) && offCentre(i) <= reach);
  const depths = near.map((i) => paper.reduce((least, at) => Math.min(least, distance(at, placeOf(i))), RADIUS));
  const deepest = Math.max(...depths);
  const core = near.filter((_, k) => depths[k] > deepest - 0.6).map(placeOf);
  const centre = core.reduce((sum, at) => plus(sum, at, 1 / core.length), [0, 0]);
  // A thick line is as deep all along.
  return deepest > 2.5 && core.every((at) => distance(at, centre) < deepest * 0.6) ? centre : null;
}

/** A marker that stands alone, the hole of a hollow one, or the body of a filled one; null if there is none. */
export function toMarker(at, reach, scale) {
  const cell = Math.max(1 / scale, 1);
  const origin = at.map((one) => Math.floor(one) + 0.5);
  const colours = Array.from({ length: SIDE * SIDE }, (_, i) => colourAt(plus(origin, placeOf(i), cell)));
  const ground = usual(colours);
  const inks = colours.map((colour) => unlike(colour, ground));
  const merit = (i) => inks[i] * Math.max(1 - offCentre(i) / (reach / cell + 2), 0);
  const seed = inks.reduce((best, _, i) => (merit(i) > merit(best) ? i : best), 0);
  if (!merit(seed) || inks[seed] < 2 * CONTRAST) return null;
  const isInk = (i) => inks[i] > inks[seed] / 2;
  const hole = () => !isInk(MIDDLE) && centreOfPatch(MIDDLE, (i) => !isInk(i), BESIDE);
  const centre = hole() || centreOfPatch(seed, isInk, AROUND) || thickest(isInk, reach / cell);
  return centre && plus(origin, centre, cell);
}
