// Values while a handle is in the hand. The server's replace them when it is let go, and a test holds the two together.

import { isAlongX } from "./parts.js";

export const plus = (a, b, times = 1) => [a[0] + b[0] * times, a[1] + b[1] * times];
export const minus = (a, b) => plus(a, b, -1);
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1];
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const unit = (a) => (a[0] || a[1] ? plus([0, 0], a, 1 / Math.hypot(...a)) : [0, -1]);
export const square = (a) => [-a[1], a[0]];
export const bearing = (centre, at) => Math.atan2(at[1] - centre[1], at[0] - centre[0]);
export const heading = (angle) => [Math.cos(angle), Math.sin(angle)];
export const wayOf = (axis) => unit(minus(axis.end, axis.start));

/** The share of a turn, clockwise, from one edge to the other. One edge twice is a whole turn. */
export function shareBetween(apex, first, last) {
  const turn = (bearing(apex, last) - bearing(apex, first)) / (2 * Math.PI);
  return turn - Math.floor(turn) || 1;
}

export function valueAxis(view, series) {
  const upright = series.third ? "y3" : series.second ? "y2" : "y";
  return view.axes[view.polar ? "radial" : view.kind === "heatmap" ? "colours" : view.horizontal ? "x" : upright];
}

/** The one along which this part of a mark is read. */
export const axisOfPart = (view, series, name) =>
  name === "colour" ? view.axes.colours : isAlongX(name) ? positionAxis(view) : valueAxis(view, series);

export const positionAxis = (view) => view.axes[view.horizontal ? "y" : "x"];

/** A broken axis has a part for each stretch between its breaks. */
export const partsOf = (axis) => (axis ? [axis, ...partsOf(axis.beyond)] : []);

/** In a photograph taken from the side, an axis is measured on the flat sheet. */
function flat({ view }, at) {
  const [x, y, depth] = view?.map(([across, down, shift]) => across * at[0] + down * at[1] + shift) ?? [...at, 1];
  return [x / depth, y / depth];
}

function shareAt(axis, pixel) {
  const [start, end, at] = [axis.start, axis.end, pixel].map((one) => flat(axis, one));
  return dot(minus(at, start), unit(minus(end, start))) / distance(start, end);
}

/** A rare scale comes as its values at even shares. */
function onCurve(curve, share) {
  const next = curve.findIndex(([own]) => own > share);
  const [first, last] = curve.slice(next < 0 ? -2 : Math.max(next - 1, 0));
  return first[1] + ((share - first[0]) / (last[0] - first[0])) * (last[1] - first[1]);
}

function partAt(axis, at) {
  const share = shareAt(axis, at);
  if (!axis.beyond || share <= shareAt(axis, axis.break_at)) return [axis, share];
  return partAt(axis.beyond, plus(axis.start, minus(axis.end, axis.start), share));
}

function valueOfShare(axis, share) {
  if (axis.curve) return onCurve(axis.curve, share);
  if (axis.scale === "log") return axis.start_value * (axis.end_value / axis.start_value) ** share;
  return axis.start_value + share * (axis.end_value - axis.start_value);
}

const valueAt = (axis, at) => valueOfShare(...partAt(axis, at));

export function measured(view, series, mark) {
  const axis = valueAxis(view, series);
  if (view.kind === "pie") return 100 * shareBetween(mark.apex ?? view.polar.centre, mark.base ?? mark.at, mark.at);
  if (view.polar)
    return valueOfShare(axis, distance(mark.at, view.polar.centre) / distance(axis.end, view.polar.centre));
  return valueAt(axis, mark.at) - (mark.base ? valueAt(axis, mark.base) : 0);
}

/** With a last digit that is worth a fifth of a pixel or less. */
function written(value, perPixel) {
  if (!Number.isFinite(value) || !perPixel) return "";
  const power = Math.floor(Math.log10(perPixel / 5));
  return power < 0 ? value.toFixed(Math.min(-power, 100)) : String(Math.round(value / 10 ** power) * 10 ** power);
}

/** `level` is the axis's own value there, which that of a stacked segment is not. */
function onAxis(axis, value, level = value) {
  if (axis.scale === "date") return new Date(Math.round(value) * 864e5).toJSON()?.slice(0, 10) ?? "";
  if (axis.curve) return String(Number(value.toPrecision(3)));
  const span =
    axis.scale === "log" ? level * Math.log(axis.end_value / axis.start_value) : axis.end_value - axis.start_value;
  return written(value, Math.abs(span) / distance(axis.start, axis.end));
}

function textAt(axis, at, base) {
  const level = valueAt(axis, at);
  return onAxis(partAt(axis, at)[0], level - (base ? valueAt(axis, base) : 0), level);
}

export function remeasure(view, series, mark) {
  const [axis, along] = [valueAxis(view, series), positionAxis(view)];
  if (!view.grid && along && !mark.xStated) mark.x = textAt(along, mark.at);
  // A bubble's size is left to the server.
  for (const [name, part] of Object.entries(mark.parts ?? {}))
    if (name !== "size") part.text = textAt(axisOfPart(view, series, name), part.at, !isAlongX(name) && mark.base);
  if (view.kind === "heatmap" && mark.parts && !mark.stated) mark.text = mark.parts.colour.text;
  if (mark.stated || series.given) return;
  if (view.kind === "pie") mark.text = written(measured(view, series, mark), 100 / (2 * Math.PI * view.polar.radius));
  else if (axis) mark.text = view.polar ? onAxis(axis, measured(view, series, mark)) : textAt(axis, mark.at, mark.base);
}
