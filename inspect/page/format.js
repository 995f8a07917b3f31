// Numbers and names as people read them.

export const count = (n) => n.toLocaleString("en-US");

const brief = (n) => count(Number(n.toPrecision(3)));

// Writes any number in a few characters, and a whole one exactly.
export function number(n) {
  const size = Math.abs(n);
  if (n === null || !Number.isFinite(n)) return "–";
  if (size >= 1e9 || (size > 0 && size < 1e-3)) return Number(n.toPrecision(3)).toExponential();
  return n.toLocaleString("en-US", size >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 4 });
}

// Writes a number that has been asked for: a whole one exactly, and others to seven digits.
export function reading(n) {
  if (n === null) return "–";
  if (Number.isSafeInteger(n)) return count(n);
  return Math.abs(n) >= 1e9 || Math.abs(n) < 1e-3 ? Number(n.toPrecision(7)).toExponential() : n.toLocaleString("en-US", { maximumSignificantDigits: 7 });
}

export const percent = (share) => `${Math.round(100 * share)}%`;

// Returns the least of 1, 2 or 5 times a power of ten that is not below n.
export function roundUp(n) {
  const power = 10 ** Math.floor(Math.log10(n));
  return power * ([1, 2, 5].find((k) => k * power >= n) ?? 10);
}

export function duration(seconds) {
  const size = Math.abs(seconds);
  if (size === 0) return "0 s";
  if (size < 1e-6) return `${brief(seconds * 1e9)} ns`;
  if (size < 1e-3) return `${brief(seconds * 1e6)} µs`;
  if (size < 1) return `${brief(seconds * 1e3)} ms`;
  return `${seconds.toFixed(2)} s`;
}

export const mebibytes = (bytes) => `${brief(bytes / 2 ** 20)} MiB`;

// Drops the packages from the name of a Go type, and from its type arguments.
export const shortName = (type) => type.replace(/^\w+\./, "").replace(/(?<=[[,])[\w./-]+\./g, "");

// Turns SheepBirths or sheep_births into "Sheep births", and leaves R0 as it is.
export function plainName(name) {
  const words = name.replace(/(?<=[\p{Ll}\d])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})|_+/gu, " ").trim();
  return words.replace(/(?<= )\p{Lu}(?=\p{Ll})/gu, (c) => c.toLowerCase()).replace(/^\p{Ll}/u, (c) => c.toUpperCase());
}

export const tableName = (components) => components.map(shortName).join(", ") || "no components";

// Gives a reason a capital letter and a full stop.
export const sentence = (text) => text.replace(/^./, (first) => first.toUpperCase()).replace(/(?<![.!?…])$/, ".");

// Writes a tree of fields on one line.
export function summary({ value, label, fields, omitted }) {
  if (!fields) return label && label !== value ? `${label} (${value})` : value;
  const parts = fields.map((part) => (value ? "" : `${part.name} `) + (part.fields ? `(${summary(part)})` : summary(part)));
  return [...parts, ...(omitted ? ["…"] : [])].join(", ");
}

export const tableKey = (components) => components.join("\n");
