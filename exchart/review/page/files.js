// Files that are dropped, pasted or chosen, and what the stage says while it has no picture.

import { readAgain } from "./actions.js";
import { post } from "./api.js";
import { $, element, fill, icon, key, sentence, toast } from "./dom.js";
import { edit } from "./edits.js";
import { showPages } from "./pages.js";
import { pasteText } from "./paste.js";
import { open, refresh, skip } from "./session.js";
import { state, update, watch } from "./state.js";

async function take(files) {
  const ids = [];
  for (const file of files) {
    const name = encodeURIComponent(file.name);
    try {
      if (file.size > state.maxUpload) throw new Error(`${file.name} is larger than ${state.maxUpload / 2 ** 20} MB`);
      if (
        files.length === 1 &&
        state.view &&
        state.picture.fault &&
        !state.picture.dismissed &&
        !/\.(tar|json)$/i.test(file.name)
      ) {
        const { id } = state.view;
        return await edit(
          "attach",
          {},
          { send: (revision) => post(`charts/${id}/picture?name=${name}&revision=${revision}`, file) },
        );
      }
      ids.push(...(await post(`queue?name=${name}`, file)));
    } catch (error) {
      toast(error.message, true);
    }
  }
  if (!ids.length) return;
  update({ items: await refresh() });
  open(ids[0]);
}

export const chooseFiles = () => $("files").click();

function cover() {
  const { items, view, waiting, picture, out } = state;
  const button = (text, onclick, primary) => element(`button.${primary ? "primary" : ""}`, { onclick }, text);
  if (waiting?.problem) {
    const next = items.length > 1 && element("button", { onclick: () => skip(1) }, "Skip", key("]"));
    return element(
      ".card",
      {},
      element("h2", {}, "This chart cannot be opened"),
      element("p", {}, sentence(waiting.problem)),
      element(
        ".group",
        {},
        button("Show its pages", () => showPages()),
        next,
      ),
    );
  }
  if (waiting) return element("div", {}, element("p.soft", {}, `Reading ${waiting.label}…`));
  if (view && picture.fault && !picture.dismissed) {
    const choices = picture.changed
      ? [button("Read it again", readAgain, true), button("Keep the marks", () => edit("keep_marks"))]
      : [button("Choose the picture", chooseFiles, true)];
    const without = button("Go on without it", () => update({ picture: { ...picture, dismissed: true } }));
    const title = element("h2", {}, picture.changed ? "The picture has changed" : "The picture cannot be shown");
    return element(
      ".card",
      {},
      title,
      element("p", {}, sentence(picture.fault)),
      element(".group", {}, choices, without),
    );
  }
  if (items?.length !== 0) return null;
  return element(
    ".drop",
    {},
    icon("picture"),
    element("h2", {}, "Drop or paste a chart"),
    element(
      "p.soft",
      {},
      "A picture of a chart, a PDF, or a WebPlotDigitizer project. Each chart opens calibrated and read, for you to check.",
    ),
    button("Choose files", chooseFiles, true),
    element("p.soft", {}, "Your work is saved as you go, in", element("br"), out),
  );
}

export function startFiles() {
  $("open").onclick = chooseFiles;
  $("files").onchange = (event) => (take([...event.target.files]), (event.target.value = ""));
  const dropping = (on) => (event) => (event.preventDefault(), document.body.classList.toggle("dropping", on));
  addEventListener("dragover", dropping(true));
  addEventListener("dragleave", dropping(false));
  addEventListener("drop", (event) => (dropping(false)(event), take([...event.dataTransfer.files])));
  addEventListener("paste", (event) => {
    const { files } = event.clipboardData;
    const text = event.clipboardData.getData("text/plain");
    // A spreadsheet copies its cells as a picture too.
    if (text.trim() && pasteText(text)) event.preventDefault();
    else if (files.length && event.target.tagName !== "INPUT") take([...files]);
  });
  watch("items view waiting picture", (changed) => {
    if (changed.size === 1 && changed.has("items") && (state.view || state.waiting)) return;
    const content = cover();
    $("cover").hidden = !content;
    fill($("cover"), content);
  });
}
