// The bar under the table: what applies to all of it.

import { addCategory, addSeries, clearMarks } from "./actions.js";
import { $, element, fill, icon } from "./dom.js";
import { edit } from "./edits.js";
import { field, fieldGroup } from "./fields.js";
import { state, watch } from "./state.js";

function meaningField() {
  const { send, handlers } = fieldGroup(["meaning"], "explain_error_bars", (meaning) => ({ meaning }));
  // As when one is chosen from the list.
  const onchange = (event) => event.target === document.activeElement && send();
  const attributes = { id: "meaning", value: state.view.errorBars, list: "meanings", placeholder: "SD, SE, CI" };
  return element("label", { id: "meaning-label", ...handlers }, "Error bars", field({ ...attributes, onchange }));
}

function tableActions() {
  const { view } = state;
  const onchange = (event) => edit("stack", { stacked: event.target.checked });
  return [
    view.kind !== "pie" &&
      element(
        "button.quiet",
        { id: "add-series", onclick: addSeries, title: "Add a series (N)" },
        icon("plus"),
        "Series",
      ),
    view.grid &&
      element(
        "button.quiet",
        { id: "add-category", onclick: () => addCategory(), title: "Add a category (Shift+N)" },
        icon("plus"),
        "Category",
      ),
    view.numbering?.length > 2 &&
      element(
        "button.quiet",
        { id: "number-categories", onclick: () => edit("number_categories"), title: "Number the unnamed categories" },
        `Number ${view.numbering[0]}–${view.numbering.at(-1)}`,
      ),
    view.status !== "failed" &&
      element(
        "button.quiet",
        { id: "clear", onclick: clearMarks, title: "Delete every mark, and click them yourself" },
        icon("delete"),
        "Clear",
      ),
    element(".gap"),
    view.templated &&
      element(
        "button.quiet",
        {
          id: "drop-template",
          onclick: () => edit("drop_template"),
          title: "The CSV is this chart's template, filled in",
        },
        "Drop template",
      ),
    view.errorBars !== null && meaningField(),
    ["bar", "area", "histogram"].includes(view.kind) &&
      view.series.length > 1 &&
      !["waterfall", "range"].includes(view.form) &&
      element(
        "label",
        {},
        element("input", { id: "stacked", type: "checkbox", checked: view.stacked, onchange }),
        "Stacked",
      ),
  ];
}

export function startTableActions() {
  watch("view drafts", () => state.view && fill($("table-actions"), tableActions()));
}
