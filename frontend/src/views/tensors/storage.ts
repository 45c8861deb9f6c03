import { CELL, LINE, type Look, Scene, type Spot, words } from "../scene/scene";
import { widthOf } from "../text";
import { type Item, itemsAt } from "./items";
import type { Pen } from "./Pen";

/** Between a cut and the values on either side of it. */
const INSET = 5;
const LANE = LINE + 4;

/** What each lane is, for a reader who has not met its name. */
const MEANINGS: Record<string, string> = {
  flat_values: "every value, in order",
  row_splits: "where to cut them",
  row_lengths: "how long each row is",
  row_starts: "where each row begins",
  row_limits: "where each row ends",
  value_rowids: "the row of each value",
};
const MEANING_WIDTH = 132;

/** Where an item lies along the shared axis. */
export type Span = readonly [from: number, to: number];

/** Horizontal lanes with their names beside them. */
class Lanes {
  readonly scene = new Scene();
  readonly gutter = new Scene();
  private readonly meanings = new Scene();
  private y = 0;

  /** Opens the next lane, and gives its top. */
  next(name: string, height = LANE, look: Look = "label"): number {
    const top = this.y;
    const line = top + (height - 4 - LINE) / 2;
    this.gutter.write(name, 0, line, look).reach(widthOf(name) + 8, 0);
    const text = MEANINGS[name];
    if (text && !this.meanings.marks.some((mark) => mark.text === text))
      this.meanings.write(text, 0, line, "gloss", { w: MEANING_WIDTH });
    this.y += height;
    this.scene.reach(0, this.y);
    return top;
  }

  /** Says beside the lanes what they are, if `width` leaves room for it. */
  explain(width: number): void {
    if (this.gutter.width + this.scene.width + MEANING_WIDTH + 12 <= width)
      this.scene.place(this.meanings, this.scene.width + 6, 0);
  }

  skip(height: number): void {
    this.y += height;
  }
}

/** The boundaries of some rows: one between rows that touch, and one at each end of a run of them. */
function boundaries(rows: Item[], spanOf: (item: Item) => Span) {
  return rows.flatMap((row, i) => {
    const [previous, next] = [rows[i - 1], rows[i + 1]];
    const ending = previous?.at === row.at - 1 ? previous : undefined;
    const [from, to] = spanOf(row);
    const start = { index: row.at, value: row.start, from: ending ? spanOf(ending)[1] : from, to: from };
    const limit = { index: row.at + 1, value: row.start + row.length, from: to, to };
    return [
      { ...start, rows: ending ? [ending, row] : [row] },
      ...(next?.at === row.at + 1 ? [] : [{ ...limit, rows: [row] }]),
    ];
  });
}

/** Lays the items at `depth` end to end, and gives every row above them the span of its items. */
function lineUp(pen: Pen, depth: number, widthOfItem: (item: Item) => number) {
  const spans = new Map<Item, Span>();
  const gaps: Span[] = [];
  const label = Math.max(
    ...[...Array(depth).keys()].flatMap((level) =>
      itemsAt(pen.root, level + 1).map((item) => widthOf(String(Math.max(item.at, item.start + item.length)))),
    ),
    0,
  );
  const least = label + 22;
  let x = least / 2;
  function gap() {
    gaps.push([x, x + least]);
    x += least;
  }
  function lay(item: Item) {
    const from = x;
    if (item.path.length === depth) {
      x += widthOfItem(item) + 2;
    } else {
      const inset = item.path.length === depth - 1 && item.path.length > 0 ? INSET : 0;
      x += inset;
      if (item.before > 0 && item.path.length > 0) gap();
      item.items.forEach(lay);
      if (item.after > 0) gap();
      x = Math.max(x + inset - (inset ? 2 : 0), from + least);
    }
    spans.set(item, [from, item.path.length === depth ? x - 2 : x]);
  }
  lay(pen.root);
  return { spanOf: (item: Item) => spans.get(item) ?? ([0, 0] as const), gaps, end: x + least / 2 };
}

/** A ragged tensor as it is stored: its rows, its flat values and every encoding of each partition, on one axis. */
export function storage(pen: Pen, name: string, width: number): Lanes {
  const { raggedRank, shape } = pen.excerpt;
  const lanes = new Lanes();
  const { scene } = lanes;
  const flat = itemsAt(pen.root, raggedRank + 1);
  const least = widthOf(String(flat.at(-1)?.at ?? 0)) + 8;
  const cells = new Map(flat.map((item) => [item, pen.inline(item, least)]));
  const { spanOf, gaps, end } = lineUp(pen, raggedRank + 1, (item) => cells.get(item)?.width ?? 0);
  const axes = Array.from({ length: raggedRank }, (_, i) => i + 1);

  const rowTops = axes.map((axis) => {
    const y = lanes.next(raggedRank > 1 ? `axis ${axis} rows` : "rows");
    for (const row of itemsAt(pen.root, axis)) {
      const [from, to] = spanOf(row);
      const box = { x: from + 3, y, w: to - from - 6, h: LINE };
      scene.add({ ...box, look: pen.rowLook(row), text: String(row.at), spot: pen.spot(row) });
    }
    return y;
  });

  const positions = lanes.next("", 16);
  const height = Math.max(CELL, ...[...cells.values()].map((cell) => cell.height));
  const top = lanes.next("flat_values", height + 4, "name");
  for (const [item, cell] of cells) {
    const [x, to] = spanOf(item);
    scene.add({ x, y: positions, w: to - x, h: 14, look: "small", text: String(item.at) }).place(cell, x, top);
  }
  for (const [x, to] of gaps) scene.add({ x, y: top, w: to - x, h: height, look: "label", text: "…" });

  const cuts = new Scene();
  for (const axis of axes.toReversed()) {
    lanes.skip(8);
    const owner = name + ".values".repeat(axis - 1);
    if (raggedRank > 1 || shape[axis] !== null) {
      const y = lanes.next(`axis ${axis}`, LANE, "name");
      const uniform = shape[axis] === null ? "" : `uniform_row_length = ${shape[axis]}`;
      scene.place(words(uniform, "small"), spanOf(pen.root)[0] + 8, y);
    }
    encodings(pen, axis, owner, lanes, spanOf, (x, bottom) => {
      const y = rowTops[axis - 1] ?? 0;
      cuts.add({ x, y, w: 0, h: bottom - y, look: "cut", path: `M0 0V${bottom - y}` });
    });
  }
  scene.marks.unshift(...cuts.marks);
  scene.reach(end, 0);
  lanes.explain(width);
  return lanes;
}

/** The lane of one partition's row splits. */
export function splitsLane(
  pen: Pen,
  axis: number,
  spanOf: (item: Item) => Span,
  code: (index: number) => string,
  cut: (x: number) => void,
  isPlaced: (row: Item) => boolean = () => true,
): Scene {
  const lane = new Scene();
  for (const { index, value, from, to, rows } of boundaries(itemsAt(pen.root, axis).filter(isPlaced), spanOf)) {
    const half = Math.max(LINE, widthOf(String(value)) + 12) / 2;
    const tag = `${pen.options.id} split ${axis} ${index}`;
    const roles = rows.map((row) => `row ${row.at} ${row.at === index ? "starts" : "ends"}`);
    const sides = rows.flatMap((row) => {
      const own = pen.tag(row.path);
      return [`${own} itself`, `${own} ${row.at === index ? "row_starts" : "row_limits"}`];
    });
    const spot = {
      tags: [tag, ...rows.map((row) => pen.inside(row.path))],
      links: [tag, ...sides],
      code: code(index),
      note: `= ${value} · where ${roles.join(" and ")}`,
    };
    for (const x of new Set([from, to])) cut(x);
    lane.add({ x: from - half, y: 0, w: to - from + 2 * half, h: LINE, look: "split", text: String(value), spot });
  }
  return lane;
}

function encodings(
  pen: Pen,
  axis: number,
  owner: string,
  lanes: Lanes,
  spanOf: (item: Item) => Span,
  cut: (x: number, bottom: number) => void,
) {
  const { scene } = lanes;
  const rows = itemsAt(pen.root, axis);
  const top = lanes.next("row_splits", LANE, "name");
  const code = (index: number) => `${owner}.row_splits[${index}]`;
  scene.place(
    splitsLane(pen, axis, spanOf, code, (x) => cut(x, top)),
    0,
    top,
  );

  function entry(method: string, item: Item, value: number, box: { x: number; y: number; w: number }, why: string) {
    const { tags, links } = pen.spot(item);
    const spot: Spot = {
      tags: tags.map((tag) => tag.replace(/ itself$/, ` ${method}`)),
      links,
      code: `${owner}.${method}()[${item.at}]`,
      note: `= ${value} · ${why}`,
    };
    scene.add({ ...box, h: LINE, look: "encoding", text: String(value), spot });
  }

  for (const method of ["row_lengths", "row_starts", "row_limits"] as const) {
    const y = lanes.next(method);
    for (const row of rows) {
      const [from, to] = spanOf(row);
      const value = { row_lengths: row.length, row_starts: row.start, row_limits: row.start + row.length }[method];
      const w = method === "row_lengths" ? to - from - 6 : Math.max(LINE, widthOf(String(value)) + 10);
      const x = method === "row_limits" ? to - 3 - w : from + 3;
      entry(method, row, value, { x, y, w }, `the ${method.slice(4, -1)} of row ${row.at}`);
    }
  }
  const y = lanes.next("value_rowids");
  for (const row of rows) {
    for (const item of row.items) {
      const [from, to] = spanOf(item);
      const inset = axis < pen.excerpt.raggedRank ? 3 : 0;
      const box = { x: from + inset, y, w: to - from - 2 * inset };
      entry("value_rowids", item, row.at, box, `value ${item.at} is in row ${row.at}`);
    }
  }
}

/** The coordinates and values of the sparse form, a column for each element. */
export function sparse(pen: Pen, name: string): Lanes {
  const lanes = new Lanes();
  const tops = pen.excerpt.shape.map((_, axis) => lanes.next(`indices[:, ${axis}]`));
  lanes.skip(4);
  const top = lanes.next("values", CELL + 4, "name");
  let x = 0;
  let next: number | undefined;
  for (const item of pen.elements) {
    if (next !== undefined && item.at !== next) {
      lanes.scene.add({ x, y: top, w: 20, h: CELL, look: "label", text: "…" });
      x += 22;
    }
    const cell = pen.inline(item, widthOf(String(Math.max(...item.path))) + 10);
    const spot = {
      ...pen.spot(item),
      code: `${name}.to_sparse().indices[${item.at}]`,
      note: `= [${item.path.join(", ")}]`,
    };
    item.path.forEach((index, axis) => {
      lanes.scene.add({ x, y: tops[axis] ?? 0, w: cell.width, h: LINE, look: "encoding", text: String(index), spot });
    });
    lanes.scene.place(cell, x, top);
    x += cell.width + 2;
    next = item.at + 1;
  }
  lanes.skip(4);
  lanes.scene.write(`[${pen.excerpt.bounds.join(", ")}]`, 0, lanes.next("dense_shape"), "name");
  return lanes;
}
