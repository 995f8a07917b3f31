// The legend under the view: the colours of the entities, and each field and kind of link with its switch.

import { cssColour } from "./categories.js";
import { fieldColour, neutral, ramp, stroke, swatch, tile } from "./colours.js";
import { $, element, setText, showList } from "./dom.js";
import { count, number, shortName } from "./format.js";
import { linkColour } from "./paint.js";
import { entitiesLayer, key, onColour, shade, shadedComponent, shading } from "./shading.js";

const mostCategories = 24; // that the handler names; texts beyond those are grey

// Returns a bar of colours between two numbers.
function scaleBar(colours) {
  const [low, bar, high] = [element("span"), element("span", { className: "ramp" }), element("span")];
  bar.style.background = `linear-gradient(to right, ${colours.join(", ")})`;
  const update = (scale) => {
    setText(low, number(scale.low));
    setText(high, number(scale.high));
  };
  return { node: element("span", { className: "scale" }, low, bar, high), update };
}

// Shows names with their colours, each beside a sample of that shape. An entry without a colour is a scale.
function showKey(parent, entries, shape) {
  const row = ({ name, colour }) => (colour ? { node: element("span", { className: "scale" }, shape(colour), name) } : scaleBar(ramp));
  showList(parent, entries, ({ name, colour }) => `${colour} ${name}`, row);
}

function toggle(name, wording) {
  const box = element("input", { type: "checkbox", checked: !shading.hidden.includes(name) });
  box.onchange = () => shade({ hidden: box.checked ? shading.hidden.filter((other) => other !== name) : [...shading.hidden, name] });
  return element("label", { title: name }, box, wording);
}

function fieldRow({ name, colour, channels, channel }) {
  const rgb = fieldColour(colour).join(" ");
  const bar = scaleBar([`rgb(${rgb} / 0)`, `rgb(${rgb} / 0.75)`]);
  const kinds = element("span", { className: "kinds" });
  const choice = element("select", { ariaLabel: `What to show of ${shortName(name)}`, hidden: channels.length < 2 });
  choice.append(...channels.map((key) => element("option", { value: key, selected: key === channel }, key.slice(name.length + 1))));
  choice.onchange = () => shade({ channels: { ...shading.channels, [name]: choice.value } });
  const update = (field) => {
    bar.node.hidden = !field.cells || Boolean(field.categories);
    bar.update(field);
    showKey(kinds, (field.categories ?? []).map(({ name, rgba }) => ({ name, colour: cssColour(rgba) })), tile);
  };
  return { node: element("li", {}, toggle(name, shortName(channels.length < 2 ? channel : name)), choice, bar.node, kinds), update };
}

function linkRow({ name, colour }) {
  const [line, amount] = [stroke(linkColour(colour)), element("span", { className: "dim" })];
  const update = ({ shown, total }) => setText(amount, shown < total ? `${count(shown)} of ${count(total)}` : count(total));
  return { node: element("li", {}, toggle(name, shortName(name)), line, amount), update };
}

const entitiesRow = ({ name }) => ({ node: element("li", {}, toggle(name, "Entities")) });

function entityKeys(layers) {
  if (shadedComponent()) return [{ name: "with", colour: onColour }, { name: "without", colour: neutral }];
  if (!key.scale) return [];
  const others = layers.some((layer) => layer.plain) || key.categories?.length === mostCategories;
  return [...(key.categories ?? [{ name: "scale", ...key.scale }]), ...(others ? [{ name: "others", colour: neutral }] : [])];
}

export function showLegend({ total, layers: drawn, fields, links }) {
  $("colour").parentNode.hidden = !total && fields.length > 0;
  showKey($("colour-key"), entityKeys(drawn), swatch);
  const layers = [...fields.map((field) => ({ ...field, row: fieldRow })), ...links.map((link) => ({ ...link, row: linkRow }))];
  if (fields.length && total) layers.push({ name: entitiesLayer, row: entitiesRow });
  showList($("layers"), layers, (layer) => `${layer.row.name} ${layer.colour} ${layer.name}`, (layer) => layer.row(layer));
}
