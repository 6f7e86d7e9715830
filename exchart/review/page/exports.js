// Copying the table, and downloading one chart or all.

import { request } from "./api.js";
import { $, counted, element, fill, icon, toast } from "./dom.js";
import { allSaved } from "./edits.js";
import { isDone } from "./session.js";
import { state } from "./state.js";

const FORMATS = [
  { id: "csv", name: "CSV", ending: ".csv", about: "A row per value: measured, vector, printed or corrected" },
  { id: "xlsx", name: "Excel", ending: ".xlsx", about: "The table, each value's source, and the method" },
  { id: "meta", name: "Meta-analysis", ending: ".csv", about: "A row per group, with its mean, SD and n", meta: true },
  { id: "json", name: "JSON", ending: ".json", about: "Marks and axes, to open in ExChart again" },
  { id: "wpd", name: "WebPlotDigitizer", ending: ".tar", about: "A project with the picture" },
  { id: "table", name: "Table alone", ending: ".csv", about: "As shown here, in CSV, without sources", alone: true },
];

export async function copyTable() {
  const { id, status } = state.view;
  if (status === "failed") return;
  // Safari wants the clipboard claimed at once, and then waits for the text.
  const text = allSaved().then(
    async () => new Blob([await (await request(`charts/${id}/table`)).text()], { type: "text/plain" }),
  );
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
    toast("The table is copied, ready to paste in a spreadsheet");
  } catch (error) {
    toast(`The table was not copied: ${error.message}`, true);
  }
}

async function download({ ending, alone = false, meta = false }, all) {
  const { id, label } = state.view;
  $("export-sheet").close();
  try {
    await allSaved();
    const response = await request(`export?ending=${ending}&alone=${alone}&meta=${meta}${all ? "" : `&chart=${id}`}`);
    const href = URL.createObjectURL(await response.blob());
    element("a", {
      href,
      download: `${all ? "charts" : label}${alone ? "-table" : meta ? "-meta" : ""}${ending}`,
    }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    const left = Number(response.headers.get("X-Left-Out"));
    if (left)
      toast(`The file has no values for ${counted(left, "chart")}, which ${left > 1 ? "have" : "has"} no table yet`);
  } catch (error) {
    toast(error.message, true);
  }
}

export function showExports(all = state.items.length > 1 && state.items.every(isDone)) {
  const sheet = $("export-sheet");
  const scope = (id, text, wanted) =>
    element("button", { id, "aria-pressed": String(all === wanted), onclick: () => showExports(wanted) }, text);
  const format = (one) =>
    element(
      "button",
      { id: `export-${one.id}`, onclick: () => download(one, all) },
      icon("download"),
      element("b", {}, one.name),
      element("span.soft", {}, one.about),
    );
  const close = element("button.quiet", { "aria-label": "Close", onclick: () => sheet.close() }, icon("failed"));
  fill(
    sheet,
    element(".group", {}, element("h2.gap", { id: "export-title" }, "Export"), close),
    state.items.length > 1 &&
      element(
        "span.switch",
        {},
        scope("export-one", "This chart", false),
        scope("export-all", `All ${state.items.length} charts`, true),
      ),
    element(".formats", {}, FORMATS.filter((one) => !all || !one.alone).map(format)),
    !all && [element("h3", {}, "For a methods section"), element("blockquote", {}, state.view.method)],
    all && element("p.soft", {}, "Each file says which charts were reviewed."),
  );
  if (sheet.open) return;
  sheet.showModal();
  sheet.querySelector(".formats button").focus();
}

export function startExports() {
  $("copy").onclick = copyTable;
  $("export").onclick = () => showExports();
}
