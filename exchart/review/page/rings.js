// Rings that pass behind the picture's ink, so that they hide none of it.

import { heading, plus } from "./geometry.js";
import { CONTRAST, colourAt, unlike, usual } from "./ink.js";
import { state } from "./state.js";
import { toPicture } from "./viewport.js";

// Screen pixels: a ring's width, and the length of the pieces that it is laid in.
const [WIDTH, PIECE] = [1.6, 1.5];

/** On the paper alone. A ring that meets none, as in a heat map, lies on its commonest colour. */
export function ringBehind(pen, at, radius, colour, paper) {
  const count = Math.ceil((2 * Math.PI * radius) / PIECE);
  const ways = Array.from({ length: count }, (_, i) => heading((2 * Math.PI * i) / count));
  const [inner, outer] = [-0.5, 0.5].map((side) =>
    ways.map((way) => (state.picture?.bitmap ? colourAt(toPicture(plus(at, way, radius + side * WIDTH))) : paper)),
  );
  const ground = outer.some((one) => unlike(one, paper) < CONTRAST) ? paper : usual(outer);
  const isBare = (i) => [inner, outer].every((colours) => unlike(colours[i % count], ground) < CONTRAST);
  pen.beginPath();
  for (let i = 0; i <= count; i++)
    pen[i && isBare(i) && isBare(i - 1) ? "lineTo" : "moveTo"](...plus(at, ways[i % count], radius));
  Object.assign(pen, { lineCap: "butt", lineWidth: WIDTH, strokeStyle: colour }).stroke();
}
