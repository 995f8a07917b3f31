// Keeps the page up to date, and says when it cannot.

import { post, Refusal } from "./api.js";
import { $, say } from "./dom.js";
import { sentence } from "./format.js";

const retryMs = 1000;
const silenceMs = 5000;
const leaseSeconds = 4; // long enough to outlast a browser that is slow to draw

// The loop as last seen, or null while it cannot be reached.
export let state = null;

const listeners = [];
const jumpListeners = [];
const wakers = new Set();
let lastSeen = null;

export const onState = (listener) => listeners.push(listener);

// Calls listener(replaced) when the run has gone to another step other than by
// playing. With replaced, another program now answers at this address.
export const onJump = (listener) => jumpListeners.push(listener);

function publish(latest, trouble = "") {
  const replaced = Boolean(latest && lastSeen && latest.program !== lastSeen.program);
  if (latest && !replaced && latest.jumps < lastSeen?.jumps) return;
  const jumped = latest?.jumps > lastSeen?.jumps;
  if (replaced || (latest && !state)) withdrawRefusal();
  [state, lastSeen] = [latest, latest ?? lastSeen];
  say($("connection"), trouble);
  document.body.classList.toggle("offline", !latest);
  if (replaced || jumped) for (const listener of jumpListeners) listener(replaced);
  for (const listener of listeners) listener(state);
}

// Asks for everything again, without waiting for its turn.
export function refresh() {
  for (const wake of wakers) wake();
}

let queue = Promise.resolve();
let answered = 0;

// Runs tasks one at a time, so that commands apply in the order they were given.
export function enqueue(task) {
  const result = queue.then(task);
  queue = result.catch(() => {});
  return result;
}

// Sends a command at once. Call it from a task of the queue.
export async function send(route, body) {
  const latest = await post(route, body);
  answered++;
  publish(latest);
}

// Takes down the reason for the last refusal, whose cause may have gone.
export const withdrawRefusal = () => say($("refusal"), "");

// Runs an action, and shows the reason if it is refused.
export async function attempt(action) {
  try {
    await action();
    withdrawRefusal();
  } catch (error) {
    say($("refusal"), error instanceof Refusal ? sentence(error.message) : "The program did not answer that request.");
  }
  refresh();
}

export const command = (route, body) => attempt(() => enqueue(() => send(route, body)));

// Calls update over and over while the page is visible. It returns how long to
// rest. The result cuts a rest short.
function repeat(update) {
  let wake;
  const waker = () => wake();
  wakers.add(waker);
  (async () => {
    for (;;) {
      const woken = new Promise((resolve) => (wake = resolve));
      const timer = setTimeout(waker, document.hidden ? retryMs : await update());
      await woken;
      clearTimeout(timer);
    }
  })();
  return waker;
}

const playing = () => state?.running && (!state.paused || state.driver === "Advance");

// A loop with no time to spare is asked less often.
const paced = (ms) => (state?.busy && playing() ? 4 * ms : ms);

// Updates a panel every so often, and more slowly while the loop stands still.
// The interval is in milliseconds, or a function that returns that. An update
// may return the least time to rest. The result updates the panel now.
export function poll(interval, update) {
  return repeat(async () => {
    let least = 0;
    try {
      if (state) least = (await update()) ?? 0;
    } catch (error) {
      // The heartbeat reports a lost connection, and the advice a loop with no scene.
      if (!(error instanceof Refusal || error instanceof TypeError || error.name === "AbortError")) reportError(error);
    }
    const ms = typeof interval === "function" ? interval() : interval;
    return playing() ? Math.max(paced(ms), least) : Math.max(ms, 400);
  });
}

// Tells the handler that somebody is watching. It stops recording soon after the last.
async function heartbeat() {
  const silence = setTimeout(publish, silenceMs, null, "No answer. The connection is lost, or the program is suspended.");
  const [before, commandsBefore] = [state, answered];
  try {
    const latest = await post("watch", { seconds: leaseSeconds });
    if (answered === commandsBefore) publish(latest); // or a command's answer is newer
    if (before?.paused !== latest.paused || before.running !== latest.running || (latest.paused && before.frames !== latest.frames)) setTimeout(refresh);
    return paced(150);
  } catch (error) {
    publish(null, error instanceof Refusal ? error.message : "The connection is lost. Trying again…");
    return retryMs;
  } finally {
    clearTimeout(silence);
  }
}

export function connect() {
  document.addEventListener("visibilitychange", refresh);
  repeat(heartbeat);
}
