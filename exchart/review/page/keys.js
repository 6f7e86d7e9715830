// The keyboard.

import {
  KINDS,
  addCategory,
  addSeries,
  aimed,
  chooseKind,
  place,
  remove,
  reuse,
  settle,
  trace,
  useTool,
} from "./actions.js";
import { editAxisValue } from "./axes-panel.js";
import { startCalibrating } from "./calibrating.js";
import { $ } from "./dom.js";
import { editCell } from "./editor.js";
import { edit, unsettled } from "./edits.js";
import { copyTable, showExports } from "./exports.js";
import { chooseFiles } from "./files.js";
import { plus } from "./geometry.js";
import { frameHandles, nudge, positionOf, sameHandle } from "./handles.js";
import { showHelp } from "./help.js";
import { endsOf, partTool } from "./parts.js";
import { cancelDrag } from "./pointer.js";
import { markAt, select, selectHandle, selectSeries, stepDoubts, stepMarks } from "./selection.js";
import { accept, skip, undo } from "./session.js";
import { state, update } from "./state.js";
import { stepCell } from "./table.js";
import { fit, panBy, reveal, toPicture, toScreen, viewport, zoomBy } from "./viewport.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const isAiming = () => state.calibrating || state.tool === "add";
const middle = () => toPicture([viewport.width / 2, viewport.height / 2]);

function arrow(way, event) {
  if (event.target === $("sheet")) return stepCell(way);
  if (isAiming()) {
    const cursor = plus(state.cursor ?? middle(), way, (event.shiftKey ? 20 : event.altKey ? 0.5 : 2) / viewport.scale);
    return (update({ cursor }), reveal(cursor));
  }
  if (!state.handle) return panBy(plus([0, 0], way, event.shiftKey ? -160 : -40));
  if (!unsettled()) nudge(state.handle, way, event.shiftKey ? 5 : event.altKey ? 0.1 : 0.5);
}

function step(by, extend) {
  if (state.tab === "table") return stepMarks(by, extend);
  const handles = frameHandles();
  const here = handles.findIndex((handle) => sameHandle(handle, state.handle));
  update({
    handle: handles.at(here < 0 && by < 0 ? -1 : (here + by) % handles.length) ?? null,
    selection: [],
    cell: null,
  });
}

function escape() {
  if (isAiming()) update({ calibrating: null, tool: "select", cursor: null });
  else select([]);
  $("stage").focus();
}

function calibrate(name) {
  const { kind, axes, missing } = state.view;
  const own = { pie: "rim", radar: "radial" }[kind] ?? (name in axes || missing.includes(name) ? name : null);
  if (own) startCalibrating(own);
}

function zoom(factor) {
  const about = isAiming() ? state.cursor : state.handle && positionOf(state.handle);
  zoomBy(factor, about ? toScreen(about) : undefined);
}

function stepEnds(by, { handle } = state) {
  if (handle?.kind !== "mark") return;
  const ends = endsOf(markAt(handle.spot));
  selectHandle({ ...handle, end: ends.at((ends.indexOf(handle.end) + by) % ends.length) });
}

const ANYWHERE = {
  "?": showHelp,
  o: chooseFiles,
  "]": () => skip(1),
  "[": () => skip(-1),
  Enter: (event) => event.repeat || state.calibrating || accept(),
};

const ON_A_CHART = {
  " ": (event) => (isAiming() ? place(aimed(state.cursor ?? middle(), !event.altKey)) : settle("confirm")),
  Escape: escape,
  Delete: remove,
  Backspace: remove,
  F2: () =>
    state.handle?.kind === "line" && state.handle.end !== "break_at" ? editAxisValue(state.handle) : editCell(),
  a: () => useTool(state.tool === "add" && !state.parts ? "select" : "add"),
  b: (event) => stepEnds(event.shiftKey ? -1 : 1),
  c: () => $(state.tab === "axes" ? "table-tab" : "axes-tab").click(),
  d: (event) => stepDoubts(event.shiftKey ? -1 : 1),
  e: () => showExports(),
  f: fit,
  g: (event) =>
    event.target === $("sheet")
      ? $("stage").focus()
      : (update({ tab: "table" }), queueMicrotask(() => ($("sheet").focus(), state.cell || stepCell([0, 0])))),
  h: () => update({ bare: true }),
  j: (event) => step(1, event.shiftKey),
  k: (event) => step(-1, event.shiftKey),
  m: () => $("reassign")?.focus(),
  n: (event) => (event.shiftKey ? addCategory() : addSeries()),
  r: () => reuse(),
  s: () => $("snap").click(),
  t: trace,
  u: () => settle("use_measurement"),
  v: () => $("labels").click(),
  w: () => partTool(state.view) && useTool(state.tool === "add" && state.parts ? "select" : "add", true),
  x: () => calibrate("x"),
  y: () => calibrate("y"),
  z: (event) => zoom(event.shiftKey ? 1 / 1.5 : 1.5),
  "+": () => zoom(1.5),
  "-": () => zoom(1 / 1.5),
};

const WITH_CONTROL = {
  z: (event) => (event.shiftKey ? state.view?.canRedo && edit("redo") : undo()),
  y: () => state.view?.canRedo && edit("redo"),
  a: () => state.view && selectSeries(),
  c: () => state.view && copyTable(),
};

/** What the key does here, if anything. */
function commandOf(event) {
  const { view, cell, tab } = state;
  const name = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const { tagName, type } = event.target;
  if (document.querySelector("dialog[open]") || (view && state.opening)) return null;
  if (tagName === "SELECT" || (tagName === "INPUT" && type !== "checkbox")) return name === "Escape" && escape;
  if (state.dragging) return name === "Escape" && cancelDrag;
  // AltGr, which types brackets on many keyboards, comes as Ctrl and Alt.
  if ((event.ctrlKey && !event.altKey) || event.metaKey)
    return !(name === "c" && String(getSelection())) && WITH_CONTROL[name];
  if ((tagName === "BUTTON" && (name === "Enter" || name === " ")) || (tagName === "INPUT" && name === " "))
    return null;
  if (!view) return ANYWHERE[name];
  const isName = cell?.field === "series" || cell?.field === "category";
  if (isName ? event.target === $("sheet") && /^\S$/u.test(event.key) : cell && /^[-\d.,]$/.test(name))
    return () => editCell(event.key);
  if (tab === "axes" && KINDS[name - 1] && !state.handle) return () => chooseKind(KINDS[name - 1]);
  if (name in ARROWS) return () => arrow(ARROWS[name], event);
  return ANYWHERE[name] ?? ON_A_CHART[name];
}

export function startKeys() {
  $("help").onclick = showHelp;
  addEventListener("keydown", (event) => {
    if (event.key === "Tab" || event.key === "m") document.body.classList.add("by-keyboard");
    const command = commandOf(event);
    if (command) (event.preventDefault(), command(event));
  });
  addEventListener("keyup", (event) => {
    if (event.key.toLowerCase() === "h") update({ bare: false });
    // Alt alone would open the browser's menu.
    if (event.key === "Alt") event.preventDefault();
  });
  addEventListener("blur", () => update({ bare: false }));
  addEventListener("mousedown", (event) => {
    document.body.classList.remove("by-keyboard");
    // A clicked button must not keep the focus, or Enter would click it again instead of accepting.
    if (!event.target.closest("button") || event.target.closest("dialog, form")) return;
    event.preventDefault();
    if (document.activeElement !== $("sheet")) $("stage").focus();
  });
}
