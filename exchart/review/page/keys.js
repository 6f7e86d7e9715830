// What each key does in the table and on the picture. Fields, menus and dialogs have their own.

import { accept, undo } from "./accepting.js";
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
import { editCell } from "./editor.js";
import { edit } from "./edits.js";
import { copyTable, showExports } from "./exports.js";
import { dropDrafts, isSending } from "./fields.js";
import { chooseFiles } from "./files.js";
import { giveKeysBack, keyOwner } from "./focus.js";
import { plus } from "./geometry.js";
import { frameHandles, nudge, positionOf, sameHandle } from "./handles.js";
import { showHelp } from "./help.js";
import { endsOf, isOfMark, partTool } from "./parts.js";
import { cancelDrag } from "./pointer.js";
import { markAt, select, selectCell, selectHandle, selectSeries, stepDoubts, stepMarks } from "./selection.js";
import { skip } from "./session.js";
import { state, update } from "./state.js";
import { inTurn, isAnswerDue, isAnyWaiting, replay } from "./turns.js";
import { fit, panBy, reveal, toPicture, toScreen, viewport, zoomBy } from "./viewport.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const MODIFIERS = ["Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock"];
// The commands that a held key repeats. Any other would go on to the next mark, series or chart.
const REPEATING = /^(Arrow.*|Tab|[djkyz+-])$/;
// Keys that wait their turn, besides those that type. The rest are the browser's.
const WAITING = /^(Arrow.*|Tab|Enter|Escape|Backspace|Delete|F2)$/;

// Whether the last key typed or entered something, or was meant to.
let wasTyping = false;

const goTo = (cell) => cell && selectCell(cell);
const isAiming = () => state.calibrating || state.tool === "add";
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
  dropDrafts();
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

/** Open what is selected for typing: a calibration line's value, or a cell. */
function type(typed) {
  const { handle } = state;
  if (handle?.kind === "line" && handle.end !== "break_at") editAxisValue(handle, typed);
  else editCell(typed);
}

function toTable() {
  update({ tab: "table" });
  queueMicrotask(() => ($("sheet").focus(), state.cell || goTo(afterArrow([0, 0]))));
}

const ANYWHERE = {
  "?": showHelp,
  o: chooseFiles,
  "]": () => skip(1),
  "[": () => skip(-1),
  Enter: () => state.calibrating || accept(wasTyping),
};

const ON_A_CHART = {
  " ": (event) => (isAiming() ? place(aimed(state.cursor ?? middle(), !event.altKey)) : settle("confirm")),
  Escape: escape,
  Delete: (event) => (state.cell && !isOfMark(state.cell) && !event.shiftKey ? type("") : remove()),
  Backspace: () => type(""),
  F2: () => type(),
  a: () => useTool(state.tool === "add" && !state.parts ? "select" : "add"),
  b: (event) => stepEnds(event.shiftKey ? -1 : 1),
  c: () => $(state.tab === "axes" ? "table-tab" : "axes-tab").click(),
  d: (event) => stepDoubts(event.shiftKey ? -1 : 1),
  e: () => showExports(),
  f: fit,
  g: () => (keyOwner() === "table" ? $("stage").focus() : toTable()),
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
  z: (event) => (event.shiftKey ? state.view?.canRedo && edit("redo") : undo(event.repeat)),
  y: () => state.view?.canRedo && edit("redo"),
  a: () => state.view && selectSeries(),
  c: () => state.view && copyTable(),
};

const nameOf = ({ key }) => (key.length === 1 ? key.toLowerCase() : key);
// AltGr, which types brackets on many keyboards, comes as Ctrl and Alt.
const hasControl = (event) => (event.ctrlKey && !event.altKey) || event.metaKey;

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

/** What the key does for this owner, if anything. */
function commandOf(event, owner) {
  const { view, tab, handle, calibrating } = state;
  const name = nameOf(event);
  if (owner === "dialog" || (view && state.opening)) return null;
  if (state.dragging) return name === "Escape" && cancelDrag;
  if (name === "Enter" && (hasControl(event) || state.question) && !calibrating)
    return () => (giveKeysBack(), accept());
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

/** Whether the key has to wait for the answer to an edit. One in a field that is still being typed in need not. */
function mustWait(event) {
  const name = nameOf(event);
  const isOurs = WAITING.test(name) || (name.length === 1 && (!hasControl(event) || /[azy]/.test(name)));
  const isDue = isAnswerDue() && (["table", "picture"].includes(keyOwner()) || isSending(event.target));
  return event.isTrusted && isOurs && keyOwner() !== "dialog" && (isAnyWaiting() || isDue);
}

/** Before any field or button hears of the key. */
function onKey(event) {
  const name = nameOf(event);
  if (MODIFIERS.includes(name)) return;
  if (mustWait(event) || (event.repeat && name === "Enter")) {
    event.preventDefault();
    event.stopPropagation();
    return event.repeat || inTurn(() => replay(event));
  }
  if (name === "Tab" || name === "m") document.body.classList.add("by-keyboard");
  if (name !== "Enter") update({ question: null });
  // As after a click beside the picture.
  if (state.calibrating && keyOwner() === "picture") giveKeysBack();
  const owner = keyOwner();
  // An accent or an input method begins a name as a letter does.
  if (owner === "table" && ["Dead", "Process"].includes(name)) return editCell("");
  const command = commandOf(event, owner);
  if (command) (event.preventDefault(), event.stopPropagation());
  if (command && (!event.repeat || REPEATING.test(name))) command(event);
  const isTyped = ["field", "menu"].includes(owner) || /^\d$/.test(name) || (!command && name.length === 1);
  wasTyping = isTyped && name !== "Escape" && owner !== "dialog" && !hasControl(event);
}

export function startKeys() {
  $("help").onclick = showHelp;
  addEventListener("keydown", onKey, true);
  addEventListener("keyup", (event) => {
    if (nameOf(event) === "h") inTurn(() => update({ bare: false }));
    // Alt alone would open the browser's menu.
    if (event.key === "Alt") event.preventDefault();
  });
  addEventListener("blur", () => update({ bare: false }));
  addEventListener("pointerdown", () => (wasTyping = false));
}
