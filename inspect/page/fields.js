// Components and resources as trees of fields, which can be edited.

import { box } from "./box.js";
import { state } from "./connection.js";
import { $, element, say, setText, showList } from "./dom.js";
import { count, plainName, shortName } from "./format.js";

// Shows the components of an entity or, if that is empty, resources.
export function showFields(parent, nodes, entity) {
  const root = (node) => build(node, shortName(node.name), { entity, type: node.name, path: [], parameters: node.parameters }, !node.stock || entity !== "");
  const typing = parent.contains(document.activeElement) && document.activeElement.matches("input");
  showList(parent, nodes, (node) => `${state?.program} ${entity} ${keyOf(node)}`, root);
  // What is typed at a box that has gone must not turn into shortcuts.
  if (typing && document.activeElement === document.body) $("stray").focus({ preventScroll: true });
}

const hasParts = (node) => Boolean(node.fields || node.omitted);
const keyOf = (node) => `${hasParts(node)} ${node.name}`;
const build = (node, name, place, open) => (hasParts(node) ? branch(name, place, open) : box(name, place));

function branch(name, place, open) {
  const remark = element("span", { className: "dim" });
  const parts = element("div");
  const omitted = element("p", { className: "dim" });
  const summary = element("summary", {}, element(place.path.length ? "span" : "b", {}, name), remark);
  const node = element("details", { className: "node", open }, summary, element("div", { className: "parts" }, parts, omitted));
  const part = (value) =>
    build(value, place.parameters ? plainName(value.name) : value.name, { ...place, path: [...place.path, value.name] }, place.parameters && !value.value);
  let latest;
  const update = (value) => {
    latest = value;
    summary.title = value.type;
    setText(remark, value.value);
    if (!node.open) return;
    say(omitted, value.omitted ? `${count(value.omitted)} not shown` : "");
    showList(parts, value.fields ?? [], keyOf, part);
  };
  node.ontoggle = () => update(latest);
  return { node, update };
}
