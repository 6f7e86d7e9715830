// What each key means in the table and on the picture. Fields, menus and dialogs have their own.

import { accept, dismiss, undo } from "./accepting.js";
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
import { afterArrow, afterEnter, afterTab } from "./cells.js";
import { $, toast } from "./dom.js";
import { close, editCell, isCellOpen } from "./editor.js";
import { edit } from "./edits.js";
import { copyTable, showExports } from "./exports.js";
import { dropDrafts } from "./fields.js";
import { chooseFiles } from "./files.js";
import { giveKeysBack, keyOwner } from "./focus.js";
import { plus } from "./geometry.js";
import { addLeftover, drawsEnds, gestureByKey, isGesturing } from "./gestures.js";
import { frameHandles, nudge, positionOf, sameHandle } from "./handles.js";
import { showHelp } from "./help.js";
import { showPages } from "./pages.js";
import { endsOf, isOfMark, partTool } from "./parts.js";
import { cancelDrag } from "./pointer.js";
import { markAt, select, selectCell, selectHandle, selectSeries, stepDoubts, stepMarks } from "./selection.js";
import { stepSeries } from "./series-list.js";
import { skip } from "./session.js";
import { state, update } from "./state.js";
import { fit, panBy, reveal, toPicture, toScreen, viewport, zoomBy } from "./viewport.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const goTo = (cell) => cell && selectCell(cell);
const isAiming = () => state.calibrating || state.tool !== "select";
const middle = () => toPicture([viewport.width / 2, viewport.height / 2]);

function arrow(way, event) {
  if (event.target === $("sheet") || keyOwner() === "table") return goTo(afterArrow(way));
  if (isAiming()) {
    const cursor = plus(state.cursor ?? middle(), way, (event.shiftKey ? 20 : event.altKey ? 0.5 : 2) / viewport.scale);
    return (update({ cursor }), reveal(cursor));
  }
  if (!state.handle) return panBy(plus([0, 0], way, event.shiftKey ? -160 : -40));
  nudge(state.handle, way, event.shiftKey ? 5 : event.altKey ? 0.1 : 0.5);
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
  cancelDrag();
  dropDrafts();
  if (isAiming()) update({ calibrating: null, tool: "select", cursor: null, path: null });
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

/** Open what is selected for typing: a calibration line's value, or a cell. */
function type(typed) {
  const { handle } = state;
  if (handle?.kind === "line" && handle.end !== "break_at") editAxisValue(handle, typed);
  else editCell(typed);
}

function space(event) {
  const at = state.cursor ?? middle();
  if (state.place?.leftover) return addLeftover(state.place.leftover);
  if (isGesturing() || (drawsEnds() && (event.shiftKey || state.path))) return gestureByKey(at, event);
  return isAiming() ? place(aimed(at, !event.altKey)) : settle("confirm");
}

const toggleTool = (tool) => useTool(state.tool === tool ? "select" : tool);

function toTable() {
  update({ tab: "table" });
  queueMicrotask(() => ($("sheet").focus(), state.cell || goTo(afterArrow([0, 0]))));
}

const ANYWHERE = {
  "?": showHelp,
  o: chooseFiles,
  "]": () => skip(1),
  "[": () => skip(-1),
  Enter: (_, afterTyping) => state.calibrating || accept(afterTyping),
};

const ON_A_CHART = {
  " ": space,
  Escape: escape,
  Delete: (event) => (state.cell && !isOfMark(state.cell) && !event.shiftKey ? type("") : remove()),
  Backspace: () => type(""),
  F2: () => type(),
  a: () => useTool(state.tool === "add" && !state.parts ? "select" : "add"),
  b: (event) => stepEnds(event.shiftKey ? -1 : 1),
  c: () => $(state.tab === "axes" ? "table-tab" : "axes-tab").click(),
  d: (event) => stepDoubts(event.shiftKey ? -1 : 1),
  e: () => showExports(),
  f: (event) => fit(event.shiftKey),
  g: () => (keyOwner() === "table" ? $("stage").focus() : toTable()),
  h: () => update({ bare: true }),
  i: () => toggleTool("ignore"),
  j: (event) => step(1, event.shiftKey),
  k: (event) => step(-1, event.shiftKey),
  l: (event) => stepSeries(event.shiftKey ? -1 : 1),
  m: () => $("reassign")?.focus(),
  n: (event) => (event.shiftKey ? addCategory() : addSeries()),
  p: (event) => (event.shiftKey ? showPages() : toggleTool("point")),
  q: (event) => event.shiftKey && dismiss(),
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
  z: (event) => (event.shiftKey ? state.view?.canRedo && edit("redo") : undo(event.repeat)),
  y: () => state.view?.canRedo && edit("redo"),
  a: () => state.view && selectSeries(),
  c: () => state.view && copyTable(),
};

// A choice from a field's list comes as a key without a name.
export const nameOf = ({ key = "" }) => (key.length === 1 ? key.toLowerCase() : key);
// AltGr, which types brackets on many keyboards, comes as Ctrl and Alt.
export const hasControl = (event) => (event.ctrlKey && !event.altKey) || event.metaKey;

/** Whether the key is the first of a value or a name, and so no command. */
function startsEntry({ key }, owner) {
  const { cell, handle, view } = state;
  if (!cell || isOfMark(cell)) {
    const isDate = owner === "table" && cell.field === "x" && view.axes.x?.scale === "date";
    return Boolean(cell || handle?.kind === "line") && (/^[-\d.,]$/.test(key) || (isDate && /^[A-Z]$/.test(key)));
  }
  return owner === "table" && /^\S$/u.test(key) && !(cell.resting && (key in ANYWHERE || key in ON_A_CHART));
}

/** Enter and Tab in the table. At its end, Tab leaves it. */
function tableCommand({ key, shiftKey }) {
  const next = (key === "Tab" ? afterTab : afterEnter)(shiftKey ? -1 : 1);
  if (next) return () => selectCell(next);
  return key === "Enter" && (() => toast("This is the end of the table. Ctrl+Enter accepts the chart"));
}

/** What the key does for this owner, if anything. It is called with the key, and whether that follows typing. */
export function commandOf(event, owner) {
  const { view, tab, handle, calibrating } = state;
  const name = nameOf(event);
  if (owner === "dialog" || (view && state.opening)) return null;
  if (state.dragging) return name === "Escape" && cancelDrag;
  if (name === "Enter" && (hasControl(event) || state.question) && !calibrating)
    return () => (giveKeysBack(), accept());
  // The name of a series that was just pointed at has nothing of its own to undo.
  if (name === "z" && hasControl(event) && isCellOpen() && state.cell?.field === "series" && !$("editor").value)
    return () => (close(), undo());
  if (owner === "field" || owner === "menu") return null;
  if (state.busy) return name !== "Enter" && ANYWHERE[name];
  if (hasControl(event)) return !(name === "c" && String(getSelection())) && WITH_CONTROL[name];
  if (owner === "button" && (name === " " || (name === "Enter" && event.target.matches("button")))) return null;
  if (!view) return ANYWHERE[name];
  if (startsEntry(event, owner)) return () => type(event.key);
  if (owner === "table" && (name === "Enter" || name === "Tab")) return tableCommand(event);
  if (tab === "axes" && KINDS[name - 1] && !handle && !calibrating) return () => chooseKind(KINDS[name - 1]);
  if (name in ARROWS) return () => arrow(ARROWS[name], event);
  return ANYWHERE[name] ?? ON_A_CHART[name];
}
