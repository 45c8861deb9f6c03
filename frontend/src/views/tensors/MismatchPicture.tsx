import { useMemo } from "preact/hooks";
import { count } from "../../ui/format";
import { Figure } from "../frame/Figure";
import type { MismatchModel } from "../model";
import { Canvas } from "../scene/Canvas";
import { above, flowed, LINE, Scene, words } from "../scene/scene";
import { clipped, primary, widthOf } from "../text";
import { describe } from "./describe";
import { titled } from "./origin";
import { named, Pen } from "./Pen";

type Side = MismatchModel["operands"][number];

function fault({ row, length, tensor }: Side): string {
  if (!row) return "";
  const axis = row.length;
  return tensor.shape[axis] === null
    ? `row ${axis === 1 ? row : `[${row.join(", ")}]`} has ${count(length, "value")}`
    : `axis ${axis} has size ${length}`;
}

/** The shapes lined up from the last axis, as broadcasting lines them up. */
function alignment({ operands, axis }: MismatchModel): Scene {
  const scene = new Scene();
  const rank = Math.max(...operands.map(({ tensor }) => tensor.shape.length));
  const left = Math.max(...operands.map(({ code }) => widthOf(clipped(code, 24)))) + 12;
  const w = Math.max(44, ...operands.flatMap(({ tensor }) => tensor.shape.map((size) => widthOf(`${size}`) + 12)));
  operands.forEach(({ code, tensor: { shape } }, line) => {
    const y = line * (LINE + 3);
    scene.write(clipped(code, 24), 0, y);
    for (let back = -rank; back < 0; back++) {
      const size = shape.at(back);
      const look = size === undefined ? "padding" : back === axis ? "misfit" : size === null ? "row" : "uniform";
      scene.add({
        x: left + (rank + back) * (w + 3),
        y,
        w,
        h: LINE,
        look,
        text: String(size === null ? "None" : (size ?? 1)),
      });
    }
  });
  return scene;
}

function layout(view: MismatchModel, width: number): Scene {
  const sides = view.operands.map((side, k) => {
    const pen = new Pen(side.tensor, { ...named(primary(side.code), `operand ${k}`), misfit: side.row });
    // The row that does not fit may be the whole tensor, which a stack gives no box.
    const body = side.row?.length === 0 && pen.rank > 1 ? boxedMisfit(pen.stack()) : pen.stack();
    return above([titled(side.code, pen, body), words(fault(side), "alarm")], 4);
  });
  return above(
    [flowed(sides, width, 44, 12), words("shapes, lined up from the last axis", "small"), alignment(view)],
    4,
  );
}

function boxedMisfit(inner: Scene): Scene {
  return new Scene().add({ x: 0, y: 0, w: inner.width + 8, h: inner.height + 8, look: "misfit" }).place(inner, 4, 4);
}

function Drawing({ view, width }: { view: MismatchModel; width: number }) {
  const scene = useMemo(() => layout(view, width), [view, width]);
  const label = view.operands.map((side) => `${side.code}: ${describe(side.tensor)} ${fault(side)}.`).join(" ");
  return <Canvas scene={scene} label={`These do not broadcast. ${label}`} />;
}

export function MismatchPicture({ view }: { view: MismatchModel }) {
  const ragged = view.operands.some(({ tensor }) => tensor.raggedRank > 0);
  return (
    <Figure kind={ragged ? "ragged" : "tensor"} title="These do not broadcast" subject={view}>
      {(width) => <Drawing view={view} width={width} />}
    </Figure>
  );
}
