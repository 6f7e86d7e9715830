// Around the picture and the table: the header, the tools, the notices and the state of saving.

import { accept, leadsBack } from "./accepting.js";
import { chooseSeries, readWithoutAreas, useTool } from "./actions.js";
import { $, counted, element, fill, icon, key } from "./dom.js";
import { edit } from "./edits.js";
import { keyOwner } from "./focus.js";
import { menu } from "./menu.js";
import { partTool } from "./parts.js";
import { doubtful } from "./selection.js";
import { skip, upNext } from "./session.js";
import { state, update, watch } from "./state.js";
import { fit, viewport, zoomBy } from "./viewport.js";

export const STATES = {
  check: "To check",
  failed: "No table",
  ok: "Looks right",
  unread: "Waiting",
  reviewed: "Reviewed",
  dismissed: "No chart",
};

const REREADS = "Read the whole chart again without the ignored areas. Your own work stays";

export const sureness = (confidence) => `${Math.floor(100 * confidence)}% sure`;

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
  $("reopen").hidden = !view?.reviewed;
  if (!view) return;
  $("caption").hidden = !placeIn(view) && !view.caption;
  fill($("caption"), element("b", {}, placeIn(view)), " ", view.caption);
  $("status").className = `pill ${view.state}`;
  fill($("status"), icon(view.state), STATES[view.state]);
  fill($("confidence"), view.confidence !== null && !view.reviewed && sureness(view.confidence));
  const [next, failed] = [upNext(), view.status === "failed"];
  const doubts = view.edited && doubtful().length;
  const plain = doubts ? `Accept with ${counted(doubts, "doubt")}` : next ? "Accept and next" : "Accept";
  const accepting = state.question ? "Accept anyway" : plain;
  const words = failed ? "Skip" : view.reviewed && !state.question ? (next ? "Next" : "Accepted") : accepting;
  const isEnterTaken = !state.question && ["table", "field", "menu"].includes(keyOwner());
  fill($("accept"), words, words !== "Accepted" && key(failed ? "]" : isEnterTaken ? "Ctrl ↵" : "↵"));
  Object.assign($("accept"), {
    disabled: failed ? state.items.length < 2 : words === "Accepted",
    onclick: failed ? () => skip(1) : () => accept(),
  });
  $("accept").classList.toggle("primary", !failed);
  $("undo").disabled = !view.canUndo && !leadsBack();
  $("redo").disabled = !view.canRedo;
  $("copy").disabled = failed;
}

function tools() {
  const { view, tool, parts, tab } = state;
  pressed("select-tool", tool === "select");
  pressed("point-tool", tool === "point");
  pressed("ignore-tool", tool === "ignore");
  $("point-tool").hidden = view?.kind === "heatmap";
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
    tool !== "add" &&
      view?.excluded.length > 0 && [
        element("button.quiet.soft", { id: "reread", title: REREADS, onclick: readWithoutAreas }, "Read again"),
        tool === "ignore" &&
          element(
            "button.quiet.soft",
            { id: "drop-exclusions", onclick: () => edit("drop_exclusions") },
            "Ignore nothing",
          ),
      ],
  );
}

/** What the last edit changed besides what it named. */
function sideEffects() {
  const also = state.view?.also ?? [];
  $("also").hidden = !also.length;
  fill(
    $("also"),
    element(
      ".gap",
      {},
      element("b", {}, "That also changed"),
      also.map((text) => element("p", {}, text)),
    ),
    element("button", { id: "undo-also", onclick: () => edit("undo") }, icon("undo"), "Undo"),
  );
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
    redo: () => edit("redo"),
    "select-tool": () => useTool("select"),
    "point-tool": () => useTool("point"),
    "ignore-tool": () => useTool("ignore"),
    "add-tool": () => useTool("add"),
    "parts-tool": () => useTool("add", true),
    snap: () => update({ snap: !state.snap }),
    labels: () => update({ labels: !state.labels }),
    "zoom-in": () => zoomBy(1.5),
    "zoom-out": () => zoomBy(1 / 1.5),
    fit: (event) => fit(event.shiftKey),
    "table-tab": () => update({ tab: "table", calibrating: null, handle: null }),
    "axes-tab": () => update({ tab: "axes", tool: "select", selection: [], cell: null, handle: null }),
  };
  for (const [id, onclick] of Object.entries(clicks)) $(id).onclick = onclick;
  watch("view waiting items question focused cell tab", header);
  watch("opening", () => document.body.classList.toggle("opening", state.opening));
  watch("view tool parts tab snap labels series", tools);
  watch("view", sideEffects);
  watch("view pending failure offline", saving);
  watch("zoom", () => fill($("fit"), `${Math.round(100 * viewport.scale)}%`));
}
