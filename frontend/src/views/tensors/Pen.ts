import { count } from "../../ui/format";
import type { Excerpt } from "../model";
import { above, beside, boxed, CELL, type Look, Scene, type Spot, words } from "../scene/scene";
import { cellText, subscript, whole, widthOf } from "../text";
import { type Item, itemsAt, itemsOf } from "./items";

export interface PenOptions {
  /** Tells this tensor's marks from those of others in the figure. */
  id: string;
  /** The expression for the item at a path. */
  code: (path: number[]) => string;
  /** Drawn in place of the excerpt's own items. */
  root?: Item;
  /** Makes every cell as wide as the widest, as numbers always are. */
  even?: boolean;
  /** The most characters of a string to show. */
  characters?: number;
  /** Shows every digit of each number. */
  exact?: boolean;
  isPadding?: (item: Item) => boolean;
  misfit?: number[] | null;
  /** Ties an item to marks outside its tensor. */
  relate?: (item: Item) => Partial<Spot>;
}

/** The options for a tensor that code calls `name`. */
export const named = (name: string, id = "value"): PenOptions => ({ id, code: (path) => subscript(name, path) });

/** Draws the items of one tensor, the same way in every picture, and gives each its spot. */
export class Pen {
  readonly root: Item;
  readonly rank: number;
  readonly elements: Item[];
  /** The width of the widest cell. */
  readonly widest: number;

  constructor(
    readonly excerpt: Excerpt,
    readonly options: PenOptions,
  ) {
    this.root = options.root ?? itemsOf(excerpt);
    this.rank = excerpt.shape.length;
    this.elements = itemsAt(this.root, this.rank);
    this.widest = this.elements.reduce((most, item) => Math.max(most, this.ownWidth(item)), CELL);
  }

  /** The tag of an item's own marks. */
  tag(path: number[]): string {
    return `${this.options.id}/${path.join("/")}`;
  }

  /** The tag of everything inside a row. */
  inside(path: number[]): string {
    return `${this.tag(path)}/*`;
  }

  /** Lights the item, all that is inside it, and the rows that hold it. */
  spot(item: Item): Spot {
    const { path } = item;
    const holders = path.map((_, depth) => path.slice(0, depth));
    const { tags = [], links = [], note, code } = this.options.relate?.(item) ?? {};
    return {
      tags: [this.tag(path), ...holders.map((holder) => this.inside(holder)), `${this.tag(path)} itself`, ...tags],
      links: [this.tag(path), this.inside(path), ...holders.map((holder) => this.tag(holder)), ...links],
      code: code ?? this.options.code(path),
      note: note ? `${this.describe(item)} · ${note}` : this.describe(item),
    };
  }

  private describe(item: Item): string {
    const { text, length, path } = item;
    // Rows with no dtype are those that hold records.
    const noun = this.excerpt.dtype ? "value" : "record";
    if (text !== undefined) {
      if (noun === "record") return "is a record";
      if (item.padding && item.at >= 0) return "is not stored";
      const value = this.excerpt.dtype === "string" ? `"${text}"` : text;
      return `= ${value}${this.isPadding(item) ? " · padding" : ""}`;
    }
    return length === 0 ? "is empty" : `has ${count(length, path.length === this.rank - 1 ? noun : "row")}`;
  }

  private isPadding(item: Item): boolean {
    return Boolean(item.padding || this.options.isPadding?.(item));
  }

  text(item: Item): string {
    return cellText(item.text ?? "", this.excerpt, this.options.characters ?? 18, this.options.exact);
  }

  private ownWidth(item: Item): number {
    return Math.max(CELL, widthOf(this.text(item)) + 12);
  }

  cellLook(item: Item): Look {
    if (this.isPadding(item)) return "padding";
    return this.excerpt.dtype.startsWith("float") && /^(nan|-?inf)$/.test(item.text ?? "") ? "odd" : "value";
  }

  rowLook(item: Item): Look {
    if (String(this.options.misfit) === String(item.path)) return "misfit";
    if (this.excerpt.shape[item.path.length] !== null || this.options.root) return "uniform";
    return item.length === 0 ? "empty" : "row";
  }

  /** An element as a cell, or a row as a box around its items. */
  inline(item: Item, least = 0): Scene {
    if (item.text === undefined) {
      const contents = this.contents(item);
      const bare = item.length > 0 ? contents : new Scene().reach(CELL - 8, CELL);
      return boxed(bare, this.rowLook(item), this.spot(item));
    }
    const even = this.options.even ?? this.excerpt.dtype !== "string";
    const w = Math.max(least, even ? this.widest : this.ownWidth(item));
    const look = this.cellLook(item);
    return new Scene().add({ x: 0, y: 0, w, h: CELL, look, text: this.text(item), spot: this.spot(item) });
  }

  /** A row's items in a line, with a count of those that are left out. */
  contents(row: Item): Scene {
    const parts = row.items.map((item) => this.inline(item));
    if (row.before > 0) parts.unshift(words("…"));
    if (row.after > 0) parts.push(words(` +${whole(row.after)}`, "small"));
    return beside(parts, row.path.length === this.rank - 1 ? 2 : 4);
  }

  /** A line for each item of `row`, under one another, each after its index. */
  stack(row = this.root): Scene {
    if (this.rank - row.path.length < 2) return this.inline(row);
    if (row.length === 0) return words("no rows");
    const margin = widthOf(String(row.before + row.items.length - 1)) + 6;
    const lines = row.items.map((item) => {
      const index = { w: margin, align: undefined, spot: this.spot(item) };
      const line = beside([words(String(item.path.at(-1)), "label", index), this.inline(item)], 6);
      return item.length === 0 ? beside([line, words("empty", "small")], 8) : line;
    });
    return above(lines, 4);
  }
}
