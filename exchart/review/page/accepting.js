// Accepting a chart, asking first where that may be a slip, and taking it back.

import { $, counted, element, fill, key, toast } from "./dom.js";
import { allSaved, edit, isSaving } from "./edits.js";
import { issues } from "./explanation.js";
import { doubtful } from "./selection.js";
import { isDone, open, passed, upNext, visited } from "./session.js";
import { state, update, watch } from "./state.js";

// The chart that was accepted last, and the one that this led to.
let lastAccepted = null;

const refusedIn = ({ id }) => Object.values(state.refused).filter((one) => one.id === id);

/** What speaks against accepting the chart as it is. Whoever has corrected it has seen the reader's own doubts. */
function objections(view, afterTyping) {
  const count = doubtful().filter(({ mark }) => !view.edited || mark.unlawful).length;
  const open = issues().filter(({ code, past }) => !view.edited || (code === "law" && !past));
  return [
    ...refusedIn(view).map(({ text }) => `“${text}” was refused, and is not in the chart.`),
    count > 0 && `${counted(count, "value")} ${count > 1 ? "are" : "is"} still doubtful.`,
    open.length > 0 && "The reader has doubts about this chart.",
    afterTyping && "You were typing, so Enter has not accepted it yet.",
  ].filter(Boolean);
}

/** The next chart shows at once, while this one is being saved. */
export async function accept(afterTyping = false) {
  const shown = state.view?.id;
  // The answer to an edit may be a refusal or a new doubt.
  if (isSaving(shown) && !(await allSaved(shown)).every(Boolean) && !refusedIn({ id: shown }).length) return;
  const { view } = state;
  if (state.opening || state.busy || view?.id !== shown) return;
  if (view?.state === "dismissed") return upNext() && open(upNext().id);
  if (view?.status === "failed") return toast("There is no table to accept yet. Press ] to skip this chart", true);
  const against = view && !state.question ? objections(view, afterTyping && !view.reviewed) : [];
  if (against.length) return update({ question: against });
  const refused = Object.fromEntries(Object.entries(state.refused).filter(([, { id }]) => id !== shown));
  update({ question: null, refused });
  const next = upNext();
  passed.add(visited.at(-1));
  const saving = view && !view.reviewed ? edit("accept") : view;
  if (next) {
    lastAccepted = view && !view.reviewed ? { id: view.id, then: next.id } : null;
    return open(next.id);
  }
  if (!(await saving)) return;
  const left = state.items.filter((item) => !isDone(item)).length;
  if (left) toast(`That was the last chart. ${left} that you skipped ${left > 1 ? "are" : "is"} not reviewed`);
  else toast(`${state.items.length > 1 ? "Every chart is reviewed" : "Reviewed"} and saved. Press E to export`);
}

/** It is no chart, so it has no table and is in no export. */
export async function dismiss() {
  const [next, { id }] = [upNext(), state.view];
  update({ calibrating: null });
  if (!(await edit("dismiss")) || !next) return;
  lastAccepted = { id, then: next.id };
  open(next.id);
}

/** Whether undo would go back to the chart before: only from one that was never edited. */
export const leadsBack = ({ view } = state) =>
  lastAccepted !== null && lastAccepted.then === visited.at(-1) && !view?.canUndo && !view?.canRedo;

/** A held key or a double click, which is `repeated`, stops at this chart's start. */
export async function undo(repeated = false) {
  if (isSaving(state.view?.id)) await allSaved(state.view.id);
  if (state.view?.canUndo) return edit("undo");
  if (repeated || !leadsBack()) return;
  const { id } = lastAccepted;
  lastAccepted = null;
  visited.pop();
  await open(id);
  if (state.view?.id === id && state.view.reviewed) edit("undo");
}

function showQuestion() {
  const { question } = state;
  $("question").hidden = !question;
  if (!question) return;
  const choices = [key("↵"), " accept anyway", doubtful().length > 0 && [key("D"), " look"], key("Esc"), " not yet"];
  fill(
    $("question"),
    question.map((text) => element("p", {}, text)),
    element("p.soft", {}, choices),
  );
}

export function startAccepting() {
  $("reopen").onclick = () => edit("reopen");
  $("undo").onclick = (event) => undo(event.detail > 1);
  // Anything but the answer withdraws the question.
  addEventListener("pointerdown", (event) => event.target.closest("#accept") || update({ question: null }), true);
  watch("opening", () => update({ question: null }));
  watch("question", showQuestion);
}
