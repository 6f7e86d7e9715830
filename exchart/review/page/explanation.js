// What the verifier says of the chart as it is now: the ink that its table lacks, and where else to look.

import { get } from "./api.js";
import { prepare } from "./gestures.js";
import { state, update, watch } from "./state.js";
import { show } from "./viewport.js";

// Milliseconds. Leafing through charts, or a run of nudges, should not set the reader to work on each.
const [AFTER_OPENING, AFTER_EDIT] = [350, 60];
// The codes of the issues that it looks into again after each edit.
const RECHECKED = ["unexplained ink", "missing ink", "unused text", "law"];

let [timer, isAsking, prepared] = [null, false, null];

/** Null while it is not known for this very revision. */
export const explanation = ({ view, explained } = state) =>
  explained && explained.id === view?.id && explained.revision === view.revision ? explained : null;

export const leftovers = () => explanation()?.leftovers ?? [];

/** The reader's, but for those that the verifier has since looked into again: {text, region, past}. */
export function issues({ view } = state) {
  const now = view.edited && explanation();
  const isOutdated = ({ code }) => (now ? RECHECKED.includes(code) : code === "unexplained ink" && leftovers().length);
  const isMended = ({ code }) => code === "disagreement" || (code === "names" && view.series.every(({ name }) => name));
  const own = view.issues
    .filter((issue) => !isOutdated(issue) && !(view.edited && isMended(issue)))
    .map((issue) => ({ ...issue, past: view.edited }));
  return [...(now ? now.issues : []), ...own];
}

const cornersOf = (outline) =>
  [Math.min, Math.max].map((most) => [0, 1].map((i) => most(...outline.map((at) => at[i]))));

export function goTo(place) {
  update({ place, selection: [], cell: null, handle: null });
  show(place.region);
}

/** To the next leftover, or issue that points somewhere. Returns whether there is any. */
export function stepPlaces(step) {
  const places = [
    ...leftovers().map((leftover) => ({ region: cornersOf(leftover.outline), leftover })),
    ...issues().filter(({ region }) => region),
  ];
  const here = places.findIndex(({ region }) => String(region) === String(state.place?.region));
  if (places.length) goTo(places.at(here < 0 && step < 0 ? -1 : (here + step) % places.length));
  return places.length > 0;
}

export function leftoverAt([x, y]) {
  const crosses = (first, last) =>
    first[1] > y !== last[1] > y && x < first[0] + ((y - first[1]) / (last[1] - first[1])) * (last[0] - first[0]);
  return leftovers().find(({ outline }) => outline.filter((at, i) => crosses(at, outline.at(i - 1))).length % 2);
}

const isWanted = ({ view, picture, tool } = state) =>
  view?.kind &&
  picture?.bitmap &&
  !view.missing.length &&
  !explanation() &&
  (view.status === "check" || tool === "point");

async function ask() {
  if (isAsking || state.pending || !isWanted()) return;
  const { id, revision } = state.view;
  isAsking = true;
  const answer = await get(`charts/${id}/explanation`).catch(console.warn);
  isAsking = false;
  if (answer) update({ explained: { ...answer, id } });
  if (prepared !== id) ((prepared = id), prepare());
  if (state.view?.revision !== revision) ask();
}

export function startExplaining() {
  watch("view picture tool pending", () => {
    clearTimeout(timer);
    if (state.view) timer = setTimeout(ask, state.explained?.id === state.view.id ? AFTER_EDIT : AFTER_OPENING);
  });
  watch("view", () => update({ place: null }));
}
