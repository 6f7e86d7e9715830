// All that the page shows, and who redraws when which part of it changes.

export const state = {
  // The queue: null until the server has answered.
  items: null,
  out: "",
  maxUpload: Infinity,
  // The open chart as the server describes it, or why none is open: {label, text}.
  view: null,
  waiting: null,
  // Another chart is on its way, so the one in sight takes no more edits.
  opening: false,
  // {bitmap, shrink, vertices}, or {fault, changed} when it cannot be shown.
  picture: null,
  // Spots: [series, category in a grid or else index of the mark].
  selection: [],
  // The table's current cell: {field: "category" | "series" | one of `view.fields`, series, key}. A name is `resting`
  // when Enter has ended a renaming on it.
  cell: null,
  // What the arrow keys move.
  handle: null,
  series: 0,
  // The numbers of the series whose marks are not drawn, and of the one whose key the mouse is over.
  hidden: [],
  hovered: null,
  // "select", "point", "ignore" or "add".
  tool: "select",
  // The stroke, box or brush that is being drawn: {points, brushed}.
  path: null,
  // The verifier's answer for one revision, and the leftover or issue that was stepped to: {region, leftover}.
  explained: null,
  place: null,
  // The tool "add" gives marks their error bars, boxes or edges.
  parts: false,
  tab: "table",
  // An axis that is being set: {name, part, pixels, texts}, and `bar` or `zero` for a scale bar.
  calibrating: null,
  // The crosshair in the picture's pixels, the handle in the hand, and a selecting box.
  cursor: null,
  dragging: null,
  box: null,
  // The element with the focus, and which of "stage" and "sheet" had it last.
  focused: null,
  home: "stage",
  // Typed and not yet taken, by the field's id.
  drafts: {},
  // Why an entry was not taken, while that is in sight: {place, field, message}.
  refusal: null,
  // Entries that were refused and never mended, by chart and place: {id, text}.
  refused: {},
  // What speaks against accepting, once Enter has asked about it.
  question: null,
  snap: true,
  labels: true,
  bare: false,
  // Counters that say that the viewport has changed, and that a drag has moved something in `view`.
  zoom: 0,
  moved: 0,
  // Edits on their way to the disk, slow work such as tracing, and the edit that was not saved: {id, text, stale}.
  pending: 0,
  busy: "",
  failure: null,
  offline: false,
};

const watchers = [];
let changed = new Set();

export function watch(names, render) {
  watchers.push({ names: names.split(" "), render });
}

export function update(changes) {
  if (!changed.size) queueMicrotask(notify);
  for (const [name, value] of Object.entries(changes)) {
    if (state[name] !== value) changed.add(name);
    state[name] = value;
  }
}

function notify() {
  const names = changed;
  changed = new Set();
  for (const watcher of watchers) {
    if (watcher.names.some((name) => names.has(name))) watcher.render(names);
  }
}
