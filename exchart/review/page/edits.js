// Sending edits one after the other, and showing only what the server has saved or is about to.

import { get, pictureOf, post } from "./api.js";
import { toast } from "./dom.js";
import { keepSelection } from "./selection.js";
import { state, update } from "./state.js";

// The last saved view of each chart. `state.view` is a copy, which a drag may change.
const saved = new Map();
const outbox = [];

export function remember(view) {
  saved.set(view.id, view);
  return structuredClone(view);
}

/** Resolves to the new view, or to null when the edit was not made. A waiting edit with the same `merge` is replaced. */
export function edit(name, parameters = {}, { id = state.view.id, merge, send } = {}) {
  return new Promise((resolve) => {
    const last = outbox.length > 1 && outbox.at(-1);
    if (merge && last?.merge === merge && last.id === id) outbox.pop().resolve(null);
    send ??= (revision) => post(`charts/${id}`, { revision, edit: name, arguments: parameters });
    outbox.push({ id, name, merge, send, resolve });
    update({ pending: outbox.length });
    if (outbox.length === 1) sendAll();
  });
}

/** Whether an edit on its way may renumber the marks, so that none can be picked yet. */
export const unsettled = () => outbox.some((one) => !one.merge && one.id === state.view?.id);

export const allSaved = () => Promise.all(outbox.map((one) => new Promise((done) => (one.waiting ??= []).push(done))));

async function sendAll() {
  while (outbox.length) {
    const { id, send } = outbox[0];
    let [view, refused] = [null, false];
    try {
      view = await send(saved.get(id).revision);
      saved.set(id, view);
      update({ failure: state.failure?.id === id ? null : state.failure, offline: false });
      if (view.setAside.length) toast(`Your own edits to the table are kept in ${view.setAside.join(", ")}`);
    } catch (error) {
      if (error.view) saved.set(id, error.view);
      refused = error.status === 422;
      if (refused) toast(state.view?.id === id ? error.message : `${saved.get(id).label}: ${error.message}`, true);
      else update({ failure: { id, text: `Not saved (${saved.get(id).label}): ${error.message}` } });
    }
    // What followed a failed edit was made on top of it. After a mere slip in typing, only accepting has to wait.
    const done = outbox.filter((one, i) => !i || (!view && one.id === id && (!refused || one.name === "accept")));
    outbox.splice(0, outbox.length, ...outbox.filter((one) => !done.includes(one)));
    const row = { state: saved.get(id).state, revision: saved.get(id).revision };
    update({ pending: outbox.length, items: state.items.map((item) => (item.id === id ? { ...item, ...row } : item)) });
    if (state.view?.id === id) showSaved();
    for (const one of done) [one.resolve, ...(one.waiting ?? [])].forEach((resolve) => resolve(view));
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

/** Follow what another tab has done to the open chart. */
export async function catchUp(revision) {
  const known = saved.get(state.view.id);
  if (outbox.length || state.dragging || !revision || revision === known.revision) return;
  const view = await get(`charts/${known.id}`);
  if (outbox.length || state.dragging || state.view?.id !== known.id || saved.get(known.id) !== known) return;
  if (view.revision === known.revision) return;
  saved.set(view.id, view);
  update({ selection: [], cell: null, handle: null });
  showSaved();
  toast("This chart was changed in another tab, and now shows that change");
}

addEventListener("beforeunload", (event) => outbox.length && event.preventDefault());
