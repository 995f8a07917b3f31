// Keyboard shortcuts, and the dialog that lists them.

import { focusCharts } from "./charts.js";
import { switchTheme } from "./colours.js";
import { refresh } from "./connection.js";
import { $, element } from "./dom.js";
import { stepBack, stop } from "./history.js";
import { focusSelection } from "./selection.js";
import { changeSpeed, stepping } from "./transport.js";

const click = (id) => () => $(id).click();

// A key that is held down asks for no more steps than the model can run.
const step = (id) => (event) => (event.repeat && stepping()) || $(id).click();

const shortcuts = new Map([
  [" ", ["Play or pause", click("play")]],
  [".", ["Run one fixed step", step("step-fixed")]],
  ["f", ["Run one frame", step("step-frame")]],
  [",", ["Rewind to the kept step before", stepBack]],
  ["s", ["Stop: go back to where play began", stop]],
  ["r", ["Start again with these parameters", click("start-again")]],
  ["g", ["Run to a step", () => $("target").select()]],
  ["[", ["Slower", () => changeSpeed(-1)]],
  ["]", ["Faster", () => changeSpeed(1)]],
  ["v", ["Go to the view: arrows pan, + and - zoom, Enter selects", () => $("view").focus()]],
  ["e", ["Go to the selected entity: Tab reaches its fields and links", focusSelection]],
  ["h", ["Go to the charts: arrows move the cursor, Enter enlarges", focusCharts]],
  ["0", ["Fit everything in view", click("fit")]],
  ["l", ["Let the view follow the selected entity", click("follow")]],
  ["/", ["Find an entity by its id", () => $("find-id").select()]],
  ["c", ["Download a checkpoint", click("checkpoint")]],
  ["t", ["Light or dark", click("theme")]],
  ["?", ["These keys", click("help")]],
]);

// The keys that a held key repeats.
const repeating = ".f,[]";

// What was last clicked. Space presses a control that was reached with Tab, and
// letters search a menu that was, but neither one that was just clicked.
let pointed = null;
addEventListener("pointerdown", ({ target }) => (pointed = target));

// Whoever has selected the text of a value or its name means to type over it.
const aimsAtValue = () => getSelection().type === "Range" && Boolean(getSelection().anchorNode?.parentElement?.closest(".node"));

function belongsToFocus({ key, target }) {
  if (target.matches("input:not([type]), dialog *") || (key !== " " && !target.matches("canvas") && aimsAtValue())) return true;
  if (target.matches("select:not(#speed)")) return !target.contains(pointed);
  return key === " " && !pointed && target.matches("button, summary, [type=checkbox]");
}

addEventListener("keydown", (event) => {
  if (event.key === "Tab") pointed = null;
  if (event.key === "Escape" && event.target.matches("input, select")) event.target.blur();
  if (event.key === "Escape") getSelection().removeAllRanges();
  const [, action] = shortcuts.get(event.key?.toLowerCase()) ?? [];
  const modified = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (!action || modified || belongsToFocus(event)) return;
  event.preventDefault();
  if (event.key === " " && event.target.matches("button, [type=checkbox]")) event.target.blur(); // some browsers press it on release
  if (!event.repeat || repeating.includes(event.key.toLowerCase())) action(event);
});

for (const [key, [meaning]] of shortcuts) {
  $("key-list").append(element("div", {}, element("dt", {}, key === " " ? "Space" : key.toUpperCase()), element("dd", {}, meaning)));
}
$("help").onclick = () => $("keys").showModal();
$("theme").onclick = () => {
  switchTheme();
  refresh();
};
