// Errors and panics of systems, newest first.

import { get } from "./api.js";
import { command, onState, poll, state } from "./connection.js";
import { $, element, say, setText, showList } from "./dom.js";
import { count } from "./format.js";

function faultRow({ system, phase, message, stack }) {
  const when = element("span", { className: "dim" });
  const summary = element("summary", {}, element("b", {}, system || "loop"), ` ${message} `, when);
  const detail = stack ? element("pre", { tabIndex: 0 }, stack) : element("p", { className: "dim" }, "A returned error has no stack.");
  return {
    node: element("details", {}, summary, detail),
    update: (fault) => setText(when, `${phase && `in ${phase} at step ${count(fault.step)}`}${fault.count > 1 ? ` (${count(fault.count)} times)` : ""}`),
  };
}

let shown;

poll(300, async () => {
  const [total, key] = [state.faults, `${state.program} ${state.jumps} ${state.faults}`];
  if (key === shown) return;
  const faults = await get("faults");
  showList($("faults"), faults.reverse(), (fault) => `${fault.system}\n${fault.message}`, faultRow);
  setText($("fault-count"), count(total));
  $("faults-panel").hidden = total === 0;
  shown = key;
});

// The panel may be far down a narrow page, so the reason for a pause is also said at the top.
onState((s) => say($("fault"), s?.fault && (s.paused || !s.running) ? `${s.running ? "Paused" : "Stopped"} by a fault in ${s.fault}` : ""));

$("clear-faults").onclick = async () => {
  await command("clear-faults");
  shown = undefined;
};
