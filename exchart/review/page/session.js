// Which chart is open, and which comes next.

import { get, pictureOf } from "./api.js";
import { startCalibrating } from "./calibrating.js";
import { $, toast } from "./dom.js";
import { allSaved, catchUp, remember } from "./edits.js";
import { resumeTyping } from "./reload.js";
import { state, update } from "./state.js";

export const ORDER = ["check", "failed", "ok", "unread", "reviewed", "dismissed"];
const FRESH = {
  selection: [],
  cell: null,
  handle: null,
  series: 0,
  tool: "select",
  calibrating: null,
  cursor: null,
  path: null,
  busy: "",
};

// The charts that this tab has shown, the latest last.
export const visited = [];
// Those that were accepted or skipped, and are not offered again.
export const passed = new Set();
let ahead = null;
let turns = 0;

/** The end of a PDF leaves the queue when it turns out to have no chart. */
export const itemOf = (id) => state.items.find((item) => item.id === id);
export const isDone = (item) => item.state === "reviewed" || item.state === "dismissed";

/** Of those to check, the least confident come first. */
export function itemsIn(wanted) {
  const items = state.items.filter((item) => item.state === wanted);
  return wanted === "check" ? items.sort((one, other) => (one.confidence ?? 1) - (other.confidence ?? 1)) : items;
}

const inOrder = () => ORDER.flatMap(itemsIn);

/** The most doubtful chart that has not been passed over. */
export const upNext = () =>
  inOrder().find((item) => !isDone(item) && !passed.has(item.id) && item.id !== visited.at(-1));

async function fetched(id) {
  let view;
  do view = await get(`charts/${id}`);
  while (!view.revision);
  return { view, picture: await pictureOf(id) };
}

export async function open(id) {
  if (id === state.view?.id && !state.opening) return;
  const item = itemOf(id);
  if (!item) return;
  // What is being typed goes to the chart that it was typed in.
  $("stage").focus();
  update({ opening: true });
  const turn = ++turns;
  passed.delete(id);
  toast("");
  const early = ahead?.id === id && ahead;
  if (visited.includes(id)) await allSaved();
  visited.splice(0, visited.length, ...visited.filter((other) => other !== id), id);
  history.replaceState(null, "", `#${id}`);
  if (item.state === "unread" && !early.done) update({ ...FRESH, view: null, waiting: { id, label: item.label } });
  try {
    const ready = early && (await early.chart);
    const current = ready && [null, ready.view.revision].includes(itemOf(id)?.revision);
    const { view, picture } = current ? ready : await fetched(id);
    if (turn !== turns) return;
    ahead = null;
    // What was a file is now a chart, with others after it.
    if (item.state === "unread") await refresh();
    if (turn !== turns) return;
    update({
      ...FRESH,
      view: remember(view),
      picture,
      waiting: null,
      tab: view.state === "failed" ? "axes" : "table",
    });
    if (view.state === "failed" && view.missing.length && picture.bitmap) startCalibrating(view.missing[0]);
  } catch (error) {
    if (turn === turns && error.empty) return leaveEmpty(id, error.message);
    if (turn === turns) update({ ...FRESH, view: null, waiting: { id, label: item.label, problem: error.message } });
  }
  if (turn !== turns) return;
  update({ opening: false });
  $("stage").focus();
  // Not before this one has been drawn.
  requestAnimationFrame(() => setTimeout(fetchAhead));
}

async function leaveEmpty(id, message) {
  visited.pop();
  update({ items: (await refresh()).filter((item) => item.id !== id) });
  await open(upNext()?.id ?? visited.at(-1) ?? inOrder()[0].id);
  toast(message);
}

/** One that is still being read comes as soon as it is, and not only after the next look at the queue. */
function fetchAhead() {
  const next = upNext();
  if (!next || next.id === ahead?.id) return;
  const early = { id: next.id, chart: fetched(next.id).catch(() => null), done: false };
  early.chart.then(() => (early.done = true));
  ahead = early;
}

/** Forwards to the next that needs a look if there is one, and back to the last one seen; otherwise along the list. */
export function skip(step) {
  const items = inOrder();
  if (items.length < 2) return;
  if (step < 0 && visited.length > 1) return (visited.pop(), open(visited.at(-1)));
  if (step > 0) passed.add(visited.at(-1));
  const here = items.findIndex((item) => item.id === visited.at(-1));
  open(((step > 0 && upNext()) || items.at((here + step) % items.length)).id);
}

export async function refresh() {
  const before = state.items;
  const { items, out, maxUpload } = await get("queue");
  update({ out, maxUpload, offline: false });
  // An edit that ended in the meantime knows better.
  if (state.items === before && JSON.stringify(items) !== JSON.stringify(before)) update({ items });
  return items;
}

export async function start() {
  for (let first = true; ; first = false) {
    try {
      await refresh();
      const wished = location.hash && itemOf(Number(location.hash.slice(1)));
      if (first && state.items.length) open((wished || inOrder()[0]).id).then(resumeTyping);
      else if (state.view) await catchUp(itemOf(state.view.id)?.revision);
      if (state.view) fetchAhead();
    } catch {
      update({ offline: true });
    }
    const reading = state.items?.some((item) => item.state === "unread");
    await new Promise((resolve) => setTimeout(resolve, reading ? 700 : 2000));
  }
}
