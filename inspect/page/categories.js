// The colours of the few values that a number may have.

import { fieldColour, nthColour, ramp } from "./colours.js";

// Black and white are shaded, so that neither background hides them.
const byWord = new Map(Object.entries({
  blue: nthColour(0), orange: nthColour(1), pink: nthColour(2), green: nthColour(3), purple: nthColour(4), yellow: nthColour(5),
  teal: nthColour(6), brown: nthColour(7), grey: nthColour(8), gray: nthColour(8), red: "#e8453c", black: "#474d5a", white: "#d3d8e0",
}));

// Returns the colour that a name such as "red team" or "TeamRed" speaks of, if any.
const spoken = (name) => name.split(/\P{L}+|(?<=\p{Ll})(?=\p{Lu})/u).map((word) => byWord.get(word.toLowerCase())).find(Boolean);

const plainColours = 8; // of the palette; the next is the grey of what has no value

// Gives a colour to each category of entities. One with a name goes by its value, so
// that it keeps its colour when others appear. Mere numbers lie along the ramp.
export function entityCategories({ categories, named, scale }) {
  if (!categories) return null;
  if (!named) {
    const all = scale.boolean ? [{ value: 0, name: "false" }, { value: 1, name: "true" }] : categories;
    return all.map((category, i) => ({ ...category, colour: ramp[Math.round((i / (all.length - 1 || 1)) * (ramp.length - 1))] }));
  }
  const taken = new Set(categories.map(({ name }) => spoken(name)));
  const free = (value) => {
    const first = Math.floor(Math.abs(value)) + (value < 0 ? plainColours / 2 : 0);
    for (let i = 0; ; i++) {
      const colour = nthColour(i < plainColours ? (first + i) % plainColours : i + 1);
      if (!taken.has(colour)) return colour;
    }
  };
  return categories.map((category) => {
    const colour = spoken(category.name) ?? free(category.value);
    taken.add(colour);
    return { ...category, colour };
  });
}

// They are duller than those of entities, which stand on them, and dark and light by turns.
const grounds = ["#515c75", "#d9c48a", "#2f8f5b", "#b59fe0", "#3a8494", "#a85a52"];

const channels = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));

// Returns the red, green, blue and alpha bytes of a level in a field.
export const levelColour = (field, level) => [...fieldColour(field.colour), 0.75 * level];

// Gives each category of each field its rgba. The value 0 is the background.
export function colourGrounds(fields) {
  let used = 0;
  for (const field of fields) {
    for (const category of field.categories ?? []) {
      const level = Math.round((255 * (category.value - field.low)) / (field.high - field.low));
      if (!field.named) category.rgba = levelColour(field, level);
      else if (spoken(category.name)) category.rgba = [...channels(spoken(category.name)), 255];
      else if (category.value === 0) category.rgba = [0, 0, 0, 0];
      else category.rgba = [...channels(grounds[used % grounds.length]), 255 / (1 + Math.floor(used++ / grounds.length))];
    }
  }
}

export const cssColour = ([r, g, b, a]) => `rgb(${r} ${g} ${b} / ${a / 255})`;
