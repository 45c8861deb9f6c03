import { useMemo, useState } from "preact/hooks";
import { count } from "../../ui/format";
import { Choice } from "../frame/Choice";
import { Figure } from "../frame/Figure";
import { type PagedAxis, Pager, pagedAxes, stepping } from "../frame/Pager";
import { Scroller } from "../frame/Scroller";
import { useWindow } from "../frame/useWindow";
import type { PictureProps, TensorModel } from "../model";
import { Canvas } from "../scene/Canvas";
import { above, beside, flowed, Scene, words } from "../scene/scene";
import { figure, percent, shapeText, subscript, whole } from "../text";
import { describe } from "./describe";
import { colourKey, grid, suitsColours } from "./grid";
import { itemsOf, padded, paddedSize, sizeOf } from "./items";
import { madeFrom, withOperands } from "./origin";
import { named, Pen } from "./Pen";
import { sparse, storage } from "./storage";
import { summaryScene } from "./summary";

const RAGGED_FORMS = ["Ragged", "Padded", "Sparse"] as const;
const DENSE_FORMS = ["Numbers", "Colours"] as const;
type Form = (typeof RAGGED_FORMS | typeof DENSE_FORMS)[number];

/** From this many values on, a summary says what the eye cannot. */
const MANY = 200;

export function TensorPicture({ view, name, source }: PictureProps<TensorModel>) {
  const window = useWindow(view, source);
  const [chosen, choose] = useState<Form>();
  const { shown } = window;
  const { tensor, summary } = view;
  const ragged = tensor.raggedRank > 0;
  const called = expressionFor(view, name);
  const pen = useMemo(() => penFor(shown, called), [shown, called]);

  const forms: readonly Form[] = ragged ? RAGGED_FORMS : summary && pen.elements.length > 40 ? DENSE_FORMS : [];
  const usual = useMemo(() => (ragged ? "Ragged" : suitsColours(pen, 760) ? "Colours" : "Numbers"), [view]);
  const form = chosen && forms.includes(chosen) ? chosen : usual;
  const axes = source ? pagedAxes(tensor, window) : [];
  return (
    <Figure
      kind={ragged ? "ragged" : "tensor"}
      title={view.label}
      facts={[tensor.dtype, shapeText(tensor.shape), ...(ragged ? [count(sizeOf(tensor), "value")] : [])]}
      controls={forms.length > 0 && <Choice label="Form" options={forms} value={form} onChange={choose} />}
      hint={
        shown.origin ? "Point at a result to see what made it." : ragged ? "Point at a value, a row or a split." : ""
      }
      readout={tensor.shape.length > 0 || view.origin !== null || tensor.dtype === "string"}
      subject={shown}
      busy={window.busy}
      trouble={window.trouble}
    >
      {(width) => <Drawings view={view} shown={shown} pen={pen} name={called} form={form} axes={axes} width={width} />}
    </Figure>
  );
}

/** Code for the tensor that is drawn. */
function expressionFor({ label, tensor }: TensorModel, name: string): string {
  if (label === "SparseTensor") return `tf.sparse.to_dense(tf.sparse.reorder(${name}))`;
  return label === "RowPartition"
    ? `tf.RaggedTensor.from_row_splits(tf.range(${sizeOf(tensor)}), ${name}.row_splits())`
    : name;
}

function penFor({ tensor, origin }: TensorModel, name: string): Pen {
  const made = origin && madeFrom(origin);
  const few = sizeOf(tensor) <= 4 || (tensor.bounds.length > 1 && tensor.bounds.at(-1) === 1);
  return new Pen(tensor, {
    ...named(name),
    characters: tensor.shape.length === 0 ? 90 : few ? 44 : 18,
    exact: sizeOf(tensor) <= 6 && !origin,
    relate(item) {
      const stored = tensor.raggedRank > 0 && item.path.length === tensor.raggedRank + 1;
      return made?.(item) ?? (stored ? { note: `flat_values[${item.at}]` } : {});
    },
  });
}

interface Props {
  view: TensorModel;
  shown: TensorModel;
  pen: Pen;
  name: string;
  form: Form;
  axes: PagedAxis[];
  width: number;
}

function Drawings({ view, shown, pen, name, form, axes, width }: Props) {
  const overview = useMemo(() => summaries(view, width), [view, width]);
  const { main, label } = useMemo(() => {
    const scene = rows(view, pen, name, form, width);
    const from = shown.origin?.operands.map(({ code, tensor }) => ` Made from ${code}: ${describe(tensor)}`) ?? [];
    return {
      main: shown.origin ? withOperands(shown.origin, pen, scene, width) : scene,
      label: describe(shown.tensor, view.summary) + from.join(""),
    };
  }, [pen, form, width]);
  const lanes = useMemo(
    () =>
      pen.root.length > 0 && (form === "Ragged" ? storage(pen, name, width) : form === "Sparse" && sparse(pen, name)),
    [pen, form, width],
  );
  const along = (axis: number) => axes.find((paged) => paged.axis === axis);
  const down = along(pen.excerpt.raggedRank > 0 ? 0 : Math.max(pen.rank - 2, 0));
  return (
    <>
      {overview && <Canvas scene={overview} label="Histograms of the whole tensor." />}
      <Scroller axis={down}>
        <Canvas scene={main} label={label} onEdge={stepping(down, along(pen.rank - 1))} />
      </Scroller>
      <Pager axes={axes} />
      {lanes && (
        <div class="view-section">
          <p class="eyebrow">
            {form === "Sparse" ? "Each value, under its place" : "Stored as one list, and where to cut it"}
          </p>
          <Canvas
            scene={lanes.scene}
            gutter={lanes.gutter}
            label={form === "Sparse" ? "The indices and values of its sparse form." : storageLabel(pen)}
            follows
          />
        </div>
      )}
    </>
  );
}

function storageLabel({ root: { items } }: Pen): string {
  const splits = [items[0]?.start, ...items.map(({ start, length }) => start + length)];
  return `Its flat values, and each encoding of its rows. These row splits cut them: ${splits.join(", ")}.`;
}

function rows({ summary }: TensorModel, pen: Pen, name: string, form: Form, width: number): Scene {
  const { excerpt } = pen;
  if (form === "Colours" && summary) {
    return above([grid(pen, { width, range: summary, compact: true }), colourKey(summary)], 8);
  }
  if (form === "Numbers") return grid(pen, { width, range: summary });
  if (form !== "Padded") return pen.stack();
  const root = padded(itemsOf(excerpt), excerpt);
  const code = (path: number[]) => subscript(`${name}.to_tensor()`, path);
  const filled = new Pen(excerpt, {
    ...pen.options,
    root,
    code,
    even: true,
    relate: (item) => (item.padding ? {} : (pen.options.relate?.(item) ?? {})),
  });
  return above([filled.stack(), waste(sizeOf(excerpt), paddedSize(excerpt), excerpt.bounds, width)], 12);
}

/** How much of the padded form is padding. */
function waste(size: number, cells: number, bounds: number[], width: number): Scene {
  const share = cells > 0 ? 1 - size / cells : 0;
  const bar = new Scene()
    .add({ x: 0, y: 0, w: 140, h: 12, look: "padding" })
    .add({ x: 0, y: 0, w: 140 * (1 - share), h: 12, look: "value", shade: 0.85 });
  const amount = (number: number) => (number < 1e15 ? whole(number) : figure(number));
  const detail = `${amount(cells - size)} of ${amount(cells)} cells in ${shapeText(bounds)} are padding`;
  return flowed([beside([bar, words(`${percent(share)} wasted`, "name")], 10), words(detail)], width, 12, 0);
}

function summaries({ tensor, summary, lengths }: TensorModel, width: number): Scene | undefined {
  const cropped = tensor.bounds.some((size, axis) => size > (tensor.take[axis] ?? size));
  if (sizeOf(tensor) < MANY && !(cropped && tensor.raggedRank > 0)) return undefined;
  const each = Math.min(330, width);
  const parts = lengths.flatMap((rows, i) => {
    const title = lengths.length > 1 ? `axis ${i + 1} row lengths` : "row lengths";
    return tensor.shape[i + 1] === null ? [summaryScene(title, rows, "encoding", "row", each)] : [];
  });
  if (summary) parts.push(summaryScene("values", summary, "value", "value", each));
  return parts.length > 0 ? flowed(parts, width, 40, 8) : undefined;
}
