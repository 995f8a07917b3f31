// The play controls, and the clock beside them.

import { inTurn, Refusal, request } from "./api.js";
import { attempt, command, enqueue, onState, send, state } from "./connection.js";
import { $, element, enable, isEnabled, say, setText, showList } from "./dom.js";
import { count, duration } from "./format.js";

// Past the most steps in a frame, more speed would only pile up pending time.
function speeds({ speed, maxSteps }) {
  const offered = [0.05, 0.1, 0.25, 0.5, 1, 2, 4, 8, 16, 32, 64].filter((s) => s <= maxSteps);
  return [...new Set([...offered, speed])].sort((a, b) => a - b);
}

export function changeSpeed(by) {
  const speed = state && speeds(state)[speeds(state).indexOf(state.speed) + by];
  if (speed) command("speed", { speed });
}

export const heedsControls = (s) => Boolean(s?.running) && s.driver !== "Advance";

function status(s) {
  if (!s) return ["offline", "bad"];
  if (!s.running) return [s.frames ? "ended" : "stopped", ""];
  if (s.driver === "Advance") return ["advancing", "good"];
  if (s.paused) return s.waiting ? ["busy", "warn"] : ["paused", "warn"];
  if (!s.driver) return ["waiting", "warn"];
  if (s.waiting || s.slow) return ["busy", "good"];
  return [s.target ? `playing to ${count(s.target)}` : "playing", "good"];
}

function advice(s) {
  const kept = s.history.steps[0] < s.step; // there is a step to go back to
  if (!s.running && s.startsAgain && !kept) return "The run has ended. Start again to play it with the parameters as they are.";
  if (!s.running && s.frames && !kept) return "The run has ended. Its scene can still be read, but only the program can start it again.";
  if (!s.running && s.startsAgain) return "The run has ended. Stop or rewind to play it again, or change the parameters and start again.";
  if (!s.running && s.restarts) return "The run has ended. Stop or rewind to play it again.";
  if (!s.running && s.frames) return "The run has ended. Its scene can still be read and rewound, but only the program can start it again.";
  if (!s.running) return "The loop is not running. The program has to call Start.";
  if (s.driver === "Advance") return "The program is calling Advance, which heeds no controls. Drive the loop with Run or Tick, or call inspect.Run.";
  if (!s.driver) return "Nothing is driving the loop, so play and step wait for the program to call Run or Tick. inspect.Run does that for you.";
  return "";
}

// The menu is set only when the speed changes, or it could not be browsed.
let shownSpeed;

function show(s) {
  const [word, tone] = status(s);
  setText($("status"), word);
  $("status").className = `chip ${tone}`;
  for (const id of ["play", "step-fixed", "step-frame", "run", "speed"]) enable($(id), heedsControls(s));
  say($("advice"), s ? advice(s) : "");
  if (!s) return;

  const playing = s.running && !s.paused;
  $("play").classList.toggle("playing", playing);
  setText($("play-label"), playing ? "Pause" : "Play");
  setText($("step"), count(s.step));
  setText($("elapsed"), duration(s.simulated));
  showList($("speed"), speeds(s), String, (speed) => ({ node: element("option", { value: speed }, `${speed}×`) }));
  if (s.speed !== shownSpeed) $("speed").value = shownSpeed = s.speed;
}

async function download() {
  const response = await inTurn(() => request("checkpoint"));
  const href = URL.createObjectURL(await response.blob());
  const [, download] = response.headers.get("Content-Disposition").match(/filename="(.*)"/);
  element("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// A refused edit holds the run back once, so that it does not go on with a value
// that the viewer believes to have changed.
export function heedRefusedEdit() {
  const input = document.querySelector("[aria-invalid=true]:not([data-heeded])");
  if (!input) return;
  input.dataset.heeded = "";
  throw new Refusal(0, `${input.dataset.name} was not changed. Correct it, or press again to go on without it.`);
}

const proceed = (route, body, wanted = () => true) =>
  attempt(() => enqueue(() => {
    if (!wanted()) return;
    heedRefusedEdit();
    return send(route, body);
  }));

const steps = new Set(); // that were asked for and have not been answered

export const stepping = () => steps.size > 0;

// Calls off the steps that have not been sent.
export const forgetSteps = () => steps.clear();

async function step(route) {
  const asked = {};
  steps.add(asked);
  await proceed(route, {}, () => steps.has(asked));
  steps.delete(asked);
}

onState(show);
$("play").onclick = () => {
  forgetSteps();
  if (state.paused) proceed("play");
  else command("pause");
};
$("step-fixed").onclick = () => step("step");
$("step-frame").onclick = () => step("step-frame");
$("speed").onchange = () => {
  if (isEnabled($("speed"))) command("speed", { speed: $("speed").value });
  else $("speed").value = shownSpeed;
};
$("checkpoint").onclick = () => attempt(download);
$("run-to").onsubmit = (event) => {
  event.preventDefault();
  $("target").blur(); // so that the next key is a shortcut
  forgetSteps();
  proceed("run-to", { step: $("target").value.replace(/[\s,_]/g, "") });
};
