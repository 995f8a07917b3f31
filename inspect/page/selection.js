// The selected entity, with its fields and links.

import { get } from "./api.js";
import { whyLocked } from "./box.js";
import { onJump, poll, refresh, state } from "./connection.js";
import { $, enable, setText } from "./dom.js";
import { showFields } from "./fields.js";
import { LinkLists } from "./links.js";

export const selection = { id: null, dead: false };

let ended = ""; // why nothing is selected
let rewinding = false;
let wantedInView = false;
const locatedListeners = [];

// Calls listener(position) when an entity that is wanted in view has been found.
export const onLocated = (listener) => locatedListeners.push(listener);

export function select(id, reason = "") {
  if (id !== selection.id) {
    showFields($("entity"), [], "");
    links.reset();
  }
  Object.assign(selection, { id, dead: false });
  [ended, wantedInView] = [reason, false];
  setText($("selected"), id ?? "");
  setText($("entity-note"), reason);
  enable($("follow"), Boolean(id));
  refresh();
}

// Selects an entity, and brings it into view.
export function goTo(id) {
  select(id);
  wantedInView = true;
}

// The button that led here goes with its entity, so the panel takes the focus.
function goAlong(id) {
  $("entity-panel").focus({ preventScroll: true });
  goTo(id);
}

const links = new LinkLists(goAlong, refresh);
addEventListener("entitywanted", ({ detail }) => goAlong(detail));

const read = (id) => get("entity", [["id", id], ["optional", ""], ["links", links.limit]]);

// When the run goes on from an earlier step, an id may be given to another entity.
function end() {
  if (selection.id) select(null, `The selection of ${selection.id} has ended, because the run went back.`);
}

onJump((replaced) => {
  if (replaced) select(null);
  else if (!rewinding) end();
});

// An entity that is alive at the step that a rewind goes to is still the same one.
export async function keepSelectionThrough(rewind) {
  rewinding = true;
  try {
    await rewind();
  } finally {
    rewinding = false;
  }
  if (selection.id && !(await read(selection.id))) end();
}

function note(id, entity) {
  if (!id) return ended || (state?.entities ? "Click an entity to see it here." : "The scene has no entities.");
  return entity ? whyLocked(false) : "This entity is not alive.";
}

poll(200, async () => {
  const { id } = selection;
  const entity = id && (await read(id));
  if (id !== selection.id) return;
  selection.dead = Boolean(id) && !entity;
  enable($("follow"), Boolean(entity));
  setText($("entity-note"), note(id, entity));
  showFields($("entity"), entity?.components ?? [], id);
  links.show(entity?.links ?? []);
  if (wantedInView && entity?.position) for (const listener of locatedListeners) listener(entity.position.map(Number));
  wantedInView = false;
});

// On a narrow page the panel follows the view, for the eye and for Tab.
const narrow = matchMedia("(max-width: 699px)");
narrow.onchange = () => $(narrow.matches ? "view-panel" : "faults-panel").after($("entity-panel"));
narrow.onchange();

// Scrolls a narrow page to the view and the entity under it.
export function scrollToSelection() {
  if (narrow.matches) $($("view-panel").offsetHeight ? "view-panel" : "entity-panel").scrollIntoView();
}

export function focusSelection() {
  $("entity-panel").focus();
  $("entity-panel").scrollIntoView({ block: "nearest" });
}
