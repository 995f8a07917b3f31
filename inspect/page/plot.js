// Draws one chart.

import { themeColour } from "./colours.js";
import { startDrawing } from "./dom.js";
import { count, reading, roundUp } from "./format.js";

// Returns round bounds for the values, from zero unless they keep far from it.
function bounds(values) {
  let [low, high] = [Infinity, -Infinity];
  for (const v of values) if (v !== null) [low, high] = [Math.min(low, v), Math.max(high, v)];
  if (low > high) return [0, 1];
  if (low > 0 && (low === high || low < high / 1.25)) low = 0;
  if (high < 0 && (low === high || high > low / 1.25)) high = 0;
  const gap = roundUp((high - low || 1) / 5);
  return [Math.floor(low / gap) * gap, Math.ceil((high === low ? 1 : high) / gap) * gap];
}

// Draws the axes, and returns where they put a step and a value.
function axes({ pen, width, height }, steps, lines) {
  const [low, high] = bounds(lines.flatMap((line) => line.values));
  const [first, last] = [steps[0] ?? 0, Math.max(steps.at(-1) ?? 0, (steps[0] ?? 0) + 10)];
  const parts = height > 240 ? 4 : 2;
  const levels = Array.from({ length: parts + 1 }, (_, i) => low * (1 - i / parts) + high * (i / parts));
  const labels = new Set(levels.map(reading)).size === levels.length ? levels.map(reading) : levels.map((level) => String(Number(level.toPrecision(12))));
  pen.font = "10px Inter, system-ui, sans-serif";
  const [left, right, top, bottom] = [Math.max(...labels.map((label) => pen.measureText(label).width), 24) + 6, width - 4, 6, height - 16];
  const x = (step) => left + ((step - first) / (last - first)) * (right - left);
  const y = (value) => bottom - ((value - low) / (high - low)) * (bottom - top);

  [pen.fillStyle, pen.textAlign] = [themeColour("dim"), "right"];
  levels.forEach((level, i) => pen.fillText(labels[i], left - 6, y(level) + 3));
  pen.fillText(`step ${count(last)}`, right, height - 3);
  pen.textAlign = "left";
  pen.fillText(count(first), left, height - 3);
  pen.textAlign = "center";
  const apart = Math.max(roundUp(((last - first) * 90) / (right - left)), 1);
  for (let step = Math.ceil(first / apart) * apart; step < last; step += apart) {
    if (x(step) > left + 50 && x(step) < right - 90) pen.fillText(count(step), x(step), height - 3);
  }
  pen.fillStyle = themeColour("line");
  for (const level of levels) pen.fillRect(left, Math.round(y(level)), right - left, 1);
  return { x, y, top, bottom, width: right - left };
}

function shadeGap(pen, from, to, top, bottom) {
  const words = "not watched";
  pen.fillStyle = themeColour("raised");
  pen.fillRect(from, top, Math.max(to - from, 1), bottom - top);
  pen.fillStyle = themeColour("dim");
  if (pen.measureText(words).width < to - from) pen.fillText(words, from / 2 + to / 2, top / 2 + bottom / 2 + 3);
}

// Draws the lines, and a cursor at the point with that index unless it is null.
// It returns a function from a step to its distance from the left edge.
export function plot(canvas, { steps, gaps, lines }, cursor) {
  const surface = startDrawing(canvas);
  const { pen } = surface;
  const { x, y, top, bottom, width } = axes(surface, steps, lines);
  steps.forEach((step, i) => gaps.has(step) && shadeGap(pen, x(steps[i - 1]), x(step), top, bottom));
  if (cursor !== null) {
    pen.fillStyle = themeColour("accent");
    pen.fillRect(Math.round(x(steps[cursor])), top, 1, bottom - top);
  }
  const at = cursor ?? steps.length - 1;
  [pen.lineWidth, pen.lineJoin] = [1.5, "round"];
  for (const { values, colour } of lines) {
    const joined = (i) => i > 0 && i < steps.length && values[i - 1] !== null && values[i] !== null && !gaps.has(steps[i]);
    pen.strokeStyle = pen.fillStyle = colour;
    pen.beginPath();
    values.forEach((v, i) => v !== null && pen[joined(i) ? "lineTo" : "moveTo"](x(steps[i]), y(v)));
    pen.stroke();
    // Few points are each marked, since the line between them was not measured.
    values.forEach((v, i) => {
      if (v === null || (i !== at && steps.length >= width / 15 && (joined(i) || joined(i + 1)))) return;
      pen.beginPath();
      pen.arc(x(steps[i]), y(v), i === at ? 2.5 : 1.75, 0, 2 * Math.PI);
      pen.fill();
    });
  }
  return x;
}
