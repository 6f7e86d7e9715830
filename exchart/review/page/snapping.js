// Where a click or a drag lands. One that lies on the data stays there, and one that misses goes to the nearest of it.

import { bearing, distance, dot, heading, minus, plus, square } from "./geometry.js";
import { CONTRAST, chroma, colourAt, crossings, unlike, usual } from "./ink.js";
import { inksOf } from "./looks.js";
import { toMarker } from "./markers.js";
import { state } from "./state.js";
import { chartBounds, viewport } from "./viewport.js";

// How far snapping reaches, in pixels of the screen and at most of the picture.
const [REACH, MOST_REACH] = [7, 20];
// Pixels within which the ink cannot tell a click from the true place, since programs round their lines to the grid.
const EXACT = 1;
// A gridline has less colour than this, and less contrast than a black line of the same width.
const [GREY, FAINT] = [25, 260];
// The pixels to either side at which a bar's end or a cap must be seen, and over which a short tick is looked for.
const [ASIDE, TICK_SIDES] = [2.5, [-6, -3, 0, 3, 6]];
// A steep curve is crossed at a slant.
const WIDEST_CURVE = 12;

const nearest = (things, away) => things.reduce((best, one) => (away(one) < away(best) ? one : best), things[0]);
const nearestCrossing = (found) => nearest(found, ({ offset }) => Math.abs(offset));
// A click on a stroke's very edge is a hit too.
const isHit = ({ offset, half }) => Math.abs(offset) <= Math.max(half + 0.05, EXACT);

/** `kind` is how the thing is drawn, or "tick". `way` is the direction of its value, and `series` its series' index. */
export function snapped(at, way, kind, series) {
  const reach = Math.min(REACH / viewport.scale, MOST_REACH);
  if (state.picture.vertices.length) return toVertex(at, way, kind, reach);
  if (kind === "tick") return plus(at, way, tickNear(at, way, reach)?.offset ?? 0);
  if (["line", "radar", "polar", "scatter"].includes(kind)) return toPoint(at, way, kind, reach, inkOf(series));
  // A cap may touch its marker, or lie under it.
  if (kind === "box" && [-ASIDE, 0, ASIDE].every((side) => isOnInk(plus(at, square(way), side)))) return at;
  return plus(at, way, missedBy(levelsNear(at, way, kind, reach)));
}

/** The way to the nearest. There is none from a hit, nor from between two, as in a hollow marker or a hatch. */
function missedBy(found) {
  const { offset = 0 } = nearestCrossing(found) ?? {};
  const isRival = (one) => one.offset * offset < 0 && Math.abs(one.offset) - one.half < 1.5 * Math.abs(offset);
  return found.some(isHit) || found.some(isRival) ? 0 : offset;
}

/** A vector figure's own points. A straight edge has them only at its ends, so its ink says which are meant. */
function toVertex(at, way, kind, reach) {
  const { vertices } = state.picture;
  const { centre, radius } = state.view.polar ?? {};
  const from = kind === "pie" ? plus(centre, heading(bearing(centre, at)), radius) : at;
  const vertex = nearest(vertices, (one) => distance(one, from));
  if (kind !== "tick" && distance(vertex, from) <= reach) return vertex;
  if (["line", "radar", "polar", "scatter", "area", "pie"].includes(kind)) return at;
  const edge = kind === "tick" ? tickNear(at, way, reach) : nearestCrossing(levelsNear(at, way, kind, reach));
  const offsetOf = (one) => dot(minus(one, at), way);
  const level = nearest(
    vertices.filter((one) => Math.abs(offsetOf(one) - edge?.offset) <= EXACT),
    (one) => distance(one, at),
  );
  return plus(at, way, level ? offsetOf(level) : kind === "tick" ? (edge?.offset ?? 0) : 0);
}

/** Without the echoes that JPEG leaves beside a line. */
function clear(found) {
  const strongest = Math.max(...found.map(({ strength }) => strength));
  return found.filter(({ strength }) => strength > 0.15 * strongest);
}

/** A gridline is as good as its tick. */
function tickNear(at, way, reach) {
  const found = crossings(at, way, reach, { sides: TICK_SIDES, least: CONTRAST / 2.5 });
  return nearestCrossing(clear(found).filter(({ colour }) => colour));
}

/** The ends of bars, edges of boxes and wedges, and caps. They run across the way, which letters and dots do not. */
function levelsNear(at, way, kind, reach) {
  const seen = (side) => dataCrossings(plus(at, square(way), side), way, reach);
  const [middle, left, right] = [0, -ASIDE, ASIDE].map(seen);
  if (kind === "area") return middle;
  const isIn = (others) => (one) => others.some(({ offset }) => Math.abs(offset - one.offset) < EXACT);
  const across = left.filter(isIn(right));
  // A bar may be thin or clicked at its corner, and a whisker may have no cap.
  return across.length ? [...across, ...(kind === "box" ? middle.filter(isHit) : [])] : middle;
}

/** A marker's centre, or else a curve: of the series' own `ink`, if that is known. */
function toPoint(at, way, kind, reach, ink) {
  const curves = dataCrossings(at, way, reach, { widest: WIDEST_CURVE });
  const isOwn = (colour) => !ink || isShadeOf(colour, ink);
  const marker = toMarker(at, reach, viewport.scale);
  // A triangle's value is in the middle of its box for some programs, and at its centroid for others.
  if (marker && [marker.centre, marker.centroid].some((middle) => distance(middle, at) <= EXACT)) return at;
  if (marker && distance(marker.centre, at) <= marker.radius) return marker.centre;
  if (curves.some(isHit) || isOnInk(at)) return at;
  const own = kind === "scatter" ? [] : curves.filter(({ colour }) => colour && isOwn(colour));
  if (marker && (isOwn(colourAt(marker.centre)) || !own.length)) return marker.centre;
  return plus(at, way, missedBy(own));
}

/** Whether the pixel is ink, as in a cluster of markers or on a curve that runs along the way. */
function isOnInk(at) {
  const around = Array.from({ length: 16 }, (_, i) => colourAt(plus(at, heading((i * Math.PI) / 8), MOST_REACH)));
  const [colour, contrast] = [colourAt(at), unlike(colourAt(at), usual(around))];
  return contrast > (chroma(colour) < GREY ? FAINT : 3 * CONTRAST);
}

/** The colour that most of the series' marks lie on, if it is one to tell it by. */
function inkOf(series) {
  const inks = state.view.series[series] ? inksOf(state.view.series[series]) : [];
  const ink = inks.length > 0 && usual(inks);
  return ink && chroma(ink) > GREY && inks.filter((one) => isShadeOf(one, ink)).length > inks.length / 2 ? ink : null;
}

/** Whether it has the ink's hue. A thin line is a blend with the paper. */
function isShadeOf(colour, ink) {
  const [one, other] = [colour, ink].map((own) => own.map((level) => (level - Math.min(...own)) / (chroma(own) || 1)));
  return chroma(colour) > GREY / 2 && unlike(one, other) < 0.35;
}

function dataCrossings(at, way, reach, options) {
  const found = crossings(at, way, reach, options);
  return clear(found.filter((one) => !isGridline(plus(at, way, one.offset), way, one)));
}

/** A grey line that runs on through the chart, or round a radar chart. Data that lies on one is darker than it. */
function isGridline(at, way, { colour, strength, tint }) {
  const { kind } = state.view;
  if (kind === "pie" || strength > FAINT || tint > GREY) return false;
  if (state.view.polar || !colour) return Boolean(state.view.polar);
  const across = square(way);
  const [from, to] = chartBounds().map((corner) => dot(minus(corner, at), across));
  const places = Array.from({ length: 24 }, (_, i) => plus(at, across, from + ((i + 0.5) / 24) * (to - from)));
  const isThere = (place) => crossings(place, way, EXACT, { least: strength / 2 }).some((one) => one.colour);
  // Bars, dashes and the margins hide much of it.
  return places.filter(isThere).length >= places.length / 4;
}
