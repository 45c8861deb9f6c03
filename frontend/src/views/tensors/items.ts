import type { Excerpt, Row } from "../model";

/** A row or an element of an excerpt, with its place worked out. */
export interface Item {
  path: number[];
  /** Its position among all the items of its axis. For an element, that is the flat position. */
  at: number;
  /** Only an element has it. */
  text?: string;
  start: number;
  length: number;
  items: Item[];
  /** How many of its items are left out on each side. */
  before: number;
  after: number;
  padding?: boolean;
}

const ELEMENT = { start: 0, length: 0, items: [], before: 0, after: 0 };

export function itemsOf({ root, shape }: Excerpt): Item {
  return shape.length === 0 ? { ...ELEMENT, path: [], at: 0, text: root.values?.[0] ?? "" } : resolve(root, [], 0);
}

function resolve({ start, length, from, rows, values = [] }: Row, path: number[], at: number): Item {
  const items =
    rows?.map((row, i) => resolve(row, [...path, from + i], start + from + i)) ??
    values.map((text, i) => ({
      ...ELEMENT,
      path: [...path, from + i],
      at: start + from + i,
      text: text ?? "",
      padding: text === null,
    }));
  return { path, at, start, length, items, before: from, after: length - from - items.length };
}

/** Every shown item that `depth` indices lead to. */
export function itemsAt(root: Item, depth: number): Item[] {
  return root.path.length >= depth ? [root] : root.items.flatMap((item) => itemsAt(item, depth));
}

export const child = (row: Item | undefined, index: number) => row?.items[index - row.before];

export const descend = (root: Item | undefined, path: number[]) => path.reduce(child, root);

/** Whether `path` passes the end of a row. */
export function isBeyond(root: Item, path: number[]): boolean {
  return path.some((index, depth) => index >= (descend(root, path.slice(0, depth))?.length ?? Infinity));
}

/** The most cells that one row of a padded picture gets. */
const PADDED_CELLS = 96;

/** The same window onto the tensor's padded form. */
export function padded(root: Item, { bounds, offsets, take, dtype }: Excerpt): Item {
  const filler = dtype === "string" ? "" : dtype === "bool" ? "False" : dtype.startsWith("float") ? "0.0" : "0";
  let room = 0;
  function fill(real: Item | undefined, path: number[]): Item {
    const axis = path.length;
    const length = bounds[axis];
    if (length === undefined) return real ?? { ...ELEMENT, path, at: -1, text: filler, padding: true };
    const before = offsets[axis] ?? 0;
    const items: Item[] = [];
    for (let index = before; index < Math.min(length, before + (take[axis] ?? 0)); index++) {
      room = axis === 0 ? PADDED_CELLS : room - 1;
      const inner = child(real, index);
      if (room < 0 || (!inner && index < (real?.length ?? 0))) break;
      items.push(fill(inner, [...path, index]));
    }
    const after = length - before - items.length;
    return { path, at: real?.at ?? -1, start: real?.start ?? 0, length, items, before, after, padding: !real };
  }
  return fill(root, []);
}

export const sizeOf = ({ counts }: Excerpt) => counts.at(-1) ?? 1;

export const paddedSize = ({ bounds }: Excerpt) => bounds.reduce((product, size) => product * size, 1);
