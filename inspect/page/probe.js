// Says what lies under the pointer, a tap, or the middle of a view that the keys move.

import { get } from "./api.js";
import { poll, state } from "./connection.js";
import { $, element, setText, showList } from "./dom.js";
import { count, shortName, summary, tableName } from "./format.js";
import { camera, hasCells, hasCoordinates, onDraw, pileAt } from "./view.js";

const listed = 4; // entities

let pixel = null;
let restUntil = 0;
let shownCell = null;

// Points at a pixel of the view or, with null, at nothing.
export function point(at) {
  pixel = at;
  if (!pixel) show([], null);
  else if (performance.now() >= restUntil) update();
}

function outline() {
  const [{ style }, { x, y } = {}] = [$("pointed"), shownCell ?? {}];
  $("pointed").hidden = !shownCell;
  if (!shownCell) return;
  const side = Math.max(camera.scale, 6);
  style.left = `${camera.screenX(x + 0.5) - side / 2}px`;
  style.top = `${camera.screenY(y + 0.5) - side / 2}px`;
  style.width = style.height = `${side}px`;
}

function line([name]) {
  const value = element("span");
  return { node: element("div", {}, element("b", {}, name), " ", value), update: ([, text]) => setText(value, text) };
}

// Shows pairs of a name and a text, on the side of the view that the pointer is not on.
function show(lines, cell) {
  shownCell = cell;
  outline();
  $("probe").hidden = lines.length === 0;
  $("probe").classList.toggle("right", Boolean(pixel) && pixel[0] < camera.width / 2 && pixel[1] > camera.height / 2);
  showList($("probe"), lines, ([name]) => name, line);
}

const standing = (entities, total) => [
  ...entities.slice(0, listed).map(({ id, components }) => [id, tableName(components)]),
  ...(total > listed ? [["and", `${count(total - listed)} more`]] : []),
];

// Writes a coordinate as finely as a pixel tells it.
const coordinate = (n) => String(Number(n.toFixed(Math.min(Math.max(Math.ceil(Math.log10(camera.scale)), 0), 100))));

const update = poll(200, async () => {
  if (!pixel) return;
  const [x, y] = [camera.worldX(pixel[0]), camera.worldY(pixel[1])];
  const cell = [Math.floor(x), Math.floor(y)];
  if (!hasCells() || !cell.every(Number.isSafeInteger)) {
    const pile = pileAt(...pixel, 4);
    return show([...(hasCoordinates() ? [["At", `${coordinate(x)}, ${coordinate(y)}`]] : []), ...standing(pile, pile.length)], null);
  }
  const found = await get("cell", [["x", cell[0]], ["y", cell[1]]]);
  const values = found.fields.map((field) => [shortName(field.name), summary(field)]);
  if (pixel) show([["Cell", `${found.x}, ${found.y}`], ...values, ...standing(found.entities, found.total)], found);
  const rest = 1000 * found.cost * (state?.busy ? 100 : 15); // it reads every position
  restUntil = state?.paused ? 0 : performance.now() + rest;
  return rest;
});

onDraw(outline);
