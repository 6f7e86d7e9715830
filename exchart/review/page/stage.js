// Two layers: the picture with the marks that lie still, and over it all that follows the hand.

import { $ } from "./dom.js";
import { drawAim, drawFrame } from "./draw-frame.js";
import { drawLabels, drawMarks, drawSelection } from "./draw-marks.js";
import { drawGesture, drawNotes } from "./draw-notes.js";
import { carried, positionOf } from "./handles.js";
import { ACCENT } from "./looks.js";
import { isName } from "./parts.js";
import { line } from "./pen.js";
import { isPlaced } from "./selection.js";
import { state, watch } from "./state.js";
import { fit, pictureSize, resize, toScreen, viewport } from "./viewport.js";

// What was last drawn where, for the pointer to find.
export const drawn = { frame: [], labels: [] };
const due = new Set();
let shownFor = null;

function penOf(id, width = viewport.width, height = viewport.height) {
  const canvas = $(id);
  const size = [width, height].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
  const pen = canvas.getContext("2d");
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, width + 1, height + 1);
  return pen;
}

function drawPicture(pen, [x, y], scale) {
  const { bitmap, shrink } = state.picture;
  Object.assign(pen, {
    imageSmoothingEnabled: scale * shrink < 3.5,
    imageSmoothingQuality: scale * shrink * devicePixelRatio < 0.8 ? "medium" : "low",
  });
  pen.drawImage(bitmap, x, y, bitmap.width * shrink * scale, bitmap.height * shrink * scale);
  pen.imageSmoothingEnabled = true;
}

function inHand() {
  const spots = new Set(carried(state.dragging).map(String));
  return (series, key) => spots.size > 0 && spots.has(`${series},${key}`);
}

/** They stay legible, since a legend or an axis's labels may be shared with them. */
function veilOtherPanels(pen) {
  const [[left, top], [right, bottom]] = state.view.bounds.map(toScreen);
  pen.save();
  pen.beginPath();
  pen.rect(viewport.x, viewport.y, ...pictureSize().map((side) => side * viewport.scale));
  pen.clip();
  pen.rect(left, top, right - left, bottom - top);
  pen.fillStyle = "#e6eaf0a8";
  pen.fill("evenodd");
  pen.restore();
}

function drawStill() {
  const pen = penOf("still");
  if (!state.view) return;
  const [width, height] = pictureSize().map((side) => side * viewport.scale);
  pen.fillStyle = "#d9dee6";
  pen.fillRect(viewport.x - 1, viewport.y - 1, width + 2, height + 2);
  pen.fillStyle = "#fff";
  pen.fillRect(viewport.x, viewport.y, width, height);
  if (state.picture?.bitmap) drawPicture(pen, [viewport.x, viewport.y], viewport.scale);
  if (state.view.bounds && !state.bare && !isName(state.cell)) veilOtherPanels(pen);
  if (!state.bare) drawNotes(pen);
  const moving = inHand();
  if (!state.bare && isPlaced()) drawMarks(pen, (series, key) => !moving(series, key));
}

function drawLive() {
  const pen = penOf("live");
  Object.assign(drawn, { frame: [], labels: [] });
  drawMagnifiers();
  if (!state.view || state.bare) return;
  drawn.frame = drawFrame(pen);
  if (isPlaced()) {
    if (state.dragging) drawMarks(pen, inHand(), false);
    drawSelection(pen);
    if (state.tab === "table" || state.dragging) drawn.labels = drawLabels(pen);
  }
  drawGesture(pen);
  drawAim(pen);
}

/** Over the picture while aiming or dragging, and beside the selected value, where it covers nothing. */
function drawMagnifiers() {
  const { view, picture, handle, cursor, calibrating } = state;
  const aiming = (calibrating || state.tool === "add") && !state.dragging;
  const at = view && picture?.bitmap && (aiming ? cursor : handle && positionOf(handle));
  $("magnifier").hidden = !at || !(aiming || state.dragging || handle.kind !== "mark");
  $("close-up").hidden = !at || aiming || handle.kind !== "mark";
  if (!$("close-up").hidden && !state.dragging) magnify("close-up", 76, at);
  if ($("magnifier").hidden) return;
  const [x, y] = toScreen(at);
  $("magnifier").classList.toggle("aside", x > viewport.width - 200 && y < 200);
  magnify("magnifier", 136, at);
}

function magnify(id, size, at) {
  const [pen, middle, scale] = [
    penOf(id, size, size),
    size / 2,
    Math.max(4 * viewport.scale, 3 / state.picture.shrink),
  ];
  pen.fillStyle = "#f1f3f6";
  pen.fillRect(0, 0, size, size);
  drawPicture(pen, [middle - at[0] * scale, middle - at[1] * scale], scale);
  for (const [from, to] of [
    [0, middle - 5],
    [middle + 5, size],
  ]) {
    line(
      pen,
      [
        [from, middle],
        [to, middle],
      ],
      ACCENT,
      1,
    );
    line(
      pen,
      [
        [middle, from],
        [middle, to],
      ],
      ACCENT,
      1,
    );
  }
}

function redraw(...layers) {
  if (!due.size) {
    requestAnimationFrame(() => {
      for (const draw of due) (due.delete(draw), draw());
    });
  }
  for (const layer of layers) due.add(layer);
}

export function startStage() {
  new ResizeObserver(resize).observe($("stage"));
  watch("view picture", () => {
    const shown = state.view && state.picture;
    if (shown !== shownFor) fit();
    shownFor = shown;
  });
  watch("view picture zoom dragging bare explained hidden hovered", () => redraw(drawStill, drawLive));
  // A name may stand in another panel, so the veil lifts while one is looked for.
  let naming = false;
  watch("cell", () => naming !== (naming = isName(state.cell)) && redraw(drawStill));
  watch("moved", () => (state.dragging ? redraw(drawLive) : redraw(drawStill, drawLive)));
  watch("selection cell handle cursor box path place tool tab calibrating labels", () => redraw(drawLive));
}
