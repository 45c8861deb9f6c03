import { CELL, LINE, Scene } from "../scene/scene";
import { itemsAt } from "../tensors/items";
import { clipped, whole, widthOf } from "../text";
import { align, type Branch } from "./tree";

const GAP = 10;
const HEAD = LINE + 3;

const depthOf = (branch: Branch): number => Math.max(0, ...branch.children.map((child) => depthOf(child) + 1));

/** A table with a line for each record, and lines within it for the records that it holds. */
export function records(root: Branch): Scene {
  const layout = align(root, {
    depth: (leaf) => leaf.shared,
    size: (leaf, item) => leaf.pen.inline(item).height + 6,
    least: CELL + 6,
    stretch: false,
  });
  const top = depthOf(root) * HEAD + 2;
  const scene = new Scene();
  const shown = (branch: Branch, depth: number) => itemsAt(branch.pen.root, depth).filter(layout.has);

  /** Draws a field from `left` on, and gives its right edge. */
  function column(branch: Branch, left: number): number {
    const { pen, shared, field, line } = branch;
    let x = left;
    if (branch.isLeaf) {
      const items = shown(branch, shared);
      const width = Math.max(0, ...items.map((item) => pen.inline(item).width));
      const least = Math.max(width, widthOf(clipped(field.name, 22)) + 14);
      for (const item of items) {
        const cell = pen.inline(item, least);
        const [from, to] = layout.spanOf(item);
        scene.place(cell, x, top + from + Math.min((to - from - cell.height) / 2, 6));
      }
      x += width + GAP;
    } else {
      for (let depth = shared + 1; depth <= pen.rank; depth++) x = indices(branch, depth, x);
      for (const child of branch.children) x = column(child, x);
    }
    if (!branch.parent) return x;
    const text = clipped(field.name, 22);
    const w = Math.max(x - left - GAP, widthOf(text) + 14);
    scene.add({ x: left, y: (line.length - 2) * HEAD, w, h: LINE, look: "field", text, spot: branch.spot });
    return left + w + GAP;
  }

  /** The index of each item along one of a structured field's own axes. */
  function indices(branch: Branch, depth: number, x: number): number {
    const { pen } = branch;
    const items = shown(branch, depth);
    const more = layout.gaps.filter((gap) => gap.branch === branch && gap.row.path.length === depth - 1);
    const w = Math.max(CELL, ...items.map(({ path }) => widthOf(String(path.at(-1))) + 10));
    for (const item of items) {
      const [from, to] = layout.spanOf(item);
      const box = { x, y: top + from + 3, w, h: to - from - 6 };
      scene.add({
        ...box,
        look: depth > 1 ? "encoding" : "band",
        text: String(item.path.at(-1)),
        spot: pen.spot(item),
      });
    }
    for (const row of shown(branch, depth - 1).filter(({ length }) => length === 0)) {
      const y = top + layout.spanOf(row)[0] + 3;
      scene.add({ x, y, w, h: CELL, look: "empty", spot: pen.spot(row) });
    }
    for (const { omitted, span } of more) scene.write(`+${whole(omitted)}`, x, top + span[0] + 5, "small");
    return x + w + 6;
  }

  const right = column(root, 0) - GAP;
  for (const record of root.pen.rank > 0 ? shown(root, 1).slice(1) : []) {
    const y = top + layout.spanOf(record)[0];
    scene.add({ x: 0, y, w: right, h: 0, look: "divider", path: `M0 0H${right}` });
  }
  return scene.reach(0, top + layout.length);
}
