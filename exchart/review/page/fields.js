// Text that is typed: it stays in its field until the server has taken it, with the reason beside it if it does not.

import { $, element, sentence, toast } from "./dom.js";
import { edit } from "./edits.js";
import { giveKeysBack, isLeftOnPurpose } from "./focus.js";
import { state, update, watch } from "./state.js";

// The field in which Enter was pressed, and the answers that are due by their entry's place.
let sender = null;
const due = new Map();

export const isSending = (field) => due.size > 0 && field === sender;

/**
 * Send an entry, once. `place` names what it is for, and `typed` has its texts by their fields' ids.
 * Resolves to the new view, or to null.
 */
export function submit(place, typed, name, parameters, id = state.view.id) {
  const own = `${id} ${place}`;
  const onRefusal = (message) => {
    const fields = Object.keys(typed);
    const field = fields.find((one) => message.includes(`"${typed[one].trim()}"`)) ?? fields.at(-1);
    update({ refused: { ...state.refused, [own]: { id, text: typed[field] } } });
    if (state.view?.id === id && !state.opening) update({ refusal: { place, field, message } });
  };
  const onAnswer = (view) => {
    due.delete(own);
    if (!view) return null;
    const { [own]: _, ...refused } = state.refused;
    update({ refused, ...(state.refusal?.place === place && { refusal: null }) });
    return view;
  };
  sender = document.activeElement;
  if (!due.has(own)) due.set(own, edit(name, parameters, { id, onRefusal }).then(onAnswer));
  return due.get(own);
}

/** The keys that end an entry. What `commit` returns or resolves to says whether the field is done with. */
export function entryKeys(commit, cancel) {
  return async (event) => {
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Escape") cancel();
    else if (!(await commit()) || document.activeElement !== event.target) return;
    queueMicrotask(giveKeysBack);
  };
}

export const setDraft = (id, text) => update({ drafts: { ...state.drafts, [id]: text } });
export const dropDrafts = () => update({ drafts: {}, refusal: null });

/** An input that shows its draft, if it has one, in place of the saved `value`. */
export function field({ id, value, ...attributes }) {
  const oninput = (event) => setDraft(id, event.target.value);
  const plain = { autocomplete: "off", spellcheck: "false" };
  return element("input", { id, value: state.drafts[id] ?? value, ...plain, ...attributes, oninput });
}

/**
 * Fields that are sent together, on Enter or when they are left. `parametersOf` gets their drafts, or null for each
 * that has none. Returns `send`, and the handlers for the element around them.
 */
export function fieldGroup(ids, name, parametersOf) {
  async function send() {
    const typed = Object.fromEntries(Object.entries(state.drafts).filter(([id]) => ids.includes(id)));
    if (!Object.keys(typed).length) return true;
    if (!(await submit(ids[0], typed, name, parametersOf(...ids.map((id) => typed[id] ?? null))))) return false;
    update({ drafts: Object.fromEntries(Object.entries(state.drafts).filter(([id, text]) => typed[id] !== text)) });
    return true;
  }
  const onKey = entryKeys(send, dropDrafts);
  const onkeydown = (event) => event.target.matches("input") && onKey(event);
  const onfocusout = (event) => isLeftOnPurpose() && !event.currentTarget.contains(event.relatedTarget) && send();
  return { send, handlers: { onkeydown, onfocusout } };
}

/** Under its field, or over it where there is no room. */
function showRefusal() {
  const [note, input] = [$("refusal"), state.refusal && $(state.refusal.field)];
  for (const other of document.querySelectorAll("[aria-invalid]")) other.removeAttribute("aria-invalid");
  note.hidden = !input?.offsetParent;
  if (note.hidden) return;
  input.setAttribute("aria-invalid", "true");
  note.textContent = sentence(state.refusal.message);
  const { left, top, bottom } = (input.form ?? input).getBoundingClientRect();
  note.style.left = `${Math.min(left, innerWidth - note.offsetWidth - 8)}px`;
  note.style.top = `${bottom + note.offsetHeight + 8 < innerHeight ? bottom + 4 : top - note.offsetHeight - 4}px`;
}

export function startFields() {
  let shown = null;
  watch("view tab calibrating", (changed) => {
    if (state.view?.id !== shown || changed.has("calibrating")) dropDrafts();
    shown = state.view?.id;
  });
  const follow = () =>
    requestAnimationFrame(() => {
      showRefusal();
      // Its field has gone out of sight.
      if (state.refusal && $("refusal").hidden) (toast(state.refusal.message, true), dropDrafts());
    });
  watch("refusal view tab drafts handle zoom", () => (state.refusal || !$("refusal").hidden) && follow());
  addEventListener("scroll", () => state.refusal && follow(), true);
}
