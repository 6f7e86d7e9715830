// Setting an axis by hand: a click and a value, twice. A pie takes three clicks on its rim.

import { $ } from "./dom.js";
import { edit } from "./edits.js";
import { entryKeys, submit } from "./fields.js";
import { wayOf } from "./geometry.js";
import { axisOf } from "./handles.js";
import { state, update, watch } from "./state.js";
import { toScreen, viewport } from "./viewport.js";

export const AXIS_NAMES = {
  x: "x axis",
  y: "y axis",
  y2: "second y axis",
  y3: "third y axis",
  colours: "colour bar",
  radial: "radial axis",
  rim: "rim",
};

// Half a degree, as the sine by which an axis leaves the picture's edge. Less is the error of finding its ticks.
const TILT = 0.009;

/** `part` counts the breaks before the stretch that is to be set. An axis that is set again keeps its scale and its tilt. */
export function startCalibrating(name, part = 0, bar = false) {
  const axis = axisOf({ name, part }) ?? axisOf({ name });
  $("ask").reset();
  $("ask-log").checked = axis?.scale === "log";
  $("ask-tilted").checked = Boolean(axis) && Math.min(...wayOf(axis).map(Math.abs)) > TILT;
  update({
    calibrating: { name, part, pixels: [], texts: [], bar },
    tool: "select",
    tab: "axes",
    selection: [],
    cell: null,
    handle: null,
  });
  $("stage").focus();
}

export function instruction({ name, part, pixels, texts, bar, zero }) {
  if (zero) return `Click where ${name} is zero, or press Esc if that does not matter`;
  if (bar)
    return pixels.length > 1
      ? "Type its length"
      : `Click ${pixels.length ? "the other" : "one"} end of the scale bar for ${name}`;
  if (name === "rim") return `Click three points around the pie's rim (${pixels.length + 1} of 3)`;
  if (pixels.length > texts.length) return "Type the value at that point";
  if (name === "radial") return texts.length ? "Click where a labelled ring crosses a spoke" : "Click the centre";
  const where = `on the ${AXIS_NAMES[name]}${part ? " beyond the break" : ""}`;
  return texts.length ? `Click another tick ${where}, far from the first` : `Click a labelled tick ${where}`;
}

/** A second click before the value is entered corrects the first. */
export function addPoint(at) {
  const { name, pixels, texts, bar, zero } = state.calibrating;
  if (zero) return edit("set_zero", { name, at }).then(goOn);
  // A scale bar's first end has no value to ask for.
  if (bar && !texts.length) return update({ calibrating: { ...state.calibrating, pixels: [at], texts: [""] } });
  const next = { ...state.calibrating, pixels: [...(name === "rim" ? pixels : pixels.slice(0, texts.length)), at] };
  if (name === "rim" && next.pixels.length === 3) return edit("set_rim", { pixels: next.pixels }).then(goOn);
  update({ calibrating: next });
  if (name === "rim") return;
  if (pixels.length === texts.length) $("ask-value").value = name === "radial" && !texts.length ? "0" : "";
  queueMicrotask(() => ($("ask-value").focus(), $("ask-value").select()));
}

/** Resolves to whether the question is done with. After a refusal both points stay, and both values can be changed. */
async function answer() {
  const { name, part, pixels, texts, bar } = state.calibrating;
  const [first, value] = ["ask-first", "ask-value"].map((id) => $(id).value.trim());
  if (!value) return false;
  if (bar) {
    const view = await submit(`${name}-start`, { "ask-value": value }, "set_scale_bar", {
      name,
      pixels,
      length: value,
    });
    if (view && state.calibrating) update({ calibrating: { name, part, pixels: [], texts: [], zero: true, bar } });
    return Boolean(view);
  }
  if (!texts.length) {
    $("ask-first").value = value;
    update({ calibrating: { name, part, pixels, texts: [value] } });
    return true;
  }
  const values = [first, value];
  const areYears = axisOf({ name, part })?.scale === "date" && values.every((text) => /^\d{4}$/.test(text));
  // A rare scale stays what it is.
  const scale = $("ask-log").checked ? "log" : areYears ? "date" : axisOf({ name, part })?.curve ? null : "linear";
  const parameters = { name, part, pixels, values, scale, tilted: $("ask-tilted").checked };
  const typed = { "ask-first": first, "ask-value": value };
  const view = await submit(`${name}${part ? `_${part}` : ""}-start`, typed, "set_axis", parameters);
  if (!view && state.refusal) $(state.refusal.field).focus();
  return goOn(view);
}

/** To the next axis that is missing, once this one has been taken. */
function goOn(view) {
  if (!view || view.id !== state.view?.id || !state.calibrating) return false;
  if (view.missing.length) startCalibrating(view.missing[0], 0, state.calibrating.bar);
  else stopCalibrating();
  return true;
}

export function stopCalibrating() {
  update({ calibrating: null, cursor: null });
  $("stage").focus();
}

function showQuestion() {
  const { name, bar, pixels = [], texts = [] } = state.calibrating ?? {};
  $("ask").hidden = name === "rim" || pixels.length <= texts.length;
  if ($("ask").hidden) return;
  const [x, y] = toScreen(pixels.at(-1));
  $("ask-what").textContent = bar
    ? "Its length, such as 20 mV"
    : name === "radial" && !texts.length
      ? "Value at the centre"
      : "Value here: a number or a date";
  $("ask-options").hidden = $("ask-first").parentElement.hidden = bar || !texts.length;
  $("ask-tilted").parentElement.hidden = name === "radial";
  // Above and to the right, where it covers no tick label.
  const [width, height] = [$("ask").offsetWidth, $("ask").offsetHeight];
  $("ask").style.left = `${x + 18 + width < viewport.width ? x + 18 : x - 18 - width}px`;
  $("ask").style.top = `${y - 18 - height > 0 ? y - 18 - height : y + 18}px`;
}

export function startAsking() {
  $("ask").onsubmit = (event) => (event.preventDefault(), answer().then((done) => done && $("stage").focus()));
  $("ask").addEventListener("keydown", entryKeys(answer, stopCalibrating));
  for (const box of [$("ask-log"), $("ask-tilted")]) box.onclick = () => $("ask-value").focus();
  watch("calibrating zoom", showQuestion);
}
