// What needs a look. Each notice has a place of its own, so that nothing else moves when it comes or goes.

import { $, counted, element, fill, icon, key, sentence } from "./dom.js";
import { explanation, goTo, issues, leftovers, stepPlaces } from "./explanation.js";
import { doubtful, stepDoubts } from "./selection.js";
import { state, watch } from "./state.js";

// The chart whose issues are all shown.
let unfolded = null;

function issueLine({ text, region, past }) {
  const attributes = { title: `${sentence(text)}${past ? " (Before your edits.)" : ""}` };
  const words = element("span", {}, sentence(text));
  return region
    ? element(
        `button.issue.${past ? "past" : ""}`,
        { ...attributes, onclick: () => goTo({ region }) },
        words,
        icon("aim"),
      )
    : element(`p.issue.${past ? "past" : ""}`, attributes, words);
}

function notices() {
  const { view } = state;
  if (!view) return;
  const [count, own, isOpen] = [doubtful().length, issues(), unfolded === view.id || view.status === "failed"];
  const next = element(
    "button",
    { id: "next-doubt", "data-repeats": true, onclick: () => stepDoubts(1) },
    "Next",
    key("D"),
  );
  const fold = element(
    "button.quiet",
    { id: "more-issues", onclick: () => ((unfolded = isOpen ? null : view.id), notices()) },
    isOpen ? "Less" : `${own.length - 1} more`,
  );
  const mood = view.status === "failed" ? "failed" : own.every(({ past }) => past) ? "past" : "";
  fill($("doubts"), count > 0 && element(".notice", {}, element("b", {}, `${counted(count, "value")} to check`), next));
  fill(
    $("notices"),
    own.length > 0 &&
      element(
        `.notice.${mood}.${isOpen ? "open" : ""}`,
        {},
        icon(mood === "failed" ? "failed" : "check"),
        element(".issues", {}, (isOpen ? own : own.slice(0, 1)).map(issueLine)),
        own.length > 1 && mood !== "failed" && fold,
      ),
  );
}

/** Beside the tabs, where it takes no room from the table. */
function verdict() {
  const [now, count] = [state.view?.status !== "failed" && explanation(), leftovers().length];
  const title = "Ink that is in no series. Click it to add all like it, or ignore it with I";
  const left = element(
    "button.quiet.left",
    { id: "next-leftover", "data-repeats": true, title, onclick: () => stepPlaces(1) },
    icon("leftover"),
    `${count} not in the table`,
  );
  const whole = element("span.whole", {}, icon("reviewed"), "Explains the figure");
  fill($("verdict"), now && (count ? left : state.view.edited && !now.issues.length && whole));
}

export function startNotices() {
  watch("view explained", () => (notices(), verdict()));
}
