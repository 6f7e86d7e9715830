// Error bars, boxes, bins, bubbles and samples on the picture.

import { distance, minus, plus, square, unit } from "./geometry.js";
import { isAlongX, isListed } from "./parts.js";
import { highlight, line, ring } from "./pen.js";
import { toScreen } from "./viewport.js";

const CAP = 5;

/** `way` is the direction of the value's axis, and `cap` half the width of a box. */
export function drawParts(pen, mark, colour, way, cap) {
  const at = toScreen(mark.at);
  const parts = Object.fromEntries(Object.entries(mark.parts).map(([name, part]) => [name, toScreen(part.at)]));
  const across = square(way);
  const stroke = (centre, along, half) =>
    line(pen, [plus(centre, along, -half), plus(centre, along, half)], colour, 1.3);
  const { q1, q3, from, to, size } = parts;
  if (q1 && q3) {
    const corners = [plus(q1, across, -cap), plus(q1, across, cap), plus(q3, across, cap), plus(q3, across, -cap)];
    line(pen, [...corners, corners[0]], colour, 1.3);
  }
  if (from && to) line(pen, [from, to], colour, 1.3);
  if (size) ring(pen, at, distance(at, size), colour, 1.3);
  for (const [name, end] of Object.entries(parts)) {
    if (name === "colour" || name === "size") continue;
    if (isListed(name)) ring(pen, end, 4.5, colour, 1);
    else if (name === "from" || name === "to") stroke(end, way, CAP);
    else if (name !== "q1" && name !== "q3") {
      const start = { low: q1, high: q3 }[name] ?? at;
      // The stem stops short of the mark, and the ink shows through it.
      if (distance(start, end) > 9)
        highlight(pen, [plus(start, unit(minus(end, start)), start === at ? 9 : 0), end], colour, 3, 0.3);
      stroke(end, isAlongX(name) ? way : across, CAP);
    }
  }
}
