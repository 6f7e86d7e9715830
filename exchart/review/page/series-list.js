// The list of series, each with its own key cut from the picture, and the lines that are in no table.

import { $, counted, element, fill, icon, toast } from "./dom.js";
import { edit, unsettled } from "./edits.js";
import { swatch } from "./looks.js";
import { deleteSeries } from "./quick-clicks.js";
import { select, selectCell } from "./selection.js";
import { state, update, watch } from "./state.js";
import { inTurn } from "./turns.js";

// The series that is being dragged onto another.
let held = null;

export function stepSeries(step, { view, cell } = state) {
  const here = cell?.field === "series" ? cell.series : step > 0 ? -1 : 0;
  if (view.series.length)
    selectCell({ field: "series", series: (here + step + view.series.length) % view.series.length });
}

export const toggleHidden = (series, { hidden } = state) =>
  update({ hidden: hidden.includes(series) ? hidden.filter((one) => one !== series) : [...hidden, series] });

function seriesChip({ name, label, marks }, index) {
  const { cell, hidden } = state;
  const attributes = {
    id: `series-${index}`,
    title: `${label}: ${counted(marks.length, "value")}. Drag it onto another series to merge them`,
    "aria-pressed": cell?.field === "series" && cell.series === index && "true",
    tabindex: -1,
    onclick: () => inTurn(() => ($("sheet").focus(), selectCell({ field: "series", series: index }))),
    onpointerdown: (event) => event.button || hold(index),
    onpointerup: () => merge(held, index),
    onpointerenter: () => update({ hovered: index }),
    onpointerleave: () => update({ hovered: null }),
  };
  const text = element(`span.${name ? "" : "unnamed"}`, {}, label);
  const look = hidden.includes(index) ? "unseen" : "";
  const chip = element(`button.chip.${look}`, attributes, swatch(index), text, element("small", {}, marks.length));
  const drop = {
    id: `drop-series-${index}`,
    "aria-label": `Delete ${label}`,
    title: "Delete this series",
    tabindex: -1,
    onclick: () => inTurn(() => deleteSeries(index)),
  };
  return element("span.series", {}, chip, element("button.drop", drop, icon("failed")));
}

function hold(series) {
  held = series;
  $("series-list").classList.toggle("holding", series !== null);
}

async function merge(series, into) {
  if (series === null || series === into || unsettled()) return;
  const [one, other] = [series, into].map((i) => state.view.series[i].label);
  select([]);
  if (await edit("merge_series", { series, into })) toast(`Merged “${one}” into “${other}”`);
}

function guideChip({ role, name }, guide) {
  const title = `A ${role === "fit" ? "fit" : "reference line"}, which is in no table. Click to make it data`;
  const attributes = { id: `guide-${guide}`, title, onclick: () => edit("make_data", { guide }) };
  return element("button.chip.guide", attributes, icon("plus"), element("span", {}, name || role));
}

export function startSeriesList() {
  let shape = null;
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => hold(null));
  watch("view picture cell hidden", () => {
    const { view } = state;
    if (!view) return;
    // Series are hidden by their numbers, which hold for as long as none comes or goes.
    if (shape !== (shape = `${view.id} ${view.series.length}`)) update({ hidden: [], hovered: null });
    const guides = view.grid || view.polar ? [] : view.guides;
    $("series-list").hidden = view.series.length + guides.length < 2 || view.kind === "heatmap";
    fill($("series-list"), !$("series-list").hidden && [view.series.map(seriesChip), guides.map(guideChip)]);
    $("series-list").querySelector("[aria-pressed]")?.scrollIntoView({ block: "nearest" });
  });
}
