// Recent frames: their cost against the budget, their steps, and the time left over.

import { get } from "./api.js";
import { themeColour } from "./colours.js";
import { poll, state } from "./connection.js";
import { $, say, setText, startDrawing } from "./dom.js";
import { count, duration } from "./format.js";

const slots = 240;

// Draws each series as bars, newest on the right, and a dashed line at the limit.
function chart(canvas, series, limit) {
  const { pen, width, height } = startDrawing(canvas);
  const top = Math.max(limit * 1.15, ...series.flatMap(({ values }) => values));
  const bar = width / slots;
  for (const { values, colour } of series) {
    pen.fillStyle = themeColour(colour);
    pen.beginPath();
    values.forEach((value, i) => {
      const tall = Math.max((value / top) * height, 1);
      if (value > 0) pen.rect(width - (values.length - i) * bar, height - tall, bar, tall);
    });
    pen.fill();
  }
  const y = Math.round(height * (1 - limit / top)) + 0.5;
  pen.strokeStyle = themeColour("dim");
  pen.setLineDash([3, 3]);
  pen.strokeRect(-2, y, width + 4, height + 2);
}

poll(300, async () => {
  const { fixed, maxSteps, pending, dropped } = state;
  const frames = await get("frames");
  const budget = fixed; // the time between two frames of Run
  const late = (frame) => frame.cost > budget;
  const drops = frames.map((frame, i) => frame.dropped - (frames[i - 1] ?? frame).dropped);

  chart($("cost-chart"), [
    { values: frames.map((frame) => (late(frame) ? 0 : frame.cost)), colour: "accent" },
    { values: frames.map((frame) => (late(frame) ? frame.cost : 0)), colour: "bad" },
  ], budget);
  chart($("steps-chart"), [{ values: frames.map((frame) => frame.steps), colour: "good" }], maxSteps);
  chart($("behind-chart"), [
    { values: drops, colour: "bad" },
    { values: frames.map((frame) => frame.pending), colour: "warn" },
  ], fixed);

  const costs = frames.map((frame) => frame.cost).sort((a, b) => a - b);
  const at = (share) => duration(costs[Math.ceil(share * costs.length) - 1]);
  setText($("percentiles"), costs.length ? `p50 ${at(0.5)} · p99 ${at(0.99)} · max ${at(1)}` : "");

  const repeats = frames.map((frame) => frame.repeated).filter(Boolean);
  const again = count(repeats.reduce((sum, steps) => sum + steps, 0));
  say($("rollbacks"), repeats.length ? `${count(repeats.length)} rolled back ${again} steps` : "");

  const last = frames.at(-1);
  setText($("cost-now"), `${duration(last?.cost ?? 0)} of ${duration(budget)}`);
  setText($("steps-now"), `${last?.steps ?? 0} of ${maxSteps}`);
  setText($("behind-now"), `${duration(pending)}, ${duration(dropped)}`);
});
