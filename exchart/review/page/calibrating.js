// Setting an axis by hand: a click and a value, twice. A pie takes three clicks on its rim.

import { $ } from "./dom.js";
import { edit } from "./edits.js";
import { state, update, watch } from "./state.js";
import { toScreen, viewport } from "./viewport.js";

export const AXIS_NAMES = { x: "x axis", y: "y axis", y2: "second y axis", radial: "radial axis", rim: "rim" };

/** `part` counts the breaks before the stretch that is to be set. */
export function startCalibrating(name, part = 0) {
  $("ask").reset();
  update({
    calibrating: { name, part, pixels: [], texts: [] },
    tool: "select",
    tab: "axes",
    selection: [],
    cell: null,
    handle: null,
  });
  $("stage").focus();
}

export function instruction({ name, part, pixels, texts }) {
  if (name === "rim") return `Click three points around the pie's rim (${pixels.length + 1} of 3)`;
  if (pixels.length > texts.length) return "Type the value at that point";
  if (name === "radial") return texts.length ? "Click where a labelled ring crosses a spoke" : "Click the centre";
  const where = `on the ${AXIS_NAMES[name]}${part ? " beyond the break" : ""}`;
  return texts.length ? `Click another tick ${where}, far from the first` : `Click a labelled tick ${where}`;
}

/** A second click before the value is typed corrects the first. */
export function addPoint(at) {
  const { name, pixels, texts } = state.calibrating;
  const next = { ...state.calibrating, pixels: [...(name === "rim" ? pixels : pixels.slice(0, texts.length)), at] };
  if (name === "rim" && next.pixels.length === 3) return finish("set_rim", { pixels: next.pixels });
  update({ calibrating: next });
  if (name === "rim") return;
  $("ask-value").value = name === "radial" && !texts.length ? "0" : "";
  queueMicrotask(() => ($("ask-value").focus(), $("ask-value").select()));
}

function answer(event) {
  event.preventDefault();
  const { name, part, pixels, texts } = state.calibrating;
  const values = [...texts, $("ask-value").value.trim()];
  if (!values.at(-1)) return;
  $("stage").focus();
  update({ calibrating: { name, part, pixels, texts: values } });
  if (values.length < 2) return;
  finish("set_axis", {
    name,
    part,
    pixels,
    values,
    scale: $("ask-log").checked ? "log" : "linear",
    tilted: $("ask-tilted").checked,
  });
}

async function finish(name, parameters) {
  const [{ name: again, part }, id] = [state.calibrating, state.view.id];
  // The next axis can be started on while this one is saved.
  const next = state.view.missing.find((missing) => missing !== again);
  if (next) startCalibrating(next);
  else update({ calibrating: null, cursor: null });
  if (!(await edit(name, parameters)) && state.view?.id === id) startCalibrating(again, part);
}

function showQuestion() {
  const { name, pixels = [], texts = [] } = state.calibrating ?? {};
  $("ask").hidden = name === "rim" || pixels.length <= texts.length;
  if ($("ask").hidden) return;
  const [x, y] = toScreen(pixels.at(-1));
  $("ask-what").textContent =
    name === "radial" && !texts.length ? "Value at the centre" : "Value here: a number or a date";
  $("ask-options").hidden = !texts.length;
  $("ask-tilted").parentElement.hidden = name === "radial";
  // Above and to the right, where it covers no tick label.
  const [width, height] = [$("ask").offsetWidth, $("ask").offsetHeight];
  $("ask").style.left = `${x + 18 + width < viewport.width ? x + 18 : x - 18 - width}px`;
  $("ask").style.top = `${y - 18 - height > 0 ? y - 18 - height : y + 18}px`;
}

export function startAsking() {
  $("ask").onsubmit = answer;
  for (const box of [$("ask-log"), $("ask-tilted")]) box.onclick = () => $("ask-value").focus();
  watch("calibrating zoom", showQuestion);
}
