// The program's sample columns and the count in each table, over steps, with one cursor through all.

import { get } from "./api.js";
import { nthColour, stroke, themeColour } from "./colours.js";
import { onJump, poll } from "./connection.js";
import { $, element, enable, setText, showList } from "./dom.js";
import { count, number, plainName, reading, tableKey, tableName } from "./format.js";
import { plot } from "./plot.js";

let steps = [];
let charts = [];
let placed = null; // the step that a click, a touch or a key has put the cursor on
let hovered = null; // the step under the mouse, which goes first
let enlarged = null; // the name of a chart

const nearest = (distance) => steps.reduce((best, step, i) => (distance(step) < distance(steps[best]) ? i : best), 0);

// Returns the index of the cursor's point, or null while the charts show their latest.
function cursor() {
  const wanted = hovered ?? placed;
  return wanted === null || steps.length === 0 ? null : nearest((step) => Math.abs(step - wanted));
}

function show() {
  const at = cursor();
  if (!charts.some((chart) => chart.name === enlarged)) enlarged = null;
  $("stage").classList.toggle("enlarged", enlarged !== null);
  setText($("cursor-step"), steps.length ? `step ${count(steps.at(at ?? -1))}` : "");
  enable($("cursor-clear"), placed !== null);
  showList($("charts"), charts.map((chart) => ({ ...chart, at })), (chart) => chart.name, figure);
}

function place(step) {
  [placed, hovered] = [step, null];
  show();
}

// Moves the cursor by so many points.
function advance(by) {
  if (steps.length) place(steps[Math.min(Math.max((cursor() ?? steps.length - 1) + by, 0), steps.length - 1)]);
}

function enlarge(name) {
  enlarged = name;
  show();
}

const keys = new Map([["ArrowLeft", -1], ["ArrowRight", 1], ["PageUp", -10], ["PageDown", 10], ["Home", -Infinity], ["End", Infinity]]);

function keyRow({ name, colour }) {
  const value = element("b");
  const node = element("li", { title: name }, stroke(colour), element("span", { className: "names" }, name), value);
  return { node, update: (line) => setText(value, line.reading) };
}

function figure({ name }) {
  const canvas = element("canvas", { role: "application", tabIndex: 0, ariaRoleDescription: "chart; the arrows move its cursor" });
  const [value, key, size] = [element("b"), element("ul", { className: "key" }), element("button", { className: "link" })];
  const node = element("figure", {}, element("figcaption", {}, element("span", { title: name }, name), value, size), canvas, key);
  let latest;
  let x;

  const draw = () => {
    const { lines, keyed, at } = latest;
    const read = lines.map((line) => ({ ...line, reading: at === null ? number(line.values.at(-1) ?? null) : reading(line.values[at]) }));
    setText(value, [!keyed && read[0].reading, at !== null && `at step ${count(steps[at])}`].filter(Boolean).join(" "));
    showList(key, keyed ? read : [], (line) => `${line.colour} ${line.key}`, keyRow);
    node.classList.toggle("large", name === enlarged);
    setText(size, name === enlarged ? "shrink" : "enlarge");
    size.ariaLabel = `${size.textContent} ${name}`;
    canvas.ariaLabel = `${name}, steps ${steps[0] ?? 0} to ${steps.at(-1) ?? 0}`;
    x = plot(canvas, latest, at);
  };
  const toggle = () => enlarge(name === enlarged ? null : name);
  const stepAt = ({ offsetX }) => steps[nearest((step) => Math.abs(x(step) - offsetX))] ?? null;

  size.onclick = toggle;
  canvas.onpointerdown = (event) => event.button === 0 && place(stepAt(event));
  canvas.onpointermove = (event) => {
    if (event.buttons === 1) return place(stepAt(event));
    hovered = stepAt(event);
    show();
  };
  canvas.onpointerleave = () => place(placed);
  canvas.onkeydown = ({ key }) => key === "Enter" && toggle();
  new ResizeObserver(() => canvas.isConnected && draw()).observe(canvas);
  const update = (chart) => {
    latest = chart;
    draw();
  };
  return { node, update };
}

poll(200, async () => {
  const series = await get("series");
  steps = series.steps;
  const common = { steps, gaps: new Set(series.gaps) };
  charts = series.columns.map(({ name, values }) => ({ ...common, name: plainName(name), lines: [{ values, colour: themeColour("text") }] }));
  const lines = series.tables.map(({ components, colour, values }) => ({ key: tableKey(components), name: tableName(components), colour: nthColour(colour), values }));
  if (lines.length) charts.push({ ...common, name: "Entities in each table", lines, keyed: true });
  if (placed > steps.at(-1)) placed = null; // the run has gone back
  show();
});

export const focusCharts = () => [...$("charts").querySelectorAll("canvas")].find((canvas) => canvas.offsetHeight)?.focus();

$("charts-panel").onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") return placed === null ? enlarge(null) : place(null);
  if (!keys.has(event.key)) return;
  event.preventDefault();
  advance(keys.get(event.key));
};
$("cursor-back").onclick = () => advance(-1);
$("cursor-on").onclick = () => advance(1);
$("cursor-clear").onclick = () => place(null);
onJump((replaced) => replaced && place(null));
