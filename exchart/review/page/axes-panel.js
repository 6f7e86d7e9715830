// The chart's type and its calibration. For a chart that was not read, these are the steps to its table.

import { KINDS, chooseKind, reuse, trace, useTool } from "./actions.js";
import { AXIS_NAMES, instruction, startCalibrating } from "./calibrating.js";
import { $, element, fill, icon, key, menu } from "./dom.js";
import { edit } from "./edits.js";
import { sameHandle } from "./handles.js";
import { state, update, watch } from "./state.js";

const row = (...children) => element(".group", {}, children);
const SCALES = [
  ["linear", "Linear"],
  ["log", "Logarithmic"],
  ["date", "Dates"],
];

// Typed into an axis's fields and not yet taken, by id: a change of scale may need both values changed first.
let drafts = {};
let filling = false;

export function editAxisValue({ name, end }) {
  update({ tab: "axes" });
  queueMicrotask(() => ($(`${name}-${end}`).focus(), $(`${name}-${end}`).select()));
}

function kinds({ kind, horizontal, grid }) {
  const isOwn = (one) =>
    one.kind === kind &&
    Boolean(one.horizontal) === horizontal &&
    (kind !== "line" || Boolean(one.categories) === grid);
  const tile = (one, i) => {
    const attributes = {
      id: `kind-${one.icon}`,
      "aria-pressed": String(isOwn(one)),
      title: `${one.name} (${i + 1})`,
      onclick: () => chooseKind(one),
    };
    return element("button", attributes, icon(one.icon), one.name);
  };
  return element(".kinds", {}, KINDS.map(tile));
}

async function submit(name) {
  const sent = Object.entries(drafts).filter(([id]) => id.startsWith(`${name}-`));
  if (filling || !sent.length) return;
  const [start, end, scale, title] = ["start", "end", "scale", "title"].map(
    (field) => drafts[`${name}-${field}`] ?? null,
  );
  if (!(await edit("set_axis", { name, values: [start, end], scale, title }))) return;
  for (const [id, text] of sent) if (drafts[id] === text) delete drafts[id];
  render();
}

function field(name, part, value, label) {
  const id = `${name}-${part}`;
  const onkeydown = (event) => event.key === "Enter" && ($("stage").focus(), event.stopPropagation());
  const attributes = {
    id,
    value: drafts[id] ?? value,
    "aria-label": label,
    placeholder: label,
    autocomplete: "off",
    spellcheck: "false",
  };
  return element("input", { ...attributes, onkeydown, oninput: (event) => (drafts[id] = event.target.value) });
}

function lineButton(handle, text) {
  const onclick = () => (update({ handle, selection: [], cell: null }), $("stage").focus());
  const attributes = {
    id: `handle-${Object.values(handle).join("-")}`,
    "aria-pressed": sameHandle(handle, state.handle) && "true",
    title: "Select, to move with the arrow keys",
    onclick,
  };
  return element("button.quiet.line", attributes, text);
}

function axisCard(name) {
  const [axis, asking] = [state.view.axes[name], state.calibrating?.name === name];
  const isSet = name === "rim" ? state.view.polar : axis;
  const title = element(
    "h3.gap",
    {},
    AXIS_NAMES[name].replace(/^./, (letter) => letter.toUpperCase()),
  );
  const again = element(
    "button",
    { id: `${name}-calibrate`, onclick: () => startCalibrating(name) },
    isSet ? "Set again" : "Calibrate",
  );
  if (asking) return element("section.axis.asking", {}, title, element("p", {}, `${instruction(state.calibrating)}.`));
  if (!axis) return element("section.axis", {}, row(title, isSet && lineButton({ kind: "centre" }, "Centre"), again));
  const ends = name === "radial" ? ["Centre", "Ring"] : ["From", "to"];
  const handles = ["start", "end"].map((end) =>
    name === "radial" && end === "start" ? { kind: "centre" } : { kind: "line", name, end },
  );
  const scale = menu(
    { id: `${name}-scale`, "aria-label": "Scale" },
    SCALES,
    drafts[`${name}-scale`] ?? axis.scale,
    (scale) => ((drafts[`${name}-scale`] = scale), submit(name)),
  );
  const drop =
    name === "y2" &&
    element(
      "button",
      { "aria-label": "Delete the second y axis", onclick: () => edit("drop_second_axis") },
      icon("delete"),
    );
  const card = element(
    "section.axis",
    {},
    row(title, scale, again, drop),
    row(
      ["start", "end"].map((end, i) => [
        lineButton(handles[i], ends[i]),
        field(name, end, axis.texts[i], `Value ${i + 1}`),
      ]),
    ),
    row(field(name, "title", axis.title, "Title")),
  );
  // Both values count together, since one alone may make no sense.
  card.addEventListener(
    "focusout",
    (event) => event.target.tagName === "SELECT" || card.contains(event.relatedTarget) || submit(name),
  );
  return card;
}

function reuseMenu() {
  const others = state.items.filter((item) => item.id !== state.view.id && !["failed", "unread"].includes(item.state));
  const options = [["", "Reuse the calibration of…"], ...others.map((item) => [item.id, item.label])];
  return (
    others.length > 0 &&
    menu(
      { id: "reuse", "aria-label": "Reuse a calibration", title: "R reuses that of the last chart" },
      options,
      "",
      (id) => id && reuse(Number(id)),
    )
  );
}

function content() {
  const { view } = state;
  const byHand = view.status === "failed";
  const step = (number, title, ...children) =>
    element("section", {}, element("h3", {}, byHand ? `${number}. ${title}` : title), children);
  const wanted = [...Object.keys(view.axes), ...view.missing, view.kind === "pie" && "rim", state.calibrating?.name];
  const names = Object.keys(AXIS_NAMES).filter((name) => wanted.includes(name));
  const canHaveSecond = view.axes.y && !view.horizontal && !names.includes("y2") && !byHand;
  const second =
    canHaveSecond &&
    element(
      "button.quiet.soft",
      { id: "y2-calibrate", onclick: () => startCalibrating("y2") },
      icon("plus"),
      "Second y axis",
    );
  const ready = view.kind && !view.missing.length;
  const traceable = view.kind && state.picture?.bitmap && !state.busy;
  return [
    step(1, "Type", kinds(view)),
    step(
      2,
      "Axes",
      !view.kind && element("p.soft", {}, "Choose the type first."),
      names.map(axisCard),
      reuseMenu(),
      second && row(second),
    ),
    step(
      3,
      "Marks",
      row(
        element(
          `button.fill.${byHand && ready ? "primary" : ""}`,
          { id: "trace", onclick: trace, disabled: !traceable },
          byHand ? "Trace them for me" : "Trace them again",
          key("T"),
        ),
        element(
          "button.fill",
          { id: "click-marks", onclick: () => useTool("add"), disabled: !ready },
          "Click them",
          key("A"),
        ),
      ),
    ),
  ];
}

function render() {
  if (!state.view || state.tab !== "axes") return;
  const { id, selectionStart, selectionEnd } = document.activeElement;
  // A field that is replaced while it has the focus has not been left by the person.
  filling = true;
  fill($("axes-pane"), content());
  filling = false;
  if (id && selectionStart != null) $(id)?.setSelectionRange(selectionStart, selectionEnd);
}

export function startAxesPanel() {
  let shown = null;
  watch("view tab calibrating handle busy picture", (changed) => {
    if (state.view?.id !== shown || changed.has("tab") || changed.has("calibrating")) drafts = {};
    shown = state.view?.id;
    render();
  });
}
