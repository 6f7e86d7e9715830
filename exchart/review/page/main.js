// The parts redraw in this order: those that change the layout come before those that measure it.

import { startAxesPanel } from "./axes-panel.js";
import { startAsking } from "./calibrating.js";
import { startChrome } from "./chrome.js";
import { loadIcons } from "./dom.js";
import { startEditor } from "./editor.js";
import { startExports } from "./exports.js";
import { startFiles } from "./files.js";
import { startInspector } from "./inspector.js";
import { startKeys } from "./keys.js";
import { startPointer } from "./pointer.js";
import { startQueue } from "./queue.js";
import { start } from "./session.js";
import { startStage } from "./stage.js";
import { startTableActions } from "./table-actions.js";
import { startTable } from "./table.js";

loadIcons();
startChrome();
startQueue();
startInspector();
startTableActions();
startTable();
startEditor();
startAxesPanel();
startStage();
startPointer();
startAsking();
startFiles();
startExports();
startKeys();
start();
