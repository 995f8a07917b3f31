// The box of one value, which saves what is typed into it, or says why it cannot.

import { Refusal } from "./api.js";
import { enqueue, refresh, send, state, withdrawRefusal } from "./connection.js";
import { element, say, setText } from "./dom.js";
import { sentence } from "./format.js";
import { heedsControls } from "./transport.js";

// Says why no value can be edited now, and what would help; or nothing, if one can.
// Parameters can also be edited while the model plays, and for the run after one that has ended.
export function whyLocked(parameter) {
  if (!state) return "Nothing can be edited until the program answers.";
  if (state.running && state.driver === "Advance") return "Nothing can be edited while the program calls Advance.";
  if (heedsControls(state)) return parameter || state.paused ? "" : "Pause to edit.";
  if (parameter && state.startsAgain) return "";
  if (state.restarts && state.history.steps[0] < state.step) return "The run has ended. Rewind or stop to edit.";
  return state.startsAgain ? "The run has ended. Start again to edit." : "The run has ended, so nothing can be edited.";
}

// The box stands beside the name, so its reason need not repeat that.
const reasonOf = (refusal) => sentence(refusal.message.replace(/^Cannot set \S+: /, ""));

// Returns a button to the entity that a value names.
function entityButton() {
  const node = element("button", { className: "link", hidden: true }, "select");
  const update = ({ type, value }) => {
    node.hidden = type !== "ecs.Entity" || value === "0v0";
    node.onclick = () => dispatchEvent(new CustomEvent("entitywanted", { detail: value }));
  };
  return { node, update };
}

export function box(name, { parameters, ...place }) {
  const input = element("input", { spellcheck: false, autocomplete: "off" });
  const [meaning, reason, way] = [element("span", { className: "meaning" }), element("span"), entityButton()];
  const undo = element("button", { className: "link", title: "Take the typing back (Escape)" }, "Undo");
  const problem = element("p", { className: "problem", role: "alert", hidden: true }, reason, " ", undo);
  const hint = element("p", { className: "hint", role: "status", hidden: true });
  const label = element("label", {}, element(place.path.length ? "span" : "b", {}, name), element("span", { className: "value" }, input, meaning, way.node));
  Object.assign(input.dataset, { name, field: [place.type, ...place.path].join(".") });
  let current = "";
  let lock = ""; // why the box is read only
  // "saved" shows the scene's value. The rest hold the viewer's text, which a refresh must not replace:
  // "typed", "sent", "refused", "unsent" for want of a connection, or "early" for a loop that took no edits.
  let stage = "saved";

  const enter = (next, trouble = "") => {
    stage = next;
    setText(reason, trouble);
    problem.hidden = !trouble;
    input.ariaInvalid = Boolean(trouble);
  };
  const discard = () => {
    if ("heeded" in input.dataset) withdrawRefusal();
    input.value = current;
    enter("saved");
  };
  const save = ({ refocus = false } = {}) => {
    const { value } = input;
    stage = "sent";
    return enqueue(async () => {
      const failure = await send("edit", { ...place, value }).catch((error) => error);
      if (!failure) withdrawRefusal();
      if (stage !== "sent" || input.value !== value) return;
      if (!failure) enter("saved");
      else if (failure instanceof Refusal) enter(failure.status === 409 && lock ? "early" : "refused", reasonOf(failure));
      else enter("unsent", "Not saved yet, because the program does not answer.");
      if (failure && refocus && document.activeElement === document.body) input.focus();
      if (stage !== "unsent") refresh();
    });
  };
  const explain = () => {
    say(hint, document.activeElement === input && lock ? `${lock} Escape leaves the box.` : "");
    if (hint.hidden) return;
    const floor = Math.min(input.closest(".side")?.getBoundingClientRect().bottom || innerHeight, innerHeight);
    hint.classList.toggle("above", input.getBoundingClientRect().bottom + hint.offsetHeight > floor);
  };

  input.oninput = () => {
    stage = "typed";
    delete input.dataset.heeded;
  };
  input.onfocus = explain;
  input.onblur = () => {
    explain();
    if (stage !== "typed" || document.activeElement === input) return; // or only the window has been left
    if (input.value === current) discard();
    else queueMicrotask(() => input.isConnected && save()); // a box that is being removed loses the focus too
  };
  input.onkeydown = ({ key, isComposing }) => {
    if (key === "Escape") discard();
    if (key !== "Enter" || isComposing || input.readOnly) return;
    if (stage !== "saved") save({ refocus: true });
    input.blur(); // so that the next key is a shortcut
  };
  undo.onmousedown = (event) => event.preventDefault(); // leaving the box would save it
  undo.onclick = discard;

  const update = (value) => {
    current = value.value;
    label.title = `${value.name}: ${value.type}`;
    input.hidden = !value.editable && !current;
    lock = value.editable ? whyLocked(parameters) : `Read only: ${value.readOnly ?? "this is not a single value"}.`;
    input.readOnly = Boolean(lock);
    if (stage === "saved" && input.value !== current) input.value = current;
    if (stage === "unsent") save();
    if (stage === "early" && !lock) enter("refused", "Not saved. Press Enter in the box to save it.");
    say(meaning, value.label === current ? "" : (value.label ?? ""));
    way.update(value);
    explain();
  };
  return { node: element("div", { className: "node leaf" }, label, problem, hint), update };
}
