// The list of charts, the doubtful ones first.

import { STATES, placeIn, sureness } from "./chrome.js";
import { $, element, fill, icon } from "./dom.js";
import { ORDER, isDone, itemsIn, open } from "./session.js";
import { state, watch } from "./state.js";

// A long folder shows the head of each group, until that group is unfolded.
const SHOWN = 40;
const unfolded = new Set();

function group(name, current) {
  const items = itemsIn(name);
  const shown = items.filter((item, i) => i < SHOWN || unfolded.has(name) || item.id === current);
  // Only the open chart is a stop for the Tab key, since [ and ] go through the rest.
  const row = (item) => {
    const { id, label, caption, confidence } = item;
    const attributes = {
      id: `item-${id}`,
      title: [label, confidence !== null && sureness(confidence), caption].filter(Boolean).join("\n"),
      "aria-current": String(id === current),
      tabindex: id === current ? 0 : -1,
    };
    return element(
      `button.quiet.${name}`,
      { ...attributes, onclick: () => open(id) },
      icon(name),
      element("span", {}, label),
      placeIn(item) && element("span.place", {}, placeIn(item)),
    );
  };
  const more = element(
    "button.quiet.soft",
    { onclick: () => (unfolded.add(name), render()) },
    `Show ${items.length - shown.length} more`,
  );
  const heading = element("h3", {}, STATES[name], element("span", {}, items.length));
  return items.length ? [heading, ...shown.map(row), shown.length < items.length && more] : [];
}

function render() {
  const { items, view, waiting } = state;
  $("queue").hidden = !(items?.length > 1);
  if ($("queue").hidden) return;
  const done = items.filter(isDone).length;
  fill($("tally"), `${done} of ${items.length} reviewed`);
  Object.assign($("progress"), { max: items.length, value: done });
  fill(
    $("items"),
    ORDER.map((name) => group(name, (view ?? waiting)?.id)),
  );
}

export function startQueue() {
  let shown = null;
  watch("items view waiting", (changed) => {
    const current = (state.view ?? state.waiting)?.id;
    if (changed.has("items") || current !== shown) render();
    if (current !== shown) $(`item-${current}`)?.scrollIntoView({ block: "nearest" });
    shown = current;
  });
}
