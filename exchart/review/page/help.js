// The help sheet.

import { $, element, fill, icon, key } from "./dom.js";
import { badge } from "./table.js";

// Words in brackets are keys.
const SECTIONS = {
  Check: [
    ["[Enter]", "Accept, and open the next chart; in the table, with Ctrl"],
    ["[D]", "Next doubtful value, leftover or issue; Shift goes back"],
    ["[Space]", "This value is right; or add this leftover"],
    ["[U]", "Use the measurement, not the printed or the model's value"],
    ["[H]", "Hold to see the picture alone"],
    ["[[] []]", "Go back a chart, or skip this one"],
  ],
  Point: [
    ["Click", "Add all like this marker, curve, bar, cap, mean line, wedge or key. A text is a name"],
    ["Draw", "Along a curve or markers, over a name or an axis's labels, or round what is not data"],
    ["Right-click", "Delete this mark, end or curve; elsewhere or with Shift, add a mark"],
    ["Drag from a name", "Along a legend, get all its series. Onto a mark or a curve, name its series"],
    ["[Shift] right-drag", "Add a run of markers to the selected series, also hidden ones and those of a wrong series"],
    ["[P]", "Point also at marks, and draw when zoomed in. Shift adds to the selected series"],
    ["[I] drag", "Leave a box out; with Shift, a brush"],
    ["[Space]", "At the crosshair: point, or a box's corner; with Shift, a point of a stroke"],
    ["[L]", "Next series; then M and Tab reach its buttons"],
    ["[Shift] [P]", "The whole page, to read a missed chart"],
    ["[Shift] [Q]", "This is no chart"],
  ],
  Correct: [
    ["Drag", "Move a mark; with Shift, sideways too"],
    ["[0] – [9]", "Type the selected value"],
    ["[F2] [⌫]", "Edit a value or a name, or type it anew"],
    ["[Enter] [Tab]", "Enter it, and go down or across"],
    ["[Ctrl] [V]", "Paste a column or a block"],
    ["[←] [↑] [↓] [→]", "Nudge; with Shift by 5 px, with Alt by 0.1. In the table, move about"],
    ["[Alt]", "Hold to drag without snapping"],
    ["[S]", "Snapping on or off"],
    ["[Ctrl] [Z]", "Undo; with Shift, redo"],
  ],
  Select: [
    ["[J] [K]", "Next or previous mark; Shift adds it"],
    ["[Shift] drag", "Select the marks in a box"],
    ["[Ctrl] [A]", "Select the whole series"],
    ["[B]", "The mark's next end: of its error bar, box, bin, segment or wedge"],
    ["[G]", "Go between picture and table"],
    ["[Esc]", "Let go, or leave the tool"],
  ],
  "Add and remove": [
    ["[A]", "Add marks: click, or aim with the arrows and press Space"],
    ["[W]", "Add error bars, a box's quartiles, whiskers and outliers, or bin edges"],
    ["[W] drag", "Draw through the upper or lower ends of one series' error bars, or along its band"],
    ["[N]", "New series; with Shift, new category"],
    ["[M]", "Move to another series: the arrows, then Enter"],
    ["[Del]", "Delete the marks or end; with Shift, the series or category"],
  ],
  Calibrate: [
    ["[C]", "Show the type and axes. There, J and K select a line and F2 its value"],
    ["[1] – [9]", "There, choose the type"],
    ["[X] [Y]", "Set that axis again"],
    ["[R]", "Reuse the previous chart's calibration"],
    ["[T]", "Trace the marks with these axes"],
  ],
  "Look and export": [
    ["[Z] wheel", "Zoom in; with Shift, out"],
    ["Right-drag", "Pan; when zoomed in, any drag. Also the arrows"],
    ["[F]", "Fit the chart; with Shift, the whole figure"],
    ["[V]", "Values on or off"],
    ["[Ctrl] [C]", "Copy the table"],
    ["[E] [O]", "Export; open more files"],
  ],
};

const SIGNS = [
  [{ doubt: "?" }, "Doubtful, and ringed on the picture"],
  [{ source: "corrected" }, "Placed, moved or typed by hand"],
  [{ source: "vector" }, "Read exactly from the paths of a PDF or SVG"],
  [{ source: "printed" }, "Printed on the chart"],
  [{ source: "model" }, "A model's, and not measured"],
];

const keys = (text) =>
  text.split(" ").map((word) => (/^\[.+\]$/.test(word) ? key(word.slice(1, -1)) : element("span", {}, word)));

function section(title, lines) {
  return element(
    "section",
    {},
    element("h3", {}, title),
    element(
      "dl",
      {},
      lines.map(([term, text]) => [element("dt", {}, term), element("dd", {}, text)]),
    ),
  );
}

export function showHelp() {
  const sheet = $("help-sheet");
  const close = element("button.quiet", { "aria-label": "Close", onclick: () => sheet.close() }, icon("failed"));
  const sections = Object.entries(SECTIONS).map(([title, lines]) =>
    section(
      title,
      lines.map(([term, text]) => [keys(term), text]),
    ),
  );
  fill(
    sheet,
    element(
      ".group",
      {},
      element("h2", { id: "help-title" }, "Keys and signs"),
      element("span.soft.gap", {}, " On a Mac, Ctrl is ⌘ and Alt is ⌥."),
      close,
    ),
    element(
      ".columns",
      {},
      sections,
      section(
        "Signs in the table",
        SIGNS.map(([mark, text]) => [badge(mark), text]),
      ),
    ),
  );
  sheet.showModal();
}
