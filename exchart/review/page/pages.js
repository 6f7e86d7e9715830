// The pages of the chart's file, with their charts outlined. A box that is drawn on one is read as a chart.

import { get, post } from "./api.js";
import { $, element, fill, icon, key, sentence, toast } from "./dom.js";
import { allSaved, edit, remember } from "./edits.js";
import { open, refresh, visited } from "./session.js";
import { state, update } from "./state.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// Shares of the page: the least side of a box, and a step of the crosshair.
const [SMALLEST, STEP] = [0.02, 0.005];

// While it is open: {id, file, count, charts, page, corner, aim, busy, fault}. Places are shares of the page.
let shown = null;

const clamp = (share) => Math.min(Math.max(share, 0), 1);
const boxOf = (one, other) => [Math.min, Math.max].flatMap((most) => [0, 1].map((i) => most(one[i], other[i])));

function change(changes) {
  Object.assign(shown, changes);
  render();
}

function placed(node, [left, top, right, bottom]) {
  const sides = { left, top, width: right - left, height: bottom - top };
  for (const [name, share] of Object.entries(sides)) node.style[name] = `${100 * share}%`;
  return node;
}

/** Or take that back. */
async function dismiss({ id, state: own }) {
  if (id !== state.view?.id) remember(await get(`charts/${id}`));
  await edit(own === "dismissed" ? "reopen" : "dismiss", {}, { id });
  change(await get(`charts/${shown.id}/pages`));
}

function outline(chart) {
  const isOut = chart.state === "dismissed";
  const title = isOut ? "It is a chart after all" : "Dismiss: it is no chart, or not one";
  const buttons = [
    element(
      "button",
      { id: `open-${chart.id}`, onclick: () => ($("pages-sheet").close(), open(chart.id)) },
      chart.label,
    ),
    element(
      "button",
      { id: `dismiss-${chart.id}`, title, "aria-label": title, onclick: () => dismiss(chart) },
      icon(isOut ? "undo" : "failed"),
    ),
  ];
  return placed(element(`.outline.${chart.state}`, {}, element("span", {}, buttons)), chart.box);
}

async function read(box) {
  change({ corner: null });
  if (box[2] - box[0] < SMALLEST || box[3] - box[1] < SMALLEST) return;
  change({ busy: box, fault: "" });
  try {
    const [first] = await post(`charts/${shown.id}/pages/${shown.page}`, { shares: box });
    update({ items: await refresh() });
    $("pages-sheet").close();
    open(first);
  } catch (error) {
    change({ busy: null, fault: sentence(error.message) });
  }
}

function shareOf({ clientX, clientY }) {
  const { left, top, width, height } = $("page").getBoundingClientRect();
  return [clamp((clientX - left) / width), clamp((clientY - top) / height)];
}

const POINTER = {
  onpointerdown(event) {
    if (event.button || shown.busy || event.target.closest("button")) return;
    $("page").setPointerCapture(event.pointerId);
    change({ corner: shareOf(event), aim: shareOf(event) });
  },
  onpointermove: (event) => shown.corner && change({ aim: shareOf(event) }),
  onpointerup: (event) => shown.corner && read(boxOf(shown.corner, shareOf(event))),
};

function turnTo(page) {
  change({ page: Math.min(Math.max(page, 1), shown.count), corner: null, fault: "" });
  $(`thumb-${shown.page}`)?.scrollIntoView({ block: "nearest" });
}

function onKey(event) {
  const { key, shiftKey, target } = event;
  const { corner, aim = [0.5, 0.5], page, busy } = shown;
  if (busy || !(key in STEPS || /^Page/.test(key) || (key === " " && !target.matches("button")))) return;
  event.preventDefault();
  if (/^Page/.test(key)) return turnTo(page + (key === "PageUp" ? -1 : 1));
  if (key === " ") return corner ? read(boxOf(corner, aim)) : change({ corner: aim, aim });
  change({ aim: aim.map((share, i) => clamp(share + STEPS[key][i] * STEP * (shiftKey ? 10 : 1))) });
  $("aim").scrollIntoView({ block: "nearest" });
}

function render() {
  const { id, file, count, charts, page, corner, aim, busy, fault } = shown;
  const on = (number) => charts.filter((chart) => chart.page === number);
  const picture = (number, query = "") =>
    element("img", {
      src: `api/charts/${id}/pages/${number}${query}`,
      alt: `Page ${number}`,
      loading: "lazy",
      draggable: "false",
    });
  const thumb = (_, i) =>
    element(
      "button",
      { id: `thumb-${i + 1}`, "aria-current": String(i + 1 === page), tabindex: -1, onclick: () => turnTo(i + 1) },
      element(
        ".paper",
        {},
        picture(i + 1, "?side=170"),
        on(i + 1).map(({ box, state }) => placed(element(`.outline.${state}`), box)),
      ),
      i + 1,
    );
  const advice = ["Draw a box round a chart and its labels, or aim with the arrows and press ", key("Space")];
  fill(
    $("pages-sheet"),
    element(
      ".group",
      {},
      element("h2", { id: "pages-title" }, file),
      element(`span.gap.${fault ? "fault" : "soft"}`, { role: "status" }, fault || (busy ? "Reading…" : advice)),
      element("button.quiet", { "aria-label": "Close", onclick: () => $("pages-sheet").close() }, icon("failed")),
    ),
    element(
      ".leaves",
      {},
      count > 1 && element("nav", { "aria-label": "Pages" }, Array.from({ length: count }, thumb)),
      element(
        "section",
        {},
        element(
          `.paper.${count > 1 ? "" : "whole"}`,
          { id: "page", tabindex: 0, ...POINTER },
          picture(page),
          on(page).map(outline),
          (busy || aim) && placed(element(".drawing", { id: "aim" }), busy || boxOf(corner ?? aim, aim)),
        ),
      ),
    ),
  );
}

export async function showPages(id = visited.at(-1)) {
  if (id === undefined) return;
  try {
    await allSaved();
    shown = { id, ...(await get(`charts/${id}/pages`)) };
  } catch (error) {
    return toast(error.message, true);
  }
  fill($("pages-sheet"));
  $("pages-sheet").showModal();
  turnTo(state.view?.page ?? 1);
  $("page").focus({ preventScroll: true });
  $("page").firstChild.onload = () => $(`open-${id}`)?.closest(".outline").scrollIntoView({ block: "center" });
}

export function startPages() {
  $("pages").onclick = () => showPages();
  $("pages-sheet").addEventListener("keydown", onKey);
}
