// The live view: keeps it current, moves its camera, and finds what lies under a point.

import { getNow } from "./api.js";
import { Camera } from "./camera.js";
import { colourGrounds } from "./categories.js";
import { themeColour } from "./colours.js";
import { onJump, poll, state } from "./connection.js";
import { $, setText, startDrawing } from "./dom.js";
import { count } from "./format.js";
import { showLegend } from "./legend.js";
import { paintLinks, paintOwnLinks } from "./lines.js";
import { fieldPicture, linkColour, paintAxes, paintBorder, paintField, paintPoints, paintRing } from "./paint.js";
import { measure, Points, unpack } from "./points.js";
import { onLocated, select, selection } from "./selection.js";
import { colourLayers, entitiesLayer, shadedNumber, shading, shadingParameters, takeKey } from "./shading.js";

export const camera = new Camera();

// The view is asked for so seldom that it holds the loop for one part in this many of the time.
const restPerCost = () => (state?.busy ? 100 : 15);

const canvas = $("view");
let view = { total: 0, shown: 0, layers: [], fields: [], links: [] };
let drawn = measure([]); // the box around the points of the view
let whole = measure([]); // the box that the camera fits
let mode = "fit"; // or "follow", or "free" once the viewer has moved the camera
let lastClick = { pile: [] }; // its pixel, the entities there, and the one it picked
let lost = null; // the entity that died while the view followed it
let lastPicture; // all that the last answer was drawn from, so that a paused page rests
let hasMap = false; // something has been drawn, so the view stays even when it empties
const drawListeners = [];

export const onDraw = (listener) => drawListeners.push(listener);

export const hasCells = () => Boolean(view.lattice) || view.layers.some((layer) => layer.onGrid);

export const hasCoordinates = () => !view.network;

function radiusOf(layer) {
  const spacing = camera.scale * Math.sqrt(((drawn.right - drawn.left) * (drawn.top - drawn.bottom)) / drawn.drawn);
  if (layer?.onGrid) return Math.max(0.42 * camera.scale, view.shown < view.inView ? 1 : 0.5);
  return spacing > 0 ? Math.min(Math.max(spacing / 4, 1), 4.5) : 4.5;
}

const visibleLayers = () => (view.fields.length && shading.hidden.includes(entitiesLayer) ? [] : view.layers);

// The answer may be about an entity that was selected before.
const selected = () => (view.selected?.id === selection.id ? view.selected : null);

const selectedPosition = () => selected()?.position.map(Number);

// The selected entity and its neighbours lie above all others, and are large enough to hit.
const nearLayers = () => selected()?.layers ?? [];
const nearRadius = (layer) => Math.max(radiusOf(layer), 3.5);

let strokes = []; // what was drawn of each kind of link

function draw() {
  if (canvas.clientWidth === 0) return;
  const { pen, width, height } = startDrawing(canvas);
  Object.assign(camera, { width, height });
  const ringed = selectedPosition();
  if (mode === "fit" && whole.left <= whole.right) camera.fit(whole);
  if (mode === "follow" && ringed?.every(Number.isFinite)) [camera.x, camera.y] = ringed;
  if (!view.network) paintAxes(pen, camera);
  for (const field of view.fields.toSorted((a, b) => a.named - b.named)) if (field.picture) paintField(pen, camera, field);
  if (view.lattice) paintBorder(pen, camera, view.lattice);
  const all = view.links.reduce((sum, link) => sum + link.ends.length, 0);
  strokes = view.links.map((link) => paintLinks(pen, camera, link.ends, linkColour(link.colour), link.ends.length / all));
  for (const layer of visibleLayers()) paintPoints(pen, camera, layer, radiusOf(layer));
  if (ringed) {
    const colour = themeColour("text");
    paintOwnLinks(pen, camera, selected().ends, colour);
    for (const layer of nearLayers()) paintPoints(pen, camera, layer, nearRadius(layer), selected().links > 0 && colour);
    paintRing(pen, camera, ringed, nearRadius(nearLayers()[0]));
  }
  describe();
  for (const listener of drawListeners) listener();
}

// Says in words what the picture shows, and what it leaves out.
function describe() {
  setText($("view-note"), [...selectionNotes(), ...sceneNotes(view)].filter(Boolean).join(" "));
  showLegend({ ...view, links: view.links.map((link, i) => ({ ...link, shown: link.shown - (strokes[i]?.omitted ?? 0) })) });
}

function selectionNotes() {
  if (lost && lost === selection.id && selection.dead) return [`${lost} has died, so the view no longer follows it.`];
  const stays = mode === "follow" ? ", so the view stays where it was" : "";
  if (!selected()) return [stays && view.asked === selection.id && !selection.dead && `${selection.id} has no position${stays}.`];
  const { id, position, links, ends } = selected();
  return [
    !selectedPosition().every(Number.isFinite) && `${id} is at ${position.join(", ")}${stays}.`,
    ends.length / 4 < links && `${count(ends.length / 4)} of its ${count(links)} links are drawn.`,
  ];
}

function sceneNotes({ total, shown, inView, network, fields }) {
  if (network === "waiting") return ["Laying out the network…"];
  if (!total) return [fields.length === 0 && "No entity has a position."];
  const of = inView < total ? `about ${count(inView)} entities in view` : `${count(total)} entities`;
  return [
    shown < inView && `Showing a sample of ${count(shown)} of ${of}. Zoom in for all.`,
    drawn.drawn < shown && `${count(shown - drawn.drawn)} at NaN or infinity, not drawn.`,
    strokes.some((kind) => kind.cut) && "Links that leave the view are cut short.",
  ];
}

// The box to fit grows at once but shrinks only when it is far too large, so that
// the picture does not tremble.
function refit() {
  const needed = measure(view.selected?.layers ?? [], union(drawn, view.lattice ?? drawn));
  const size = ({ left, right, bottom, top }) => Math.max(right - left, top - bottom);
  whole = size(needed) >= 0 && size(whole) > 2 * size(needed) ? needed : union(whole, needed);
}

const union = (a, b) => ({
  left: Math.min(a.left, b.left),
  right: Math.max(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
  top: Math.max(a.top, b.top),
});

function parameters() {
  const { left, right, bottom, top } = camera.box(12);
  const box = [left, bottom, right, top];
  return [
    ["all", ""],
    ...shadingParameters(),
    ...(selection.id ? [["selected", selection.id]] : []),
    ...(mode !== "fit" && box.every(Number.isFinite) ? [["box", box.join()]] : []),
    ...(mode === "follow" ? [["follow", ""]] : []),
  ];
}

const ends = (base64) => new Float64Array(unpack(base64).buffer);
const layersOf = ({ layers }) => colourLayers(layers.map((layer) => new Points(layer)));

// A sample has to be gathered from all over memory, so it is asked for less often.
const update = poll(() => (view.shown < view.inView ? 100 : 33), async () => {
  if (mode === "follow" && !selection.id) setMode("free");
  if (mode === "follow" && selection.dead) {
    lost = selection.id;
    setMode("free");
  }
  const [fitting, by, asked] = [mode === "fit", shadedNumber(), selection.id];
  const latest = await getNow("view", parameters());
  takeKey(latest, by);
  colourGrounds(latest.fields);
  view = {
    ...latest,
    asked,
    layers: layersOf(latest),
    fields: latest.fields.map((field) => ({ ...field, picture: field.cells && fieldPicture(field) })),
    links: latest.links.map((link) => ({ ...link, ends: ends(link.ends) })),
    selected: latest.selected && { ...latest.selected, ends: ends(latest.selected.ends), layers: layersOf(latest.selected) },
  };
  drawn = measure(view.layers);
  if (fitting) refit();
  hasMap ||= Boolean(view.total || view.lattice || view.network);
  $("stage").classList.toggle("unmapped", !hasMap);
  const picture = JSON.stringify([{ ...latest, cost: 0 }, shading, whole, mode, selection.id, themeColour("text")]);
  if (picture !== lastPicture) draw();
  else describe();
  lastPicture = picture;
  return 1000 * view.cost * restPerCost();
});

function setMode(wanted) {
  mode = wanted;
  if (mode !== "free") lost = null;
  $("follow").ariaPressed = mode === "follow";
}

let settling;

// Changes the camera, and asks for what is in view once it has come to rest.
export function move(change, { keepFollowing = false } = {}) {
  if (!keepFollowing || mode !== "follow") setMode("free");
  change();
  draw();
  clearTimeout(settling);
  settling = setTimeout(update, 80);
}

// Brings a position into view. One at the very edge is hard to see, or under a note.
function reveal([x, y]) {
  const { left, right, bottom, top } = camera.box(-20);
  const outside = x < left || x > right || y < bottom || y > top;
  if (outside && mode === "free" && [x, y].every(Number.isFinite)) move(() => Object.assign(camera, { x, y }));
}

// Returns the points of layers whose edge is less than reach from a pixel, the topmost first.
function around(layers, radius, px, py, reach) {
  const found = [];
  for (const layer of layers) {
    const size = radius(layer);
    layer.each((x, y, i) => {
      const gap = Math.hypot(camera.screenX(x) - px, camera.screenY(y) - py) - size;
      if (gap < reach) found.push({ gap, layer, i });
    });
  }
  return found.reverse();
}

// Returns the entities at a pixel or, with none there, the nearest within reach. The
// selected entity and its neighbours come first, and then the rest from the top down.
export function pileAt(px, py, reach) {
  const near = around(nearLayers(), nearRadius, px, py, reach).sort((a, b) => a.gap - b.gap);
  const found = [...near.map((point) => ({ ...point, gap: point.gap - 2 })), ...around(visibleLayers(), radiusOf, px, py, reach)];
  const least = found.reduce((gap, point) => Math.min(gap, point.gap), Infinity);
  const pile = found.filter(({ gap }) => gap <= Math.max(least, 0)).map(({ layer, i }) => [layer.entity(i), layer.components]);
  return [...new Map(pile)].map(([id, components]) => ({ id, components }));
}

// Selects the first entity at a pixel, and with each further click there, the next.
export function pick(px, py, reach) {
  let pile = pileAt(px, py, reach).map(({ id }) => id);
  let next = 0;
  if (Math.hypot(px - lastClick.px, py - lastClick.py) < 4 && lastClick.picked === selection.id && pile.includes(selection.id)) {
    pile = [...new Set([...lastClick.pile.filter((id) => pile.includes(id)), ...pile])];
    next = (pile.indexOf(selection.id) + 1) % pile.length;
  }
  lastClick = { px, py, pile, picked: pile[next] };
  select(pile[next] ?? null);
}

$("fit").onclick = () => {
  setMode("fit");
  whole = measure([]);
  update();
};
$("follow").onclick = () => {
  setMode(mode === "follow" ? "free" : "follow");
  draw();
  update();
};
onJump((replaced) => {
  whole = measure([]);
  if (!replaced) return;
  hasMap = false;
  setMode("fit");
});
onLocated(reveal);
new ResizeObserver(draw).observe(canvas);
