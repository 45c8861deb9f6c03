import { count } from "../../ui/format";
import type { Batch, BatchesModel, ComponentSpec, Excerpt } from "../model";
import { above, beside, CELL, chip, flowed, LINE, Scene, type Spot, words } from "../scene/scene";
import { child, isBeyond, itemsOf } from "../tensors/items";
import { Pen } from "../tensors/Pen";
import { clipped, percent, shapeText, subscript, whole, widthOf } from "../text";

const RIBBON = 56;
const GAP = 10;
/** Of more components than this, only those that are drawn have their specs listed. */
const MAX_SPECS = 8;

/** A component's subscripts, as a name to read. */
export const nameOf = (path: string) => path.replace(/\['([^']*)'\]/g, ".$1").replace(/^\./, "") || "element";

/** The steps that made the dataset, and the spec of each component before and after the last. */
export function specs(view: BatchesModel, paths: string[], width: number): Scene {
  const { steps, batching } = view;
  const components = view.components.filter(({ path }) => view.components.length <= MAX_SPECS || paths.includes(path));
  const omitted = view.omitted + view.components.length - components.length;
  const chain = steps.map((step, i) =>
    beside(
      [...(i ? [words("→")] : []), chip(step, batching && step.startsWith(`${batching.step}(`) ? "batch" : "band")],
      6,
    ),
  );
  const text = ({ kind, dtype, shape }: ComponentSpec) => `${kind}Spec ${dtype} ${shape}`;
  const named = components.some(({ path }) => path);
  const names = named ? Math.max(...components.map(({ path }) => widthOf(clipped(nameOf(path), 22)))) + 26 : 0;
  const befores = Math.max(0, ...components.map(({ before }) => (before ? widthOf(text(before)) + 34 : 0)));
  const table = new Scene();
  if (befores > 0) table.write("before", names, 0, "small").write("after", names + befores, 0, "small");
  for (const { path, before, after } of components) {
    const y = table.height && table.height + 2;
    const spot = {
      tags: [`name ${path}`],
      links: [`name ${path}`, `within ${path}`],
      note: `element${path}: ${text(after)}`,
    };
    if (named) table.place(chip(clipped(nameOf(path), 22), "field", spot), 0, y);
    if (before) table.write(text(before), names, y).write("→", names + befores - 22, y);
    table.write(text(after), names + befores, y, before ? "name" : "label");
  }
  if (omitted > 0) table.write(`+${whole(omitted)} more`, 0, table.height, "small");
  return above([flowed(chain, width, 6, 4), table], 6);
}

/** One tensor of one element or batch. `row` gives, for a path in it, the number of its element and the path in that. */
function penFor(
  tensor: Excerpt,
  path: string,
  id: string,
  code: string,
  row: (inner: number[]) => number[],
  source?: Batch,
) {
  const originals = source?.elements.map((element) => element[path] && itemsOf(element[path]));
  return new Pen(tensor, {
    id: `${id} ${path}`,
    code: (inner) => subscript(code + path, inner),
    characters: 14,
    even: source?.padding[path] ? true : undefined,
    isPadding: ({ path: [at = 0, ...inner] }) => {
      const original = originals?.[at];
      return original !== undefined && isBeyond(original, inner);
    },
    relate(item) {
      const [element, ...inner] = row(item.path);
      const same = `${element} ${path} ${inner}`;
      return { tags: [same, `element ${element}`, `within ${path}`], links: [same, `flow ${element}`, `name ${path}`] };
    },
  });
}

/** Lines of scenes, with their columns lined up. */
function columnsOf(lines: Scene[][]): (line: Scene[]) => Scene {
  const widths = (lines[0] ?? []).map((_, k) => Math.max(...lines.map((line) => line[k]?.width ?? 0)));
  return (line) =>
    beside(
      line.map((cell, k) => new Scene().place(cell, 0, 0).reach(widths[k] ?? 0, CELL)),
      GAP,
    );
}

const heading = (paths: string[]) => paths.map((path) => words(clipped(nameOf(path), 22), "small"));

function marker(element: number, code: string, width: number): Scene {
  const own = `flow ${element}`;
  const spot: Spot = { tags: [own], links: [own, `element ${element}`], code, note: `is element ${whole(element)}` };
  return words(String(element), "label", { spot, w: width, align: undefined });
}

/** The elements of a dataset that does not end in batching. */
export function elements({ items, offset }: BatchesModel, paths: string[], name: string, width: number): Scene {
  const margin = widthOf(String(offset + items.length)) + 6;
  const lines = items.map(({ tensors }, i) => {
    const code = `next(iter(${name}${offset + i ? `.skip(${offset + i})` : ""}))`;
    const cells = paths.map((path) => {
      const tensor = tensors[path];
      const pen = tensor && penFor(tensor, path, `item ${i}`, code, (inner) => [offset + i, ...inner]);
      return pen ? pen.inline(pen.root) : new Scene();
    });
    return [marker(offset + i, code, margin), ...cells];
  });
  if (items.length === 0) return words("no elements");
  if (!paths.some(Boolean)) return flowed(lines.map(columnsOf(lines)), width, 24, 6);
  lines.unshift([new Scene(), ...heading(paths)]);
  return above(lines.map(columnsOf(lines)), 4);
}

/** Elements on the left, each flowing into its row of a batch on the right. */
export function flow({ items, offset, batching }: BatchesModel, paths: string[], name: string): Scene {
  const size = batching?.size ?? 1;
  const margin = widthOf(String((offset + items.length) * size)) + 6;
  const batches = items.map((batch, b) => {
    const number = offset + b;
    const code = `next(iter(${name}${number ? `.skip(${number})` : ""}))`;
    const first = number * size;
    const pens = paths.map((path) => {
      const tensor = batch.tensors[path];
      return (
        tensor && penFor(tensor, path, `batch ${b}`, code, ([row = 0, ...inner]) => [first + row, ...inner], batch)
      );
    });
    const rows = batch.elements.map((element, row) => ({
      element: first + row,
      before: [
        marker(first + row, "", margin),
        ...paths.map((path) => {
          const tensor = element[path];
          if (!tensor) return new Scene();
          const pen = penFor(tensor, path, `element ${first + row}`, "", (inner) => [first + row, ...inner]);
          // An element has no expression of its own, so it lends that of its place in the batch.
          pen.options.code = (inner) => subscript(code + path, [row, ...inner]);
          return pen.inline(pen.root);
        }),
      ],
      after: pens.map((pen) => {
        const item = child(pen?.root, row);
        return pen && item ? pen.inline(item) : new Scene();
      }),
    }));
    return { batch, number, code, rows, pens };
  });

  const all = batches.flatMap(({ rows }) => rows);
  const heads = paths.some(Boolean) ? heading(paths) : [];
  const left = columnsOf([...all.map(({ before }) => before), [new Scene(), ...heads]]);
  const right = columnsOf([...all.map(({ after }) => after), heads]);
  const start = Math.max(0, ...all.map(({ before }) => left(before).width)) + 6;
  const x = start + RIBBON;
  const scene = new Scene();
  if (heads.length > 0) scene.place(left([new Scene(), ...heads]), 0, 0).place(right(heads), x + 8, 0);

  for (const { batch, number, code, rows, pens } of batches) {
    const top = scene.height && scene.height + 10;
    const inside = new Scene().place(words(caption(number, batch, paths), "small"), 8, 1);
    const heights = rows.map(({ before, after }) => Math.max(left(before).height, right(after).height));
    // Elements are evenly spaced, and close ranks as they enter their batch.
    const spread = (LINE + 10) / Math.max(rows.length, 1);
    let y = LINE + 2;
    rows.forEach(({ element, before, after }, row) => {
      const h = heights[row] ?? CELL;
      const from = top + y - LINE + spread * row;
      const drop = top + y - from;
      const [m, w] = [RIBBON / 2, RIBBON];
      const path = `M0 3C${m} 3 ${m} ${drop + 3} ${w} ${drop + 3}v${h - 6}C${m} ${drop + h - 3} ${m} ${h - 3} 0 ${h - 3}Z`;
      const spot = {
        tags: [`flow ${element}`],
        links: [`flow ${element}`, `element ${element}`],
        note: `Element ${whole(element)} is row ${row} of batch ${whole(number)}.`,
      };
      scene.place(left(before), 0, from).add({ x: start, y: from, w, h, look: "flow", path, spot });
      inside.place(right(after), 8, y);
      y += h + 3;
    });
    const total = pens[0]?.root.length ?? 0;
    if (total > rows.length) inside.write(`+${count(total - rows.length, "more row")}`, 8, y, "small");
    const links = [`batch ${number}`, ...rows.map(({ element }) => `flow ${element}`)];
    const spot = { tags: [`batch ${number}`], links, code, note: `has ${count(total, "element")}` };
    scene
      .add({ x, y: top, w: inside.width + 8, h: inside.height + 7, look: "batch", holds: true, spot })
      .place(inside, x, top);
  }
  return items.length > 0 ? scene : words("no batches");
}

function caption(number: number, { tensors, padding }: Batch, paths: string[]): string {
  const [only] = paths.length === 1 ? paths.map((path) => tensors[path]) : [];
  const share = Math.max(0, ...paths.map((path) => padding[path] ?? 0));
  const rows = Object.values(tensors)[0]?.shape[0] ?? 0;
  const parts = [`batch ${whole(number)}`, only ? shapeText(only.shape) : count(rows, "row")];
  if (share > 0) parts.push(`${paths.length > 1 ? "up to " : ""}${percent(share)} padding`);
  return parts.join(" · ");
}
