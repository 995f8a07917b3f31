// The parameters, and the other resources.

import { get } from "./api.js";
import { attempt, enqueue, onState, poll, send } from "./connection.js";
import { $, enable, setText } from "./dom.js";
import { showFields } from "./fields.js";
import { offerSettings } from "./settings.js";
import { forgetSteps, heedRefusedEdit } from "./transport.js";

poll(300, async () => {
  const resources = (await get("resources")).filter((resource) => !resource.stock || resource.fields || resource.omitted);
  const { true: parameters = [], false: others = [] } = Object.groupBy(resources, (resource) => Boolean(resource.parameters));
  $("parameters-panel").hidden = parameters.length === 0;
  showFields($("parameters"), parameters, "");
  offerSettings(parameters);
  setText($("resources-note"), others.length ? "" : `The scene has ${parameters.length ? "no others" : "none"}.`);
  showFields($("resources"), others.toSorted((a, b) => Boolean(a.stock) - Boolean(b.stock)), "");
});

onState((s) => {
  if (s) $("start-again").hidden = !s.startsAgain;
  enable($("start-again"), Boolean(s?.startsAgain));
});

$("start-again").onclick = () => {
  forgetSteps();
  attempt(() => enqueue(() => {
    heedRefusedEdit();
    return send("start-again");
  }));
};
