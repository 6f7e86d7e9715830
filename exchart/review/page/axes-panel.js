// The chart's type and its calibration. For a chart that was not read, these are the steps to its table.

import { dismiss } from "./accepting.js";
import { KINDS, chooseKind, reuse, trace, useTool } from "./actions.js";
import { AXIS_NAMES, instruction, startCalibrating } from "./calibrating.js";
import { $, element, fill, icon, key, row } from "./dom.js";
import { edit } from "./edits.js";
import { field, fieldGroup, setDraft } from "./fields.js";
import { partsOf } from "./geometry.js";
import { axisOf, lineHandle, sameHandle } from "./handles.js";
import { menu } from "./menu.js";
import { state, update, watch } from "./state.js";

const SCALES = [
  ["linear", "Linear"],
  ["log", "Logarithmic"],
  ["date", "Dates"],
];

const capital = (text) => text.replace(/^./, (letter) => letter.toUpperCase());

/** What the ids of an axis's fields start with. Each part of a broken one has its own. */
const stemOf = ({ name, part }) => (part ? `${name}_${part}` : name);

/** With its own text, or with what was `typed` over it. */
export function editAxisValue(handle, typed) {
  const id = `${stemOf(handle)}-${handle.end}`;
  update({ tab: "axes" });
  if (typed !== undefined) setDraft(id, typed);
  queueMicrotask(() => {
    $(id).focus();
    $(id).setSelectionRange(typed?.length ?? 0, $(id).value.length);
  });
}

function kinds({ kind, horizontal, grid }) {
  const isOwn = (one) =>
    one.kind === kind &&
    (one.turns || Boolean(one.horizontal) === horizontal) &&
    (!["line", "scatter", "area"].includes(kind) || Boolean(one.categories) === grid);
  const tile = (one, i) => {
    const attributes = {
      id: `kind-${one.icon}`,
      "aria-pressed": String(isOwn(one)),
      title: i < 9 ? `${one.name} (${i + 1})` : one.name,
      onclick: () => chooseKind(one.turns ? { ...one, horizontal } : one),
    };
    return element("button", attributes, icon(one.icon), one.name);
  };
  const own = KINDS.find(isOwn);
  const onchange = (event) => chooseKind({ ...own, horizontal: event.target.checked });
  const turned = element("input", { id: "horizontal", type: "checkbox", checked: horizontal, onchange });
  return [element(".kinds", {}, KINDS.map(tile)), own?.turns && element("label", {}, turned, "Horizontal")];
}

const named = (id, value, label) => field({ id, value, "aria-label": label, placeholder: label });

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

function axisCard(name, part) {
  const [place, stem] = [{ name, part }, stemOf({ name, part })];
  const [axis, asking] = [axisOf(place), state.calibrating && stemOf(state.calibrating) === stem];
  const isSet = name === "rim" ? state.view.polar : axis;
  const words = part ? "Beyond the break" : capital(AXIS_NAMES[name]);
  const title = element("h3.gap", {}, words);
  const again = element(
    "button",
    { id: `${stem}-calibrate`, onclick: () => startCalibrating(name, part) },
    isSet ? "Set again" : "Calibrate",
  );
  const byBar = {
    id: `${stem}-bar`,
    title: "It has no ticks, but a scale bar",
    onclick: () => startCalibrating(name, 0, true),
  };
  const bar = !part && ["x", "y", "y2"].includes(name) && element("button.quiet.soft", byBar, "Scale bar");
  if (asking) {
    const advice = element("p", {}, `${instruction(state.calibrating)}.`);
    return element("section.axis.asking", {}, row(title, !state.calibrating.bar && bar), advice);
  }
  if (!axis)
    return element("section.axis", {}, row(title, isSet && lineButton({ kind: "centre" }, "Centre"), bar, again));
  const ends = name === "radial" ? ["Centre", "Ring"] : ["From", "to"];
  const handles = ["start", "end"].map((end) =>
    name === "radial" && end === "start" ? { kind: "centre" } : lineHandle(name, end, part),
  );
  // They count together, since one value alone may make no sense, and a scale may need both changed first.
  const { send, handlers } = fieldGroup(
    ["start", "end", "scale", "title"].map((one) => `${stem}-${one}`),
    "set_axis",
    (start, end, scale, title) => ({
      ...place,
      values: [start, end],
      scale: scale === axis.scale ? null : scale,
      title,
    }),
  );
  const scale = menu(
    { id: `${stem}-scale`, "aria-label": "Scale" },
    axis.curve ? [[axis.scale, capital(axis.scale)], ...SCALES] : SCALES,
    state.drafts[`${stem}-scale`] ?? axis.scale,
    (scale) => (setDraft(`${stem}-scale`, scale), send()),
  );
  const bin = (what, onclick) =>
    element(
      "button",
      { id: `${stem}-delete`, "aria-label": `Delete ${what}`, title: `Delete ${what}`, onclick },
      icon("delete"),
    );
  const drop = part
    ? bin("the break", () => edit("drop_break", place))
    : ["y2", "y3"].includes(name) && bin(`the ${AXIS_NAMES[name]}`, () => edit("drop_second_axis", { name }));
  const addBreak = {
    id: `${name}-break`,
    title: "Add a break",
    onclick: () => startCalibrating(name, partsOf(axis).length),
  };
  return element(
    "section.axis",
    { id: `${stem}-card`, ...handlers },
    row(title, scale, again, drop),
    row(
      ["start", "end"].map((end, i) => [
        lineButton(handles[i], ends[i]),
        named(`${stem}-${end}`, axis.texts[i], `Value ${i + 1}`),
      ]),
    ),
    !part &&
      row(
        named(`${stem}-title`, axis.title, "Title"),
        name !== "radial" && element("button.quiet.soft", addBreak, icon("plus"), "Break"),
        bar,
      ),
  );
}

/** One for each part of the axis, and one for a part that is being added. */
function axisCards(name, { view, calibrating } = state) {
  const length = Math.max(partsOf(view.axes[name]).length, calibrating?.name === name ? calibrating.part + 1 : 1);
  return Array.from({ length }, (_, part) => axisCard(name, part));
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

function perspectiveNote() {
  const attributes = { id: "drop-perspective", onclick: () => edit("drop_perspective") };
  return row(element("span.gap.soft", {}, "Read as seen at an angle"), element("button", attributes, "It is flat"));
}

function letterField() {
  const { handlers } = fieldGroup(["letter"], "set_letter", (letter) => ({ letter }));
  return element(
    "label.entry",
    { id: "letter-label", ...handlers },
    "Panel",
    field({ id: "letter", value: state.view.letter }),
  );
}

function content() {
  const { view } = state;
  const byHand = view.status === "failed";
  const step = (number, title, ...children) =>
    element("section", {}, element("h3", {}, byHand ? `${number}. ${title}` : title), children);
  const wanted = [...Object.keys(view.axes), ...view.missing, view.kind === "pie" && "rim", state.calibrating?.name];
  const names = Object.keys(AXIS_NAMES).filter((name) => wanted.includes(name));
  const further = view.axes.y && !view.horizontal && !byHand && ["y2", "y3"].find((name) => !names.includes(name));
  const second =
    further &&
    element(
      "button.quiet.soft",
      { id: `${further}-calibrate`, onclick: () => startCalibrating(further) },
      icon("plus"),
      capital(AXIS_NAMES[further]),
    );
  const ready = view.kind && !view.missing.length;
  const traceable = view.kind && state.picture?.bitmap && !state.busy;
  const noChart = element(
    "button",
    { id: "dismiss", title: "It gets no table (Shift+Q)", onclick: dismiss },
    "This is no chart",
  );
  return [
    step(1, "Type", kinds(view)),
    step(
      2,
      "Axes",
      !view.kind && element("p.soft", {}, "Choose the type first."),
      view.perspective && perspectiveNote(),
      names.map((name) => axisCards(name)),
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
    element("section", {}, row(letterField(), element(".gap"), !view.reviewed && noChart)),
  ];
}

export function startAxesPanel() {
  watch(
    "view tab calibrating handle busy picture drafts",
    () => state.view && state.tab === "axes" && fill($("axes-pane"), content()),
  );
}
