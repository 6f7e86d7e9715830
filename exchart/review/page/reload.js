// What was typed and not yet entered lasts through a reload of the tab.

import { $ } from "./dom.js";
import { editCell, isCellOpen } from "./editor.js";
import { selectCell, selectHandle } from "./selection.js";
import { state, update } from "./state.js";

const ASKED = ["ask-first", "ask-value", "ask-log", "ask-tilted"];

const versionOf = (view) => view && `${view.file} ${view.revision}`;

function keep() {
  const { view, tab, cell, handle, calibrating, drafts } = state;
  const open = isCellOpen() && { cell, handle, text: $("editor").value };
  const asked = ASKED.map((id) => [id, { value: $(id).value, checked: $(id).checked }]);
  const typing = {
    version: versionOf(view),
    tab,
    open,
    calibrating,
    asked,
    drafts,
    focused: document.activeElement.id,
  };
  if (open || calibrating || Object.keys(drafts).length) sessionStorage.setItem("typing", JSON.stringify(typing));
}

addEventListener("pagehide", keep);

/** Once the first chart is open. On a chart that has changed since, the text might go to another cell. */
export function resumeTyping() {
  const typing = JSON.parse(sessionStorage.getItem("typing"));
  sessionStorage.removeItem("typing");
  if (!typing || typing.version !== versionOf(state.view)) return;
  const { tab, open, calibrating, asked, drafts, focused } = typing;
  if (open) {
    selectCell(open.cell);
    if (open.handle) selectHandle(open.handle);
    return editCell(open.text);
  }
  for (const [id, own] of asked) Object.assign($(id), own);
  update({ tab, calibrating });
  // After the fields have been laid out for that.
  setTimeout(() => {
    update({ drafts });
    queueMicrotask(() => {
      $(focused)?.focus();
      if (focused in drafts) $(focused).selectionStart = drafts[focused].length;
    });
  });
}
