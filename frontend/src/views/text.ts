import type { Excerpt, Real } from "./model";

/** The advance of one character of the code font, at the size that marks use. */
export const CHARACTER = 7.8;

const WIDE =
  /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Emoji_Presentation}\uff00-\uff60]/u;

/** How many characters of the code font a text is as wide as. */
export function columns(text: string): number {
  let total = 0;
  for (const character of text) total += character > "\u1100" && WIDE.test(character) ? 2.1 : 1;
  return total;
}

export const widthOf = (text: string) => Math.ceil(columns(text) * CHARACTER);

export function clipped(text: string, most: number): string {
  if (columns(text) <= most) return text;
  const kept = [...text].slice(0, most - 1);
  while (kept.length > 1 && columns(kept.join("")) > most - 1) kept.pop();
  return `${kept.join("")}…`;
}

export const whole = (number: number) => number.toLocaleString("en");

/** A number to a few significant digits, with no trailing zeros. */
export function figure(real: Real, digits = 4): string {
  const number = Number(real);
  if (!Number.isFinite(number)) return Number.isNaN(number) ? "NaN" : number > 0 ? "∞" : "-∞";
  const size = Math.abs(number);
  if (size !== 0 && (size < 1e-3 || size >= 1e7)) {
    return number.toExponential(digits - 1).replace(/\.?0*e\+?/, "e");
  }
  return String(size >= 10 ** digits ? Math.round(number) : Number(number.toPrecision(digits)));
}

export function percent(share: number): string {
  const near = share > 0 && share < 1 && (share < 0.01 || share > 0.99);
  return share > 0.9999 && share < 1
    ? "over 99.99%"
    : `${near ? figure(share * 100, share > 0.5 ? 4 : 2) : Math.round(share * 100)}%`;
}

export function shapeText(shape: readonly (number | null)[]): string {
  return `(${shape.map((size) => size ?? "None").join(", ")}${shape.length === 1 ? "," : ""})`;
}

/** An element as a number, or NaN where it is none. */
export function numberOf(text: string): number {
  return { True: 1, False: 0, inf: Infinity, "-inf": -Infinity }[text] ?? Number(text);
}

/** An element as a cell shows it. The readout has it in full. */
export function cellText(text: string, { dtype }: Excerpt, most: number, exact = false): string {
  if (dtype === "string") return text === "" ? '""' : clipped(text, most);
  if (!dtype.startsWith("float")) return text;
  if (text.length <= 6 || exact) return text === "nan" ? "NaN" : text;
  // Fewer digits where zeros or an exponent take up the room.
  const size = Math.abs(Number(text));
  return figure(Number(text), size < 0.01 || size >= 1e7 ? 2 : size < 1 ? 3 : 4);
}

/** Code in a form that can take a subscript. */
export function primary(code: string): string {
  let outside = code;
  for (let before = ""; before !== outside; ) {
    before = outside;
    outside = outside.replace(/\([^()[\]]*\)|\[[^()[\]]*\]/g, "");
  }
  return /^[\w.]*$/.test(outside) ? code : `(${code})`;
}

export const subscript = (name: string, keys: readonly (number | string)[]) =>
  keys.length > 0 ? `${name}[${keys.join(", ")}]` : name;
