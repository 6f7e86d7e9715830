// The line under the picture, which says what the keys do now.

import { instruction } from "./calibrating.js";
import { $, element, fill, key } from "./dom.js";
import { isCellOpen } from "./editor.js";
import { keyOwner } from "./focus.js";
import { wayFor } from "./handles.js";
import { isOfMark, partTool } from "./parts.js";
import { markAt } from "./selection.js";
import { state, watch } from "./state.js";

const tip = (keys, text) => element("span", {}, key(keys), ` ${text}`);
const say = (text) => element("span", {}, text);
const lead = (text) => element("span", {}, element("b", {}, text));

/** Those that change the handle's value. */
function arrowsFor(handle) {
  const way = wayFor(handle);
  return !way ? "← ↑ ↓ →" : !state.view.polar && Math.abs(way[0]) > Math.abs(way[1]) ? "← →" : "↑ ↓";
}

function inTable({ cell, handle } = state) {
  if (isOfMark(cell))
    return [say("Type its value"), tip("← ↑ ↓ →", "next cell"), handle && tip("G", "to the picture, to nudge it")];
  const naming = cell.resting ? tip("F2", "rename") : say("Type its name, or click or drag over it in the picture");
  return [naming, tip("Shift Del", `delete the ${cell.field}`), tip("Esc", "let go")];
}

function hint() {
  const { view, calibrating, handle, cell, busy } = state;
  const owner = keyOwner();
  if (busy) return lead(busy);
  if (calibrating)
    return [
      lead(instruction(calibrating)),
      view.status === "failed" && owner !== "field" && tip("T", "let the reader try"),
      tip("Esc", "cancel"),
    ];
  if (owner === "menu") return [tip("↑ ↓", "choose"), tip("↵", "do it"), tip("Esc", "cancel")];
  if (owner === "field")
    return [tip("↵", isCellOpen() ? "enter, and go down" : "enter"), tip("Tab", "go on"), tip("Esc", "cancel")];
  if (owner === "table") return inTable();
  if (view.state === "dismissed") return say("This was dismissed as no chart");
  if (!view.kind) return lead("Choose the type of chart");
  if (state.tool === "point")
    return [
      lead(cell && !isOfMark(cell) ? "Click the next, or a text to name this one" : "Click a mark, a curve or a key"),
      say("Draw along a curve"),
      tip("Shift", "add to the series"),
      tip("Esc", "done"),
    ];
  if (state.tool === "ignore")
    return [lead("Draw a box round what is not data"), tip("Shift", "brush"), tip("Esc", "done")];
  if (state.place?.leftover) return [lead("This is in no series"), tip("Space", "add all like it"), tip("I", "ignore")];
  if (state.tool === "add" && state.parts)
    return [
      lead(cell?.field === "samples" ? "Click each further sample" : partTool(view)?.hint),
      tip("Alt", "no snapping"),
      tip("Esc", "done"),
    ];
  if (state.tool === "add") {
    const empty = view.grid && cell?.field === "value" && !markAt([cell.series, cell.key]) && view.categories[cell.key];
    const what =
      {
        bar: "the end of each bar",
        histogram: "the top of each bin",
        box: "each median",
        pie: "each edge between two wedges",
      }[view.kind] ?? "each point";
    return [
      lead(`Click ${empty ? `the mark for ${empty}` : what}`),
      view.kind !== "pie" && tip("N", "new series"),
      tip("Esc", "done"),
    ];
  }
  if (view.status === "failed" && !view.missing.length)
    return [lead("The axes are set"), tip("T", "trace the marks"), tip("P", "point at them"), tip("A", "click them")];
  if (handle?.kind === "mark")
    return [
      say("Drag it, or type its value"),
      tip(arrowsFor(handle), "nudge"),
      markAt(handle.spot).parts && tip("B", "its next end"),
      tip("Alt", "no snapping"),
      tip("Del", "delete"),
    ];
  if (cell && !isOfMark(cell))
    return [lead("Click its name in the picture, or drag over the words"), tip("F2", "type it"), tip("Esc", "let go")];
  if (handle) return [say("Drag it"), tip(arrowsFor(handle), "nudge"), tip("Esc", "let go")];
  if (state.tab === "axes")
    return [say("Drag a line onto its tick"), tip("J K", "select a line"), tip("Shift", "drag to tilt")];
  if (view.kind === "heatmap") return [say("Select a cell, and type"), tip("H", "hold to see the picture alone")];
  return [
    say("Click what is missing"),
    view.polar ? say("Drag a mark") : [say("Draw along a curve or legend"), say("Circle what is not data")],
    tip("Right-click", "delete or add"),
  ];
}

export function startHint() {
  watch("view tool parts tab calibrating handle cell place busy focused", () => state.view && fill($("hint"), hint()));
}
