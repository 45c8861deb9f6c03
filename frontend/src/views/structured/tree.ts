import type { Field } from "../model";
import type { Spot } from "../scene/scene";
import { descend, type Item } from "../tensors/items";
import { Pen } from "../tensors/Pen";
import type { Span } from "../tensors/storage";
import { subscript } from "../text";

/** A field, with its place in the schema. */
export class Branch {
  readonly id: string;
  readonly pen: Pen;
  readonly children: Branch[];
  /** From the root down to this one. */
  readonly line: Branch[];
  /** How many of its axes belong to the records that hold it. */
  readonly shared: number;

  constructor(
    readonly field: Field,
    readonly name: string,
    readonly parent?: Branch,
    position = 0,
  ) {
    this.id = `${parent?.id ?? "field"}.${position}`;
    this.line = [...(parent?.line ?? []), this];
    this.shared = parent?.pen.rank ?? 0;
    this.pen = new Pen(field.rows, {
      id: this.id,
      code: (path) => subscript(name, this.keys(path)),
      characters: 22,
      even: false,
      relate: (item) => this.relate(item),
    });
    this.children = field.fields?.map((inner, i) => new Branch(inner, name, this, i)) ?? [];
  }

  get isLeaf(): boolean {
    return this.field.fields === null;
  }

  get leaves(): Branch[] {
    return this.isLeaf ? [this] : this.children.flatMap((child) => child.leaves);
  }

  /** The expression for the whole column. */
  get column(): string {
    const keys = this.line.slice(1).map(({ field }) => field.key);
    if (keys.length === 0) return this.name;
    return `${this.name}.field_value(${keys.length > 1 ? `(${keys.join(", ")})` : keys})`;
  }

  /** Lights the field's name and all that is in it. */
  get spot(): Spot {
    const own = `name ${this.id}`;
    return { tags: [own], links: [own, `within ${this.id}`], code: this.column, note: this.field.spec };
  }

  /** Indices and field names, in the order in which they are met. */
  private keys(path: number[]): (string | number)[] {
    return this.line.flatMap(({ field, shared, parent, pen }) => [
      ...(parent ? [field.key] : []),
      ...path.slice(shared, pen.rank),
    ]);
  }

  /** An item is inside each record that holds it, and in each field on the way to it. */
  private relate({ path }: Item): Partial<Spot> {
    const holders = this.line
      .slice(0, -1)
      .flatMap(({ pen, shared }) =>
        Array.from({ length: pen.rank - shared }, (_, i) => ({ pen, path: path.slice(0, shared + i + 1) })),
      );
    return {
      tags: [...holders.map(({ pen, path }) => pen.inside(path)), ...this.line.map(({ id }) => `within ${id}`)],
      links: [...holders.map(({ pen, path }) => pen.tag(path)), `name ${this.id}`],
    };
  }
}

interface Measure {
  /** How many indices lead to the items of a leaf that are drawn whole. */
  depth: (leaf: Branch) => number;
  size: (leaf: Branch, item: Item) => number;
  /** The size of an empty row, and of the mark for items that are left out. */
  least: number;
  /** Whether a row's items grow to fill it. */
  stretch: boolean;
}

/**
 * Lays every field along one axis, so that the parts of a record line up. Down the page that makes a table of records,
 * and across it, the columns as they are stored.
 */
export function align(root: Branch, { depth, size, least, stretch }: Measure) {
  const sizes = new Map<Item, number>();
  const spans = new Map<Item, Span>();
  const gaps: { branch: Branch; row: Item; omitted: number; span: Span }[] = [];
  const end = (branch: Branch) => (branch.isLeaf ? depth(branch) : branch.pen.rank);
  const parts = (branch: Branch, { path }: Item) =>
    branch.children.flatMap((child) => {
      const item = descend(child.pen.root, path);
      return item ? [{ child, item }] : [];
    });
  // The first axis is paged, so it needs no mark for what is left out.
  const room = (row: Item, omitted: number) => (omitted > 0 && row.path.length > 0 ? least : 0);

  function measure(branch: Branch, item: Item): number {
    const needed =
      sizes.get(item) ??
      (item.path.length < end(branch)
        ? Math.max(
            least,
            item.items.reduce(
              (sum, inner) => sum + measure(branch, inner),
              room(item, item.before) + room(item, item.after),
            ),
          )
        : branch.isLeaf
          ? size(branch, item)
          : Math.max(least, ...parts(branch, item).map((part) => measure(part.child, part.item))));
    sizes.set(item, needed);
    return needed;
  }

  function place(branch: Branch, item: Item, from: number, to: number) {
    spans.set(item, [from, to]);
    if (item.path.length >= end(branch)) {
      // The fields of a single record share no axis, so each takes only the room that it needs.
      const alone = stretch && item.path.length === 0;
      for (const part of parts(branch, item)) {
        place(part.child, part.item, from, alone ? from + measure(part.child, part.item) : to);
      }
      return;
    }
    const spare = stretch ? (to - from - measure(branch, item)) / item.items.length : 0;
    let at = from + room(item, item.before);
    if (at > from) gaps.push({ branch, row: item, omitted: item.before, span: [from, at] });
    for (const inner of item.items) {
      const next = at + measure(branch, inner) + spare;
      place(branch, inner, at, next);
      at = next;
    }
    if (room(item, item.after)) gaps.push({ branch, row: item, omitted: item.after, span: [at, at + least] });
  }

  const length = measure(root, root.pen.root);
  place(root, root.pen.root, 0, length);
  return {
    length,
    gaps,
    has: (item: Item) => spans.has(item),
    spanOf: (item: Item) => spans.get(item) ?? ([0, 0] as const),
  };
}
