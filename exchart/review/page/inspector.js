// Under the table: what is selected, where its value came from, and what can be done with it.

import { addCategory, reassign, remove, settle, useTool } from "./actions.js";
import { $, counted, element, fill, icon, key, row, sentence } from "./dom.js";
import { editCell } from "./editor.js";
import { edit } from "./edits.js";
import { point } from "./gestures.js";
import { insideOf, swatch } from "./looks.js";
import { menu } from "./menu.js";
import { isListed, isPart, nameOf, textIn } from "./parts.js";
import { allMarks, markAt, select } from "./selection.js";
import { ofSeries } from "./series-inspector.js";
import { state, watch } from "./state.js";
import { badge } from "./table.js";

const SOURCES = {
  measured: "Measured from the picture",
  vector: "Read exactly from the file's paths",
  printed: "Printed on the chart",
  corrected: "Placed or corrected by hand",
  confirmed: "Given by the model, and borne out by its mark",
  model: "Given by the model alone",
  imported: "Imported from a project",
};

// The keys of more series than this do not fit in a row.
const MOST_KEYS = 6;

// For the cells that have no one handle on the picture.
const ADVICE = {
  n: "The size of its group. Type it, unless the dots give it.",
  weight: "The study's weight, as it is printed.",
  samples: "F2 opens them all. W and a click adds one.",
};

export const button = (id, onclick, ...children) => element("button", { id, onclick }, children);
export const bin = (what, keys = "Del") =>
  element(
    "button",
    { id: "delete", onclick: remove, "aria-label": `Delete ${what}`, title: `Delete ${what} (${keys})` },
    icon("delete"),
  );

export function seriesMenu(own, first, merging = false) {
  const { series } = state.view;
  const words = ({ label }, i) => (i === own ? first : `${merging ? "Merge into" : "Move to"} ${label}`);
  const others = series.map((one, i) => (i === own || !one.aside) && [i, words(one, i)]);
  const options = [own < 0 && [-1, first], ...others, !merging && [series.length, "Move to a new series"]].filter(
    Boolean,
  );
  return menu({ id: "reassign", "aria-label": "Series", title: "Series (M)" }, options, own, (series) =>
    reassign(Number(series)),
  );
}

/** One click moves the selected marks to a series, which is known by its key. */
function seriesButtons(own) {
  const { series, kind } = state.view;
  const one = ({ label, aside }, i) =>
    i !== own &&
    !aside &&
    element(
      "button.to-series",
      { id: `to-series-${i}`, title: `Move to ${label}`, onclick: () => reassign(i) },
      swatch(i),
    );
  return kind !== "pie" && kind !== "heatmap" && series.length <= MOST_KEYS && series.map(one);
}

/** The pixel of the end of its error bar that is selected, if one is. */
const capOf = (mark, { handle } = state) =>
  ["low", "high"].includes(handle?.end) && !mark.parts.q1 ? mark.parts[handle.end].at : null;

function categoryMenu(spot) {
  const options = state.view.categories.map((name, i) => [
    i,
    `${i === spot[1] ? "" : "Move to "}${name || `category ${i + 1}`}`,
  ]);
  const choose = (category) => (
    edit("recategorise", { spot, category: Number(category) }),
    select([[spot[0], Number(category)]])
  );
  return menu({ id: "recategorise", "aria-label": "Category" }, options, spot[1], choose);
}

function ofMark(spot) {
  const { view } = state;
  const [series, mark] = [view.series[spot[0]], markAt(spot)];
  const place = view.grid ? view.categories[spot[1]] || `Category ${spot[1] + 1}` : `x = ${mark.x}`;
  const title = element("h3.gap", {}, view.series.length > 1 ? `${series.label} · ${place}` : place);
  if (!mark)
    return [
      title,
      element(
        "p.soft",
        {},
        "There is no mark here. Type its value, or press ",
        key("A"),
        " and click it on the picture.",
      ),
    ];
  if (!["value", "x"].includes(state.cell.field)) return ofPart(title, mark, state.cell.field);
  const isBubble = series.kind === "scatter" && !view.grid && !series.aside;
  const source = `${SOURCES[mark.source]}${mark.measures ? `; its mark measures ${mark.measures}` : ""}${mark.unused ? ". The template has no blank for it" : ""}${mark.pooled ? ". It is a pooled estimate" : ""}.`;
  return [
    row(title, element("span.value", {}, mark.text)),
    mark.doubt
      ? element("p.reason", { id: "reason" }, badge(mark), sentence(mark.doubt))
      : element("p.soft", {}, badge(mark), source),
    (mark.doubt || mark.measures) &&
      row(
        mark.doubt && button("confirm", () => settle("confirm"), "It is right", key("Space")),
        mark.measures && button("use-measurement", () => settle("use_measurement"), `Use ${mark.measures}`, key("U")),
      ),
    !view.polar &&
      view.kind !== "heatmap" &&
      !series.aside &&
      row(
        button("all-like", () => point(capOf(mark) ?? insideOf(series, mark)), icon("point"), "All like it"),
        element(".gap"),
        seriesButtons(spot[0]),
      ),
    row(
      view.kind !== "pie" && seriesMenu(spot[0], series.label),
      view.grid && categoryMenu(spot),
      isBubble && !mark.parts?.size && button("bubble", () => edit("make_bubble", { spot }), "Bubble"),
      bin("the mark"),
    ),
  ];
}

function ofPart(title, mark, field) {
  const { view, handle } = state;
  const lone = handle && isPart(handle.end) && isListed(handle.end) && mark.parts[handle.end];
  const [name, text] = lone ? [handle.end.split(" ")[0], lone.text] : [nameOf(field, view), textIn(mark, field)];
  const unkeyed = field === "size" && !view.sizeLegend;
  const advice = unkeyed
    ? "The largest bubble is 1. Type what this one stands for, and the others follow by area."
    : field in ADVICE && !lone
      ? ADVICE[field]
      : text
        ? "Drag it, or type its value."
        : ["Type its value, or press ", key("W"), " and click it."];
  const legend =
    field === "size" && view.sizeLegend && button("drop-sizes", () => edit("drop_sizes"), "Forget the legend");
  const cap = ["low", "high"].includes(field) && !mark.parts?.q1 && mark.parts?.[field]?.at;
  const allLike =
    cap && button("all-like", () => point(cap, false, { series: handle.spot[0] }), icon("point"), "All like it");
  const removable = text && !["q1", "q3", "from", "to"].includes(field);
  return [
    row(title, element("span.soft", {}, name), element("span.value", {}, text.includes(" ") ? "" : text)),
    mark.doubt ? element("p.reason", {}, badge(mark), sentence(mark.doubt)) : element("p.soft", {}, advice),
    row(allLike, element(".gap"), legend, removable && bin(`this ${/^(x_)?(low|high)$/.test(field) ? "end" : name}`)),
  ];
}

function ofCategory(index) {
  return [
    element("h3", {}, state.view.categories[index] || `Category ${index + 1}`),
    element("p.soft", {}, "Type a name, or paste a column of them."),
    row(
      button("rename", () => editCell(), "Rename", key("F2")),
      button("insert", () => addCategory(index), "Insert above"),
      element(".gap"),
      bin("the category", "Shift+Del"),
    ),
  ];
}

function ofChart() {
  return (
    !allMarks().length &&
    row(
      element("p.soft.gap", {}, "There are no marks yet."),
      button("start-adding", () => useTool("add"), "Click them", key("A")),
    )
  );
}

function errorBarButtons(spots) {
  const chosen = new Set(spots.map(String));
  const parts = allMarks().flatMap(({ spot, mark }) =>
    chosen.has(String(spot)) && !mark.parts?.q1 ? Object.keys(mark.parts ?? {}) : [],
  );
  const drop = (id, along_x, text, ...ends) =>
    ends.some((end) => parts.includes(end)) && button(id, () => edit("drop_error_bars", { spots, along_x }), text);
  return row(
    drop("drop-errors", false, "No error bars", "low", "high"),
    drop("drop-x-errors", true, "None along x", "x_low", "x_high"),
  );
}

function content() {
  const { cell, selection } = state;
  if (selection.length > 1)
    return [
      element("h3", {}, `${counted(selection.length, "mark")} selected`),
      markAt(selection[0])?.doubt &&
        row(
          element("p.reason.gap", {}, sentence(markAt(selection[0]).doubt)),
          button("confirm", () => settle("confirm"), "They are right", key("Space")),
        ),
      row(seriesButtons(-1), seriesMenu(-1, "Move to…"), bin("the marks")),
      errorBarButtons(selection),
    ];
  if (selection.length) return ofMark(selection[0]);
  return cell?.field === "series"
    ? ofSeries(cell.series)
    : cell?.field === "category"
      ? ofCategory(cell.key)
      : ofChart();
}

export function startInspector() {
  watch("view selection cell handle hidden drafts", () => {
    fill($("inspector"), state.view && content());
    $("selected").hidden = !$("inspector").firstChild;
  });
}
