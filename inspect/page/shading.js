// What the entities are coloured by, and which layers are drawn. A reload keeps both.

import { entityCategories } from "./categories.js";
import { neutral, nthColour, ramp } from "./colours.js";
import { refresh } from "./connection.js";
import { $, element, showList } from "./dom.js";
import { shortName } from "./format.js";

const storageKey = `shading ${location.pathname}`;

// by is empty for tables, "has " and a component, "number " and a field, or null
// until the viewer chooses. hidden names fields and links, and channels has the
// number that is shown of each field.
export const shading = { by: null, hidden: [], channels: {}, ...JSON.parse(sessionStorage.getItem(storageKey)) };

// The name under which the entities are hidden, to see a field whole. No Go type has it.
export const entitiesLayer = "the entities";

export function shade(change) {
  sessionStorage.setItem(storageKey, JSON.stringify(Object.assign(shading, change)));
  refresh();
}

let suggested = "";

const by = () => shading.by ?? (suggested && `number ${suggested}`);
const chosen = (kind) => (by().startsWith(`${kind} `) ? by().slice(kind.length + 1) : "");

export const shadedComponent = () => chosen("has");

export const shadedNumber = () => chosen("number");

export const shadingParameters = () => [
  ["by", shadedNumber()],
  ...shading.hidden.map((name) => ["hide", name]),
  ...Object.values(shading.channels).map((name) => ["channel", name]),
];

const uncountable = new Set(); // types with a String method that have turned out to have many values

// Returns the number to colour by until the viewer chooses: a type with names for its
// values that most entities have, or else the category of the only table there has been.
function suggest(tables) {
  const having = (name) => tables.reduce((sum, table) => sum + (name === undefined || table.named.includes(name) ? table.count : 0), 0);
  const named = [...new Set(tables.flatMap((table) => table.named))].filter((name) => !uncountable.has(name));
  if (named.includes(suggested)) return suggested;
  const [commonest] = named.filter((name) => 2 * having(name) > having()).sort((a, b) => having(b) - having(a));
  const [{ colour, category } = {}, another] = tables;
  return commonest ?? (colour === 0 && !another ? category : "");
}

export function offerColourings(tables) {
  suggested = suggest(tables);
  const offer = (group, kind, names, wording) => {
    const all = [...new Set([...names, chosen(kind)])].filter(Boolean).sort((a, b) => shortName(a).localeCompare(shortName(b)));
    showList(group, all, String, (name) => ({ node: element("option", { value: `${kind} ${name}` }, wording + shortName(name)) }));
  };
  offer($("by-number"), "number", tables.flatMap((table) => [...table.named, ...table.numbers]), "by ");
  offer($("by-component"), "has", tables.flatMap((table) => table.components), "has ");
  if (document.activeElement !== $("colour")) $("colour").value = by();
}

$("colour").onchange = () => shade({ by: $("colour").value });

export const onColour = ramp.at(-1);

// What the colours of the latest view stand for. The list of entities goes by it too.
export const key = { scale: null, categories: null };

// Takes the key from a view that was coloured by the named number.
export function takeKey(view, name) {
  Object.assign(key, { scale: view.scale, categories: entityCategories(view) });
  if (view.scale && !view.categories) uncountable.add(name);
}

export const coloursByTable = () => !shadedComponent() && !key.scale;

// Returns the colour of an entity of a table. value is its number, if it has that.
export function entityColour({ components, colour }, value) {
  if (shadedComponent()) return components.includes(shadedComponent()) ? onColour : neutral;
  if (!key.scale) return nthColour(colour);
  if (key.categories) return key.categories.find((category) => category.value === value)?.colour ?? neutral;
  const { low, high } = key.scale;
  const share = (value / 2 - low / 2) / (high / 2 - low / 2);
  return ramp[Math.round(Math.min(Math.max(share, 0), 1) * (ramp.length - 1))] ?? neutral;
}

// Gives each layer its colourOf(i), and returns them from the bottom up. What
// has no colour lies lowest, and a small table above a large one.
export function colourLayers(layers) {
  for (const layer of layers) {
    const colour = entityColour(layer);
    layer.plain = !layer.values && colour === neutral;
    layer.colourOf = layer.values ? (i) => entityColour(layer, layer.value(i)) : () => colour;
  }
  return layers.toSorted((a, b) => b.plain - a.plain || b.count - a.count);
}
