// Sending edits one after the other, and showing only what the server has saved or is about to.

import { get, pictureOf, post } from "./api.js";
import { toast } from "./dom.js";
import { keyOwner } from "./focus.js";
import { keepSelection, select } from "./selection.js";
import { state, update } from "./state.js";
import { dropWaiting } from "./turns.js";

// The last saved view of each chart. `state.view` is a copy, which a drag may change.
const saved = new Map();
const outbox = [];

export function remember(view) {
  saved.set(view.id, view);
  return structuredClone(view);
}

/**
 * Resolves to the new view, or to null when the edit was not made. A waiting edit with the same `merge` is replaced.
 * `onRefusal` shows the reason for a refusal in its own way.
 */
export function edit(name, parameters = {}, { id = state.view.id, merge, send, onRefusal } = {}) {
  return new Promise((resolve) => {
    const last = outbox.length > 1 && outbox.at(-1);
    if (merge && last?.merge === merge && last.id === id) settle(outbox.pop(), saved.get(id));
    send ??= (revision) => post(`charts/${id}`, { revision, edit: name, arguments: parameters });
    outbox.push({ id, name, merge, send, onRefusal, resolve });
    update({ pending: outbox.length });
    if (outbox.length === 1) sendAll();
  });
}

/** Whether an edit on its way may renumber the marks, so that none can be picked yet. */
export const unsettled = () => outbox.some((one) => !one.merge && one.id === state.view?.id);

export const isSaving = (id) => outbox.some((one) => one.id === id);

/** Resolves to the answers of the edits that are on their way: of one chart, or of all. */
export const allSaved = (id) =>
  Promise.all(
    outbox
      .filter((one) => one.id === (id ?? one.id))
      .map((one) => new Promise((done) => (one.waiting ??= []).push(done))),
  );

const settle = ({ resolve, waiting = [] }, view) => [resolve, ...waiting].forEach((done) => done(view));

async function sendAll() {
  while (outbox.length) {
    const { id, send, onRefusal } = outbox[0];
    let [view, refused] = [null, false];
    try {
      view = await send(saved.get(id).revision);
      saved.set(id, view);
      update({ failure: state.failure?.id === id ? null : state.failure, offline: false });
      if (view.setAside.length) toast(`Your own edits to the table are kept in ${view.setAside.join(", ")}`);
    } catch (error) {
      const isInSight = state.view?.id === id && !state.opening;
      if (isInSight) dropWaiting();
      if (error.view) takeOver(error.view);
      refused = error.status === 422;
      const text = `Not saved (${saved.get(id).label}): ${error.message}`;
      if (!refused) update({ failure: { id, text, stale: Boolean(error.view) } });
      else if (!isInSight) update({ failure: { id, text } });
      else if (!onRefusal) toast(error.message, true);
      if (refused) onRefusal?.(error.message);
    }
    // What followed a failed edit was made on top of it. After a mere slip in typing, only accepting has to wait.
    const done = outbox.filter((one, i) => !i || (!view && one.id === id && (!refused || one.name === "accept")));
    outbox.splice(0, outbox.length, ...outbox.filter((one) => !done.includes(one)));
    const row = { state: saved.get(id).state, revision: saved.get(id).revision };
    update({ pending: outbox.length, items: state.items.map((item) => (item.id === id ? { ...item, ...row } : item)) });
    if (state.view?.id === id) showSaved();
    for (const one of done) settle(one, view);
  }
}

/** Show the open chart as it is on the disk, unless the hand or another edit is still at it. */
export function showSaved() {
  const { id, picture } = state.view;
  if (state.dragging || outbox.some((one) => one.id === id && one.merge)) return;
  update({ view: structuredClone(saved.get(id)) });
  keepSelection();
  if (state.view.picture !== picture) pictureOf(id).then((picture) => state.view?.id === id && update({ picture }));
}

/** A view that was saved elsewhere. Where rows or columns have come or gone, the selection would be another one. */
function takeOver(view) {
  const shapeOf = ({ categories, series }) => String([categories, series.map((one) => [one.name, one.marks.length])]);
  if (state.view?.id === view.id && shapeOf(view) !== shapeOf(saved.get(view.id))) select([]);
  saved.set(view.id, view);
}

/** An edit that has been begun is for the chart in sight. If that is outdated, the server refuses it. */
const isAtWork = () =>
  outbox.length > 0 || state.dragging || ["field", "menu"].includes(keyOwner()) || Object.keys(state.drafts).length > 0;

/** Follow what another tab has done to the open chart. */
export async function catchUp(revision) {
  const known = saved.get(state.view.id);
  if (isAtWork() || !revision || revision === known.revision) return;
  const view = await get(`charts/${known.id}`);
  if (isAtWork() || state.view?.id !== known.id || saved.get(known.id) !== known) return;
  if (view.revision === known.revision) return;
  takeOver(view);
  showSaved();
  toast("This chart was changed in another tab, and now shows that change");
}

addEventListener("beforeunload", (event) => outbox.length && event.preventDefault());
