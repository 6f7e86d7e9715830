// Under the table, while a series' name is selected: all that can be done with the series.

import { element, icon, key, row } from "./dom.js";
import { editCell } from "./editor.js";
import { edit } from "./edits.js";
import { field, fieldGroup } from "./fields.js";
import { bin, button, seriesMenu } from "./inspector.js";
import { menu } from "./menu.js";
import { select, selectCell } from "./selection.js";
import { toggleHidden } from "./series-list.js";
import { state } from "./state.js";

const DRAWN_AS = [
  ["bar", "As bars"],
  ["line", "As a line"],
  ["scatter", "As dots"],
  ["area", "As an area"],
  ["box", "As boxes"],
  ["histogram", "As bins"],
];

function kindMenu(index) {
  const { kind, grid, polar, series } = state.view;
  const offered = ([one]) => [kind, series[index].kind, "line", "scatter", grid && "bar"].includes(one);
  const choose = (one) => edit("draw_series_as", { series: index, kind: one });
  const attributes = { id: "drawn-as", "aria-label": "How it is drawn" };
  return !polar && kind && kind !== "heatmap" && menu(attributes, DRAWN_AS.filter(offered), series[index].kind, choose);
}

function axisChoice(series, name, words) {
  const onchange = (event) => edit("choose_axis", { series, second: false, [name]: event.target.checked });
  const box = element("input", { id: name, type: "checkbox", checked: state.view.series[series][name], onchange });
  return element("label", {}, box, words);
}

/** A small field whose text is sent as the edit's `parameter`. */
function entry(series, name, parameter, words) {
  const id = `${parameter}-${series}`;
  const { handlers } = fieldGroup([id], name, (text) => ({ series, [parameter]: text }));
  return element("label.entry", { id: `${id}-label`, ...handlers }, words, field({ id, value: "" }));
}

export function ofSeries(series) {
  const { view, hidden } = state;
  const [own, several] = [view.series[series], view.series.filter(({ aside }) => !aside).length > 1];
  const hide = button("hide", () => toggleHidden(series), hidden.includes(series) ? "Show" : "Hide");
  const title = element("h3.gap", {}, own.label);
  if (own.aside) return row(title, hide, bin("them all", "Shift+Del"));
  const isCurve = ["line", "area"].includes(own.kind) && !view.grid && !view.polar;
  const hasEnd = (end) => own.marks.some(({ parts }) => parts?.[end] && !parts.q1);
  const dropEnds = (end, words) =>
    hasEnd(end) && button(`drop-${end}`, () => edit("drop_ends", { series, end }), words);
  const keepOnly = () => (edit("keep_only", { series }), selectCell({ field: "series", series: 0 }));
  return [
    row(
      title,
      button("rename", () => editCell(), "Rename", key("F2")),
      hide,
      bin("the series", "Shift+Del"),
    ),
    element(
      ".group.wrapping",
      {},
      several && [
        button("keep-only", keepOnly, "Only this"),
        seriesMenu(series, "Merge into…", true),
        kindMenu(series),
      ],
      isCurve &&
        several &&
        button("make-fit", () => (edit("make_fit", { series }), select([])), icon("curve"), "It is a fit"),
      isCurve && !view.templated && entry(series, "sample_evenly", "step", "Every x"),
      dropEnds("high", "No upper ends"),
      dropEnds("low", "No lower ends"),
      own.marks.some(({ parts }) => parts?.["sample 1"]) &&
        button("drop-samples", () => edit("drop_samples", { series }), "No samples"),
      (view.fields.includes("n") || own.banded) && entry(series, "type_counts", "count", "n of each"),
      view.axes.y2 && axisChoice(series, "second", "On the second y axis"),
      view.axes.y3 && axisChoice(series, "third", "On the third"),
    ),
  ];
}
