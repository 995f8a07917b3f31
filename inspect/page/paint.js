// Draws the view: axes, fields, the entities, and a ring around the selected one.

import { levelColour } from "./categories.js";
import { neutral, nthColour, themeColour } from "./colours.js";
import { element } from "./dom.js";
import { roundUp } from "./format.js";
import { unpack } from "./points.js";

// Returns the multiples of a round number from low to high, about 90 pixels apart.
function ticks(low, high, scale) {
  const gap = roundUp(70 / scale);
  const first = Math.ceil(low / gap);
  const length = Math.min(Math.floor(high / gap) - first + 1, 100);
  return Array.from({ length }, (_, i) => (first + i) * gap);
}

export function paintAxes(pen, camera) {
  const { width, height, scale } = camera;
  const label = (n) => String(Number(n.toPrecision(12)));
  pen.font = "10px Inter, system-ui, sans-serif";
  pen.fillStyle = themeColour("dim");
  pen.strokeStyle = themeColour("raised");
  pen.beginPath();
  for (const x of ticks(camera.worldX(30), camera.worldX(width), scale)) {
    const px = Math.round(camera.screenX(x)) + 0.5;
    pen.moveTo(px, 0);
    pen.lineTo(px, height);
    pen.fillText(label(x), px + 4, height - 6);
  }
  for (const y of ticks(camera.worldY(height - 20), camera.worldY(0), scale)) {
    const py = Math.round(camera.screenY(y)) + 0.5;
    pen.moveTo(0, py);
    pen.lineTo(width, py);
    pen.fillText(label(y), 6, py - 4);
  }
  pen.stroke();
}

// Returns a picture of a field with a pixel for each cell that was sent, its first row on top.
export function fieldPicture(field) {
  const { cells, kinds, categories, columns, rows } = field;
  const colours = Array.from({ length: 256 }, (_, code) => (kinds ? (categories?.[code]?.rgba ?? [0, 0, 0, 0]) : levelColour(field, code)));
  const palette = new Uint32Array(Uint8ClampedArray.from(colours.flat()).buffer);
  const image = new ImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer);
  unpack(kinds ?? cells).forEach((code, i) => (pixels[i] = palette[code]));
  const picture = element("canvas", { width: columns, height: rows });
  picture.getContext("2d").putImageData(image, 0, 0);
  return picture;
}

export function paintField(pen, camera, { picture, left, bottom, stride, columns, rows }) {
  const side = stride * camera.scale;
  pen.save();
  pen.imageSmoothingEnabled = side < 1.5;
  pen.translate(camera.screenX(left), camera.screenY(bottom));
  pen.scale(1, -1);
  pen.drawImage(picture, 0, 0, columns * side, rows * side);
  pen.restore();
}

export function paintBorder(pen, camera, { left, right, bottom, top }) {
  pen.strokeStyle = themeColour("line");
  pen.strokeRect(camera.screenX(left), camera.screenY(top), (right - left) * camera.scale, (top - bottom) * camera.scale);
}

export const linkColour = (n) => (n ? nthColour(n + 3) : neutral);

// With an outline, the points stand out from those around them.
export function paintPoints(pen, camera, layer, radius, outline) {
  if (outline) pen.strokeStyle = outline;
  let colour;
  layer.each((x, y, i) => {
    const [px, py] = [camera.screenX(x), camera.screenY(y)];
    if (px < -radius || py < -radius || px > camera.width + radius || py > camera.height + radius) return;
    if (colour !== layer.colourOf(i)) pen.fillStyle = colour = layer.colourOf(i);
    if (radius < 2) return pen.fillRect(px - radius, py - radius, 2 * radius, 2 * radius);
    pen.beginPath();
    pen.arc(px, py, radius, 0, 2 * Math.PI);
    pen.fill();
    if (outline) pen.stroke();
  });
}

export function paintRing(pen, camera, [x, y], radius) {
  pen.strokeStyle = themeColour("text");
  pen.lineWidth = 2;
  pen.beginPath();
  pen.arc(camera.screenX(x), camera.screenY(y), radius + 5, 0, 2 * Math.PI);
  pen.stroke();
}
