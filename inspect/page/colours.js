// The theme, and the colours that canvases cannot take from the style sheet.

import { element } from "./dom.js";

// Each can be told from the others, and from both backgrounds.
const palette = ["#4c8dff", "#f28e2b", "#e5588f", "#2fb67c", "#9b7bf0", "#d1ae12", "#22b3c9", "#a9775c", "#8a94a6"];

// The handler numbers the tables, so a table keeps its colour over a reload.
export const nthColour = (n) => palette[n] ?? `hsl(${(n * 137.5) % 360} 60% 55%)`;

// From low values to high. None is so light or dark that a background hides it.
export const rampStops = [[59, 111, 224], [34, 179, 201], [99, 191, 90], [232, 176, 18], [232, 69, 60]];

export const ramp = Array.from({ length: 65 }, (_, i) => {
  const at = (i / 64) * (rampStops.length - 1);
  const [from, to] = [rampStops[Math.floor(at)], rampStops[Math.ceil(at)]];
  return `rgb(${from.map((c, k) => Math.round(c + (to[k] - c) * (at % 1))).join(" ")})`;
});

// A field is one of these, the more opaque the higher its value.
const fieldColours = [[46, 170, 84], [176, 96, 232], [226, 168, 20], [30, 170, 210], [226, 80, 70]];

export const fieldColour = (n) => fieldColours[n % fieldColours.length];

export const neutral = "#8a94a6";

function sample(className, colour) {
  const node = element("span", { className });
  node.style.background = typeof colour === "number" ? nthColour(colour) : colour;
  return node;
}

// A dot is the colour of entities in the view, and a stroke that of a line.
export const swatch = (colour) => sample("swatch", colour);
export const stroke = (colour) => sample("stroke", colour);
export const tile = (colour) => sample("tile", colour);

const probe = document.body.appendChild(element("span", { hidden: true }));

export function themeColour(name) {
  probe.style.color = `var(--${name})`;
  return getComputedStyle(probe).color;
}

const { dataset } = document.documentElement;
if (localStorage.getItem("tactus theme")) dataset.theme = localStorage.getItem("tactus theme");

// The page follows the system until this is first called.
export function switchTheme() {
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  localStorage.setItem("tactus theme", dataset.theme);
}
