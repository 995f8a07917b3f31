// Offers again the edits of parameters that a stop or a rewind has taken back.

import { attempt, command, enqueue, onState, send } from "./connection.js";
import { $, setText } from "./dom.js";
import { plainName } from "./format.js";

let offered = [];

function takenBack(node, type, path) {
  if (node.takenBack !== undefined) return [{ type, path, value: node.takenBack, now: node.value }];
  return (node.fields ?? []).flatMap((part) => takenBack(part, type, [...path, part.name]));
}

export function offerSettings(parameters) {
  offered = parameters.flatMap((root) => takenBack(root, root.name, []));
  const told = offered.map(({ type, path, value, now }) => `${path.map(plainName).join(" ") || type} is ${now} again, not ${value}`);
  setText($("taken-back-text"), `Going back has undone your ${offered.length > 1 ? "edits" : "edit"}: ${told.join("; ")}.`);
  $("taken-back").hidden = offered.length === 0;
}

// One value may be valid only after another, so those that are refused get another turn.
async function apply(settings) {
  const refused = [];
  let reason;
  for (const { type, path, value } of settings) {
    await send("edit", { type, path, value }).catch((error) => {
      refused.push({ type, path, value });
      reason = error;
    });
  }
  if (refused.length === 0) return;
  if (refused.length === settings.length) throw reason;
  await apply(refused);
}

$("apply-again").onclick = () => attempt(() => enqueue(() => apply(offered)));
$("forget-edits").onclick = () => command("forget-edits");
onState((s) => s || offerSettings([]));
