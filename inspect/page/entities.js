// The tables, and the paged list of entities.

import { get } from "./api.js";
import { stroke, swatch } from "./colours.js";
import { attempt, poll, refresh } from "./connection.js";
import { $, element, enable, setText, showList } from "./dom.js";
import { count, shortName, tableKey, tableName } from "./format.js";
import { goTo, scrollToSelection, selection } from "./selection.js";
import { coloursByTable, entityColour, offerColourings, shadedNumber } from "./shading.js";

const pageSize = 50;
const everything = { components: [], exact: false };
let required = everything; // the components that listed entities have; with exact, they have no others
let offset = 0;

function list(filter, from = 0) {
  [required, offset] = [filter, from];
  $("entities").scrollTop = 0;
  refresh();
}

const names = (components) => element("span", { className: "names", title: components.join(", ") }, tableName(components));

// Where the view's colours mean something else, a table has only the stroke of its line in the chart.
function tableRow({ components, colour }) {
  const [size, dot, line] = [element("span"), swatch(colour), stroke(colour)];
  const node = element("button", {}, dot, line, names(components), size);
  const chosen = () => required.exact && tableKey(required.components) === tableKey(components);
  node.onclick = () => list(chosen() ? everything : { components, exact: true });
  const update = (table) => {
    setText(size, count(table.count));
    node.ariaPressed = chosen();
    [dot.hidden, line.hidden] = [!coloursByTable(), coloursByTable()];
  };
  return { node, update };
}

// The list is one stop for Tab, and the arrows move within it.
function entityRow({ id, components, colour }) {
  const dot = swatch(colour);
  const node = element("button", {}, dot, element("span", { className: "id" }, id), names(components));
  node.onclick = ({ isTrusted }) => {
    goTo(id);
    if (isTrusted) scrollToSelection();
  };
  node.onkeydown = (event) => {
    const neighbour = { ArrowUp: node.previousSibling, ArrowDown: node.nextSibling }[event.key];
    if (!neighbour) return;
    event.preventDefault();
    neighbour.focus();
    neighbour.click();
  };
  const update = (entity) => {
    Object.assign(node, { ariaPressed: id === selection.id, tabIndex: id === selection.id ? 0 : -1 });
    dot.style.background = entityColour(entity, Number(entity.value?.replace("Inf", "Infinity")));
  };
  return { node, update };
}

let shownFilter;

function showFilter(tables) {
  const single = [...new Set(tables.flatMap((table) => table.components))].sort().map((name) => ({ components: [name], exact: false }));
  const choices = [...new Set([everything, ...single, required].map((filter) => JSON.stringify(filter)))];
  const wording = ({ components, exact }) => (components.length || exact ? `${exact ? "only" : "with"} ${tableName(components)}` : "with any components");
  showList($("filter"), choices, String, (value) => ({ node: element("option", { value }, wording(JSON.parse(value))) }));
  if (shownFilter !== required) $("filter").value = JSON.stringify((shownFilter = required));
}

function showPage({ total, entities }) {
  if (offset > 0 && offset >= total) return list(required, Math.max(Math.ceil(total / pageSize) - 1, 0) * pageSize);
  showList($("entities"), entities, (e) => `${e.id} ${e.colour} ${tableKey(e.components)}`, entityRow);
  if (entities.length && !entities.some((e) => e.id === selection.id)) $("entities").firstChild.tabIndex = 0;
  setText($("page"), total ? `${count(offset + 1)} to ${count(offset + entities.length)} of ${count(total)}` : "none");
  enable($("previous"), offset > 0);
  enable($("next"), offset + pageSize < total);
}

poll(300, async () => {
  const tables = await get("tables");
  setText($("population"), `${count(tables.reduce((sum, table) => sum + table.count, 0))} entities`);
  showList($("tables"), tables, (table) => `${table.colour} ${tableKey(table.components)}`, tableRow);
  showFilter(tables);
  offerColourings(tables);

  const asked = [required, offset];
  const filter = [...required.components.map((name) => ["with", name]), ...(required.exact ? [["exact", ""]] : [])];
  const page = await get("entities", [["offset", offset], ["limit", pageSize], ["by", shadedNumber()], ...filter]);
  if (asked[0] === required && asked[1] === offset) showPage(page);
});

$("find").onsubmit = (event) => {
  event.preventDefault();
  $("find-id").blur();
  attempt(async () => {
    const { id } = await get("entity", [["id", $("find-id").value.replace(/[\s,_]/g, "")]]);
    goTo(id);
    scrollToSelection();
  });
};
$("filter").onchange = () => list(JSON.parse($("filter").value));
$("previous").onclick = () => list(required, Math.max(offset - pageSize, 0));
$("next").onclick = () => list(required, offset + pageSize);
