import { useMemo } from "preact/hooks";
import { count } from "../../ui/format";
import { Figure } from "../frame/Figure";
import { type PagedAxis, Pager, pagedAxes, stepping } from "../frame/Pager";
import { Scroller } from "../frame/Scroller";
import { useWindow } from "../frame/useWindow";
import type { Field, PictureProps, StructuredModel } from "../model";
import { Canvas } from "../scene/Canvas";
import { literal } from "../tensors/describe";
import { clipped, shapeText } from "../text";
import { columns } from "./columns";
import { records } from "./records";
import { Branch } from "./tree";

/** The longest first axis. A single record has none of its own, but its fields may. */
function longest({ rows, fields }: Field): { total: number; take: number } {
  const own = { total: rows.bounds[0] ?? 0, take: rows.take[0] ?? 0 };
  return (fields ?? []).map(longest).reduce((most, other) => (other.total > most.total ? other : most), own);
}

export function StructuredPicture({ view, name, source }: PictureProps<StructuredModel>) {
  const window = useWindow(view, source);
  const { shown } = window;
  const root = useMemo(() => new Branch(shown.root, name), [shown, name]);
  const { total, take } = longest(view.root);
  const { rows, fields, omitted } = view.root;
  const paged = rows.shape.length > 0 ? rows : { bounds: [total], take: [take] };
  const axes = source ? pagedAxes(paged, window, paged.bounds.length > 1 ? undefined : () => "records") : [];
  return (
    <Figure
      kind="structured"
      title="StructuredTensor"
      facts={[shapeText(rows.shape), count((fields?.length ?? 0) + omitted, "field")]}
      hint="Point at a record, a field or a value."
      subject={shown}
      busy={window.busy}
      trouble={window.trouble}
    >
      {(width) => <Drawings root={root} axes={axes} roomy={width > 520} />}
    </Figure>
  );
}

function Drawings({ root, axes, roomy }: { root: Branch; axes: PagedAxis[]; roomy: boolean }) {
  const down = axes.find(({ axis }) => axis === 0);
  const table = useMemo(() => records(root), [root]);
  const { schema, stored } = useMemo(() => columns(root, roomy), [root, roomy]);
  const list = (describe: (leaf: Branch) => string) =>
    root.leaves
      .map(
        (leaf) =>
          `${leaf.line
            .slice(1)
            .map(({ field }) => field.name)
            .join(".")}: ${describe(leaf)}`,
      )
      .join("; ");
  return (
    <>
      <Scroller axis={down}>
        <Canvas
          scene={table}
          label={`A table of records of shape ${shapeText(root.field.rows.shape)}. ${list(({ pen }) => clipped(literal(pen.root), 80))}.`}
          onEdge={stepping(down)}
        />
      </Scroller>
      <Pager axes={axes} />
      <div class="view-section">
        <p class="eyebrow">Schema, and the columns as they are stored</p>
        <div class="side-by-side">
          <Canvas scene={schema} label={`The schema. ${list(({ field }) => field.spec)}.`} />
          <Canvas
            scene={stored}
            label="Each field's flat values, cut by the row splits that it owns or shares."
            follows
          />
        </div>
      </div>
    </>
  );
}
