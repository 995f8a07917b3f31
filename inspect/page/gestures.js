// Panning, zooming and picking in the view, by mouse, fingers and keys.

import { $ } from "./dom.js";
import { point } from "./probe.js";
import { camera, move, pick } from "./view.js";

const canvas = $("view");
const fingers = new Map();
let travelled = 0;

const pan = (dx, dy) => move(() => camera.pan(dx, dy));
const zoom = (...args) => move(() => camera.zoom(...args), { keepFollowing: true });

canvas.onpointerdown = (event) => {
  if (event.button !== 0 || event.ctrlKey) return; // on a Mac, Control makes it a right click
  canvas.focus({ preventScroll: true }); // a touch would leave a box only after it has picked, and so too late to save
  canvas.setPointerCapture(event.pointerId);
  fingers.set(event.pointerId, [event.offsetX, event.offsetY]);
  travelled = 0;
};
canvas.onpointermove = ({ pointerId, offsetX: x, offsetY: y }) => {
  if (!fingers.has(pointerId)) return point([x, y]);
  const [fromX, fromY] = fingers.get(pointerId);
  const [, other] = [...fingers].find(([id]) => id !== pointerId) ?? [];
  fingers.set(pointerId, [x, y]);
  travelled += Math.hypot(x - fromX, y - fromY);
  if (travelled < 4) return;
  point(null);
  const spread = (px, py) => Math.hypot(px - other[0], py - other[1]) + 1;
  if (other) zoom(spread(x, y) / spread(fromX, fromY), ...other);
  else pan(x - fromX, y - fromY);
};
canvas.onpointerup = (event) => {
  if (!fingers.delete(event.pointerId) || travelled >= 4) return;
  pick(event.offsetX, event.offsetY, 10);
  point([event.offsetX, event.offsetY]);
};
canvas.onpointerleave = ({ pointerType }) => pointerType !== "touch" && point(null); // a finger always leaves
canvas.onblur = () => point(null);
canvas.onpointercancel = (event) => fingers.delete(event.pointerId);
canvas.onwheel = (event) => {
  event.preventDefault();
  zoom(Math.exp(-event.deltaY / 400), event.offsetX, event.offsetY);
  point([event.offsetX, event.offsetY]);
};

const keys = new Map([
  ["ArrowLeft", () => pan(40, 0)],
  ["ArrowRight", () => pan(-40, 0)],
  ["ArrowUp", () => pan(0, 40)],
  ["ArrowDown", () => pan(0, -40)],
  ["+", () => zoom(1.25)],
  ["=", () => zoom(1.25)],
  ["-", () => zoom(0.8)],
  ["Enter", () => pick(camera.width / 2, camera.height / 2, Infinity)],
]);

canvas.onkeydown = (event) => {
  if (event.key === "Escape") point(null);
  if (!keys.has(event.key) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys.get(event.key)();
  point([camera.width / 2, camera.height / 2]);
};
