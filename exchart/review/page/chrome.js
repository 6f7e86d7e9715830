// Around the picture and the table: the header, the tools, the notices, the hint and the state of saving.

import { chooseSeries, useTool } from "./actions.js";
import { instruction } from "./calibrating.js";
import { $, counted, element, fill, icon, key, menu, sentence } from "./dom.js";
import { edit } from "./edits.js";
import { partTool } from "./parts.js";
import { doubtful, markAt, stepDoubts } from "./selection.js";
import { accept, acceptedBefore, skip, undo, upNext } from "./session.js";
import { state, update, watch } from "./state.js";
import { fit, viewport, zoomBy } from "./viewport.js";

export const STATES = {
  check: "To check",
  failed: "No table",
  ok: "Looks right",
  unread: "Waiting",
  reviewed: "Reviewed",
};

/** Where in its file a chart lies, or where the reading of a PDF has got to. */
export const placeIn = ({ page, letter, state }) =>
  [page && `${state === "unread" ? "from " : ""}p. ${page}`, letter && `(${letter})`].filter(Boolean).join(" ");

const pressed = (id, on) => $(id).setAttribute("aria-pressed", String(on));

function header() {
  const { view, waiting } = state;
  const label = (view ?? waiting)?.label ?? "";
  document.body.classList.toggle("has-chart", Boolean(view));
  document.title = label ? `${label} · ExChart` : "ExChart";
  fill($("name"), label);
  $("status").hidden = !view;
  if (!view) return;
  $("caption").hidden = !placeIn(view) && !view.caption;
  fill($("caption"), element("b", {}, placeIn(view)), " ", view.caption);
  $("status").className = `pill ${view.state}`;
  fill($("status"), icon(view.state), STATES[view.state]);
  const [next, failed] = [upNext(), view.status === "failed"];
  const words = failed ? "Skip" : view.reviewed ? (next ? "Next" : "Accepted") : next ? "Accept and next" : "Accept";
  fill($("accept"), words, words !== "Accepted" && key(failed ? "]" : "↵"));
  Object.assign($("accept"), {
    disabled: failed ? state.items.length < 2 : words === "Accepted",
    onclick: failed ? () => skip(1) : accept,
  });
  $("accept").classList.toggle("primary", !failed);
  $("undo").disabled = !view.canUndo && !acceptedBefore();
  $("redo").disabled = !view.canRedo;
  $("copy").disabled = failed;
}

function tools() {
  const { view, tool, parts, tab } = state;
  pressed("select-tool", tool === "select");
  pressed("add-tool", tool === "add" && !parts);
  pressed("parts-tool", tool === "add" && parts);
  $("parts-tool").hidden = !view || !partTool(view);
  fill($("parts-tool"), icon("whisker"), view && partTool(view)?.name);
  pressed("snap", state.snap);
  pressed("labels", state.labels);
  for (const name of ["table", "axes"]) {
    $(`${name}-tab`).setAttribute("aria-selected", String(tab === name));
    $(`${name}-pane`).hidden = tab !== name;
  }
  const options = (view?.series ?? []).map((series, i) => [i, `to ${series.label}`]);
  const attributes = { "aria-label": "Series to add to", hidden: tool !== "add" || parts || options.length < 2 };
  fill(
    $("active-series"),
    menu({ id: "series-menu", ...attributes }, options, state.series, (series) => chooseSeries(Number(series))),
  );
}

function notices() {
  if (!state.view) return;
  const { reasons, status, edited } = state.view;
  const [count, failed] = [doubtful().length, status === "failed"];
  const next = element("button", { id: "next-doubt", onclick: () => stepDoubts(1) }, "Next", key("D"));
  const texts = element(
    "div",
    {},
    edited && element("b", {}, "Before your edits"),
    reasons.map((reason) => element("p", {}, sentence(reason))),
  );
  fill(
    $("notices"),
    count > 0 &&
      element(".notice", {}, icon("check"), element("b.gap", {}, `${counted(count, "value")} to check`), next),
    reasons.length > 0 &&
      element(`.notice.${failed ? "failed" : edited ? "past" : ""}`, {}, icon(failed ? "failed" : "check"), texts),
  );
}

function hint() {
  const { view, calibrating, handle, cell, busy } = state;
  const tip = (keys, text) => element("span", {}, key(keys), ` ${text}`);
  const lead = (text) => element("span", {}, element("b", {}, text));
  if (busy) return lead(busy);
  if (calibrating)
    return [
      lead(instruction(calibrating)),
      view.status === "failed" && tip("T", "let the reader try"),
      tip("Esc", "cancel"),
    ];
  if (!view.kind) return lead("Choose the type of chart");
  if (state.tool === "add" && state.parts)
    return [lead(partTool(view)?.hint), tip("Alt", "no snapping"), tip("Esc", "done")];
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
    return [lead("The axes are set"), tip("T", "trace the marks"), tip("A", "click them")];
  if (handle?.kind === "mark")
    return [
      element("span", {}, "Drag it, or type its value"),
      tip("↑ ↓", "nudge"),
      markAt(handle.spot).parts && tip("B", "its next end"),
      tip("Alt", "no snapping"),
      tip("Del", "delete"),
    ];
  if (cell?.field === "series" || cell?.field === "category")
    return [element("span", {}, "Type its name"), tip("Del", `delete the ${cell.field}`), tip("Esc", "let go")];
  if (state.tab === "axes")
    return [
      element("span", {}, "Drag a line onto its tick"),
      tip("J K", "select a line"),
      tip("Shift", "drag to tilt"),
    ];
  return [
    element("span", {}, "Drag a mark or type in the table to correct it"),
    tip("H", "hold to see the picture alone"),
  ];
}

function saving() {
  const { view, pending, failure, offline } = state;
  const alarm =
    failure?.text ||
    (offline && "The server cannot be reached, so edits cannot be saved. All that was shown as saved is on the disk.");
  $("failure").hidden = !alarm;
  const dismiss = element(
    "button.quiet",
    { "aria-label": "Dismiss", onclick: () => update({ failure: null }) },
    icon("failed"),
  );
  fill($("failure"), icon("check"), element("span.gap", {}, alarm), failure && dismiss);
  if (!view) return;
  const unsaved = failure?.id === view.id;
  const path = element("span.path", {}, element("bdi", { dir: "ltr" }, view.file));
  Object.assign($("saved"), { className: unsaved && !pending ? "unsaved" : "", title: view.file });
  fill(
    $("saved"),
    pending
      ? [icon("unread"), "Saving…"]
      : unsaved
        ? [icon("failed"), "The last edit was not saved"]
        : [icon("reviewed"), "Saved to", path],
  );
}

export function startChrome() {
  for (const button of document.querySelectorAll("[data-icon]")) button.prepend(icon(button.dataset.icon));
  const clicks = {
    undo,
    redo: () => edit("redo"),
    "select-tool": () => useTool("select"),
    "add-tool": () => useTool("add"),
    "parts-tool": () => useTool("add", true),
    snap: () => update({ snap: !state.snap }),
    labels: () => update({ labels: !state.labels }),
    "zoom-in": () => zoomBy(1.5),
    "zoom-out": () => zoomBy(1 / 1.5),
    fit,
    "table-tab": () => update({ tab: "table", calibrating: null, handle: null }),
    "axes-tab": () => update({ tab: "axes", tool: "select", selection: [], cell: null, handle: null }),
  };
  for (const [id, onclick] of Object.entries(clicks)) $(id).onclick = onclick;
  watch("view waiting items", header);
  watch("opening", () => document.body.classList.toggle("opening", state.opening));
  watch("view tool parts tab snap labels series", tools);
  watch("view", notices);
  watch("view tool parts tab calibrating handle cell busy", () => state.view && fill($("hint"), hint()));
  watch("view pending failure offline", saving);
  watch("zoom", () => fill($("fit"), `${Math.round(100 * viewport.scale)}%`));
}
