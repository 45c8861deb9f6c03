import { count } from "../../ui/format";
import type { Origin, Source } from "../model";
import { above, beside, flowed, Scene, words } from "../scene/scene";
import { CHARACTER, clipped, primary, shapeText, whole } from "../text";
import { natural } from "./grid";
import type { Item } from "./items";
import { named, Pen, type PenOptions } from "./Pen";

const oneLine = (code: string) => code.replace(/\s*\n\s*/g, " ");

function positions(runs: number[]): number[] {
  return runs.flatMap((from, i) =>
    i % 2 ? [] : Array.from({ length: (runs[i + 1] ?? 0) - from }, (_, k) => from + k),
  );
}

const elementsOf = (item: Item): Item[] => (item.text === undefined ? item.items.flatMap(elementsOf) : [item]);

/** Ties each item of a result to the inputs that made it. */
export function madeFrom({ operands }: Origin): PenOptions["relate"] {
  return (item) => {
    const outputs = elementsOf(item).map(({ at }) => at);
    const links = operands.flatMap(({ links }, k) =>
      outputs.flatMap((at) => positions(links[at]?.runs ?? []).map((input) => `operand ${k} #${input}`)),
    );
    if (item.text === undefined) return { links };
    const uses = operands.flatMap(({ code, links }) => {
      const inputs = links[item.at];
      return inputs ? [`${count(inputs.count, "value")} of ${clipped(oneLine(code), 24)}`] : [];
    });
    return { tags: [`result #${item.at}`], links, note: uses.length ? `from ${uses.join(" and ")}` : "from no input" };
  };
}

function operandPen({ code, tensor, links }: Source, k: number): Pen {
  const outputs = new Map<number, string[]>();
  for (const [output, { runs }] of Object.entries(links)) {
    for (const input of positions(runs)) {
      const list = outputs.get(input) ?? [];
      list.push(`result #${output}`);
      outputs.set(input, list);
    }
  }
  return new Pen(tensor, {
    ...named(primary(oneLine(code)), `operand ${k}`),
    relate(item) {
      const made = elementsOf(item).flatMap(({ at }) => outputs.get(at) ?? []);
      if (item.text === undefined) return { links: made };
      const note = outputs.size > 0 ? `goes into ${whole(made.length)} of the results shown` : undefined;
      return { tags: [`operand ${k} #${item.at}`], links: made, note };
    },
  });
}

/** A tensor under its code and its shape. */
export function titled(code: string, pen: Pen, body: Scene): Scene {
  const title = [
    words(clipped(oneLine(code), Math.max(28, Math.floor(body.width / CHARACTER) - 10)), "name"),
    words(shapeText(pen.excerpt.shape), "small"),
  ];
  const { before, after } = pen.root;
  const more = pen.rank > 1 && before + after > 0 ? [words(`+${count(before + after, "more row")}`, "small")] : [];
  return above([beside(title, 8), body, ...more], 4);
}

/** The operands, an arrow, and the result: on one line where they fit, and otherwise on two. */
export function withOperands(origin: Origin, pen: Pen, result: Scene, width: number): Scene {
  const operands = flowed(
    origin.operands.map((source, k) => {
      const operand = operandPen(source, k);
      return titled(source.code, operand, natural(operand, width));
    }),
    width,
    28,
    12,
  );
  const outcome = titled(origin.code, pen, result);
  const scene = new Scene().place(operands, 0, 0);
  if (operands.width + outcome.width + 64 > width) {
    scene.add({ x: 24, y: operands.height + 8, w: 12, h: 22, look: "rule", path: "M6 0V22m-5-6 5 6 5-6" });
    return scene.place(outcome, 0, operands.height + 36);
  }
  const y = 13 + Math.min(operands.height, outcome.height) / 2;
  scene.add({ x: operands.width + 18, y, w: 28, h: 0, look: "rule", path: "M0 0H28m-6-5 6 5-6 5" });
  return scene.place(outcome, operands.width + 64, 0);
}
