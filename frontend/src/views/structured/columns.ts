import { count } from "../../ui/format";
import { CELL, LINE, type Mark, Scene } from "../scene/scene";
import { itemsAt } from "../tensors/items";
import { splitsLane } from "../tensors/storage";
import { clipped, shapeText, whole, widthOf } from "../text";
import { align, type Branch } from "./tree";

const INDENT = 16;
const INSET = 5;

const everyBranch = (branch: Branch): Branch[] => [branch, ...branch.children.flatMap(everyBranch)];

/** How many indices lead to the items of a field's flat values. */
const flatDepth = ({ pen, shared }: Branch) => Math.min(pen.rank, Math.max(shared, pen.excerpt.raggedRank + 1));

/**
 * The schema as a tree and, beside each field, its column as it is stored. A partition is drawn once, and its cuts run
 * through every column that shares it.
 */
export function columns(root: Branch, withSpecs: boolean): { schema: Scene; stored: Scene } {
  const all = everyBranch(root);
  const label = Math.max(...all.map(({ pen }) => widthOf(String(Math.max(0, ...pen.excerpt.counts)))));
  const least = label + 24;
  const layout = align(root, {
    depth: flatDepth,
    size: (leaf, item) => leaf.pen.inline(item).width + 2 * INSET,
    least,
    stretch: true,
  });
  const left = least / 2;
  const nameOf = ({ field, parent, name }: Branch) => clipped(parent ? field.name : name, 18);
  const specsAt = Math.max(...all.map((branch) => (branch.line.length - 1) * INDENT + widthOf(nameOf(branch)))) + 24;
  const [schema, stored] = [new Scene(), new Scene()];
  const cuts: Mark[] = [];
  let y = 0;

  function cells(branch: Branch, depth: number): number {
    const { pen } = branch;
    let height = CELL;
    for (const item of itemsAt(pen.root, depth).filter(layout.has)) {
      const [from, to] = layout.spanOf(item);
      const box = { x: left + from + INSET, y, w: to - from - 2 * INSET, h: CELL };
      if (branch.isLeaf) {
        const cell = pen.inline(item, box.w);
        height = Math.max(height, cell.height);
        stored.place(cell, box.x, y);
      } else {
        stored.add({ ...box, look: "band", text: depth > 0 ? String(item.at) : "", spot: pen.spot(item) });
      }
    }
    for (const { omitted, span } of layout.gaps.filter((gap) => gap.branch === branch)) {
      const text = omitted < 1000 ? `+${omitted}` : "…";
      stored.add({ x: left + span[0], y, w: span[1] - span[0], h: CELL, look: "small", text });
    }
    return height;
  }

  function draw(branch: Branch) {
    const { pen, field, shared } = branch;
    const [x, top] = [(branch.line.length - 1) * INDENT, y];
    const text = nameOf(branch);
    schema.add({ x, y: y + 2, w: widthOf(text) + 14, h: LINE, look: "field", text, spot: branch.spot });
    if (withSpecs)
      schema.write(`${field.rows.dtype || "records"} ${shapeText(field.rows.shape)}`, specsAt, y + 2, "small");
    const depth = branch.isLeaf ? flatDepth(branch) : pen.rank;
    y += (branch.isLeaf || depth > shared ? cells(branch, depth) : CELL) + 4;

    const places: number[] = [];
    for (let axis = depth - 1; axis >= Math.max(shared, 1); axis--) {
      const sharers = branch.leaves.length;
      const code = (index: number) =>
        branch.isLeaf
          ? `${branch.column}.nested_row_splits[${axis - 1}][${index}]`
          : `${branch.column}.row_partitions[${axis - 1}].row_splits()[${index}]`;
      const lane = splitsLane(pen, axis, layout.spanOf, code, (at) => places.push(at), layout.has);
      stored.place(lane, left, y);
      const note = branch.isLeaf ? "" : sharers > 1 ? `, shared by ${count(sharers, "field")}` : "";
      const own = `partition ${branch.id} ${axis}`;
      const names = branch.leaves.map((leaf) => leaf.field.name).join(", ");
      const spot = {
        tags: [own],
        links: [own, ...branch.leaves.map(({ id }) => `name ${id}`)],
        note: `The partition of axis ${axis} is stored once, for ${names}.`,
      };
      schema.write(`row_splits${withSpecs ? note : ""}`, x + INDENT, y, "small", { spot });
      y += LINE + 4;
    }
    for (const child of branch.children) {
      const drop = y + 2 + LINE / 2 - (top + CELL - 2);
      schema.add({ x: x + 7, y: top + CELL - 2, w: 0, h: drop, look: "divider", path: `M0 0V${drop}h9` });
      draw(child);
    }
    if (field.omitted > 0) {
      schema.write(`+${whole(field.omitted)} more`, x + INDENT, y, "small");
      y += LINE;
    }
    const h = y - top - 4;
    for (const at of new Set(places)) cuts.push({ x: left + at, y: top, w: 0, h, look: "cut", path: `M0 0V${h}` });
  }

  draw(root);
  stored.marks.unshift(...cuts);
  return { schema: schema.reach(schema.width + 8, y), stored: stored.reach(layout.length + least, y) };
}
