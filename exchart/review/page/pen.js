// Strokes and tags that can be read on any picture. Positions are the screen's.

const FONT = '500 11px -apple-system, "Segoe UI", Roboto, system-ui, sans-serif';
export const TAG_HEIGHT = 17;

export function stroke(pen, path, colour, width = 1.5, dash = null) {
  pen.beginPath();
  path();
  Object.assign(pen, {
    lineCap: dash ? "butt" : "round",
    lineJoin: "round",
    strokeStyle: dash ? "#ffffff80" : "#ffffffe0",
    lineWidth: dash ? width : width + 2,
  });
  pen.stroke();
  Object.assign(pen, { strokeStyle: colour, lineWidth: width });
  pen.setLineDash(dash ?? []);
  pen.stroke();
  pen.setLineDash([]);
}

/** A translucent stroke, as of a highlighter, through which the ink shows. */
export function highlight(pen, points, colour, width, opacity) {
  pen.beginPath();
  // A line of no length is not drawn.
  pen.moveTo(points[0][0] + 0.01, points[0][1]);
  for (const at of points) pen.lineTo(...at);
  Object.assign(pen, {
    lineCap: "round",
    lineJoin: "round",
    strokeStyle: colour,
    lineWidth: width,
    globalAlpha: opacity,
  });
  pen.stroke();
  pen.globalAlpha = 1;
}

export const outlineOf = (first, last) => [first, [last[0], first[1]], last, [first[0], last[1]], first];

export const line = (pen, points, ...style) => stroke(pen, () => points.forEach((at) => pen.lineTo(...at)), ...style);
export const ring = (pen, at, radius, ...style) =>
  stroke(pen, () => pen.arc(...at, Math.max(radius, 0), 0, 2 * Math.PI), ...style);

export function tagWidth(pen, text) {
  pen.font = FONT;
  return Math.ceil(pen.measureText(text).width) + 9;
}

/** A rounded label about `at`. Returns its box: left, top, width, height. */
export function tag(pen, at, text, { ground, ink, border }) {
  const width = tagWidth(pen, text);
  const box = [Math.round(at[0] - width / 2) + 0.5, Math.round(at[1] - TAG_HEIGHT / 2) + 0.5, width, TAG_HEIGHT];
  pen.beginPath();
  pen.roundRect(...box, 4);
  Object.assign(pen, {
    fillStyle: ground,
    strokeStyle: border ?? ground,
    lineWidth: 1,
    textAlign: "center",
    textBaseline: "alphabetic",
  });
  pen.fill();
  pen.stroke();
  pen.fillStyle = ink;
  pen.fillText(text, box[0] + width / 2, box[1] + 12.5);
  return box;
}

export const isIn = ([x, y], [left, top, width, height]) =>
  x >= left && x <= left + width && y >= top && y <= top + height;
export const overlap = (a, b) => a[0] < b[0] + b[2] && b[0] < a[0] + a[2] && a[1] < b[1] + b[3] && b[1] < a[1] + a[3];
