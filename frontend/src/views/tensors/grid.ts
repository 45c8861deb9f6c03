import type { Summary } from "../model";
import { above, beside, CELL, flowed, LINE, Scene, words } from "../scene/scene";
import { figure, numberOf, whole, widthOf } from "../text";
import { type Item, itemsAt } from "./items";
import type { Pen } from "./Pen";

const GAP = 2;
/** How strongly the least and the greatest size are filled. */
const [FAINTEST, STRONGEST] = [0.14, 0.95];

type Range = Pick<Summary, "min" | "max">;

interface GridOptions {
  width: number;
  /** The numbers that the colours span; those that are shown, if left out. */
  range?: Range | null;
  /** Leaves the numbers out, so that many more cells fit. */
  compact?: boolean;
}

/** Numbers of both signs are shaded outwards from zero, and others from the least to the greatest. */
function tint(value: number, { min, max }: Range) {
  const share =
    min < 0 ? Math.abs(value) / Math.max(-min, max) : max > min ? (value / 2 - min / 2) / (max / 2 - min / 2) : 0.1;
  const shade = FAINTEST + share * (STRONGEST - FAINTEST);
  return { look: value < 0 ? "negative" : "value", shade } as const;
}

function rangeOf(pen: Pen): Range {
  const numbers = pen.elements.map((item) => numberOf(item.text ?? "")).filter(Number.isFinite);
  return { min: Math.min(...numbers), max: Math.max(...numbers) };
}

const columnsOf = (pen: Pen) => Math.min(pen.excerpt.take.at(-1) ?? 1, pen.excerpt.bounds.at(-1) ?? 1);

const hasColours = (pen: Pen) => !["string", "variant"].includes(pen.excerpt.dtype);

/** Whether the numbers are too many to read, so that colours alone say more. */
export function suitsColours(pen: Pen, width: number): boolean {
  const tooWide = columnsOf(pen) * (pen.widest + GAP) > width - 30 && pen.elements.length > 120;
  return hasColours(pen) && pen.rank > 1 && (tooWide || pen.elements.length > 400);
}

/** A dense tensor: its last two axes as a grid, with a facet for each index of the others. */
export function grid(pen: Pen, { width, range, compact }: GridOptions): Scene {
  if (pen.elements.length === 0) return words("no values");
  const span = range ?? rangeOf(pen);
  const side = Math.max(8, Math.min(18, Math.floor((pen.rank > 2 ? 200 : width - 60) / columnsOf(pen))));
  const [w, h, gap] = compact ? [side - 1, side - 1, 1] : [Math.max(pen.widest, 32), CELL, GAP];

  function cell(item: Item, x: number, y: number, scene: Scene) {
    const look = pen.cellLook(item);
    const paint =
      look === "value" && hasColours(pen) && pen.rank > 0 ? tint(numberOf(item.text ?? ""), span) : { look };
    const text = !compact ? pen.text(item) : look === "odd" ? (item.text === "nan" ? "×" : "∞") : undefined;
    // Text must stay readable, so cells that hold it are filled only lightly.
    const shade = "shade" in paint ? paint.shade * (compact ? 1 : 0.56) : undefined;
    scene.add({ x, y, w, h, ...paint, shade, text, spot: pen.spot(item) });
  }

  /** Lines of cells under their column numbers. Each line has a label, and the spot of its row if it is one. */
  function table(lines: { label: number; row?: Item; items: Item[] }[], heads: number[]): Scene {
    const scene = new Scene();
    const left = lines.length > 1 || lines[0]?.row ? widthOf(String(lines.at(-1)?.label)) + 10 : 0;
    const everyColumn = Math.ceil((widthOf(String(heads.at(-1))) * 0.85 + 6) / (w + gap));
    const everyLine = Math.ceil(14 / (h + gap));
    heads.forEach((head, i) => {
      const box = { x: left + i * (w + gap), y: 0, w, h: 16 };
      if (i % everyColumn === 0) scene.add({ ...box, look: "small", text: String(head) });
    });
    lines.forEach(({ label, row, items }, line) => {
      const y = 18 + line * (h + gap);
      const text = line % everyLine === 0 ? String(label) : "";
      if (left > 0) scene.add({ x: 0, y, w: left - 4, h, look: "small", text, spot: row && pen.spot(row) });
      items.forEach((item, i) => {
        cell(item, left + i * (w + gap), y, scene);
      });
      if (row?.after && line === 0) scene.write(" …", left + items.length * (w + gap), y, "small", { h });
    });
    return scene;
  }

  const indexOf = (item: Item) => item.path.at(-1) ?? 0;
  if (pen.rank === 0) return pen.inline(pen.root);
  if (pen.rank === 1) {
    const { items, after } = pen.root;
    const fits = Math.max(1, Math.floor((width - 60) / (w + gap)));
    const across = items.length * (w + gap) <= width ? items.length : fits > 5 ? fits - (fits % 5) : fits;
    const lines = items.flatMap((item, i) =>
      i % across ? [] : [{ label: indexOf(item), items: items.slice(i, i + across) }],
    );
    const heads = items.slice(0, across).map((item, i) => (lines.length > 1 ? i : indexOf(item)));
    return above([table(lines, heads), ...(after ? [words(`+${whole(after)} more`, "small")] : [])], 0);
  }
  const facets = itemsAt(pen.root, pen.rank - 2).map((facet) => {
    const lines = facet.items.map((row) => ({ label: indexOf(row), row, items: row.items }));
    const cells = table(lines, facet.items[0]?.items.map(indexOf) ?? []);
    const title = `[${[...facet.path, ":", ":"].join(", ")}]`;
    return pen.rank === 2 ? cells : above([words(title, "label", { spot: pen.spot(facet) }), cells], 0);
  });
  return flowed(facets, width, 22, 10);
}

/** What the colours of a compact grid stand for. */
export function colourKey(range: Range): Scene {
  const steps = 24;
  const ramp = new Scene();
  for (let i = 0; i < steps; i++) {
    const value = range.min + (range.max / (steps - 1) - range.min / (steps - 1)) * i;
    ramp.add({ x: i * 6, y: 0, w: 6, h: LINE / 2, ...tint(value, range) });
  }
  return beside([words(figure(range.min), "small"), ramp, words(figure(range.max), "small")], 8);
}

/** Any tensor, in the form that suits it. */
export const natural = (pen: Pen, width: number) =>
  pen.excerpt.raggedRank > 0 || pen.options.misfit ? pen.stack() : grid(pen, { width });
