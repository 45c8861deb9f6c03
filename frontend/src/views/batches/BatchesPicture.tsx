import { useMemo, useState } from "preact/hooks";
import { count } from "../../ui/format";
import { Figure } from "../frame/Figure";
import { type PagedAxis, Pager, pagedAxes, stepping } from "../frame/Pager";
import { Scroller } from "../frame/Scroller";
import { useWindow } from "../frame/useWindow";
import type { BatchesModel, PictureProps } from "../model";
import { Canvas } from "../scene/Canvas";
import { literal } from "../tensors/describe";
import { itemsOf } from "../tensors/items";
import { clipped, whole } from "../text";
import { elements, flow, nameOf, specs } from "./flow";

const [ALL, SOME] = ["all", "some"];
const FEW = 3;
const ENDLESS = -1;
/** An offset is a 32-bit integer. */
const FURTHEST = 2 ** 31 - 1;

function amount({ cardinality, batching }: BatchesModel): string {
  const noun = batching ? "batch" : "element";
  const plural = batching ? "batches" : "elements";
  if (cardinality < 0) return cardinality === ENDLESS ? `endless ${plural}` : `an unknown number of ${plural}`;
  return `${whole(cardinality)} ${cardinality === 1 ? noun : plural}`;
}

/** What the batching step did, in a sentence. */
function account({ batching, components }: BatchesModel): string {
  if (!batching) return "";
  const ragged = components.some(({ after }) => after.kind === "RaggedTensor");
  const how =
    batching.step === "padded_batch"
      ? "Shorter elements were padded (dashed) to one shape."
      : ragged
        ? "Rows keep their own lengths, so nothing was padded."
        : "Elements of one shape were stacked.";
  return batching.dropped
    ? `${how} The last ${count(batching.dropped, "element")} did not fill a batch: dropped.`
    : how;
}

export function BatchesPicture({ view, name, source }: PictureProps<BatchesModel>) {
  const window = useWindow(view, source);
  const { shown } = window;
  const [chosen, choose] = useState<string>();
  const paths = view.components.map(({ path }) => path);
  const usual = paths.length <= FEW ? ALL : SOME;
  const choice = chosen !== undefined && (chosen === ALL || paths.includes(chosen)) ? chosen : usual;

  const known = view.cardinality >= 0;
  const total = known ? Math.min(view.cardinality, FURTHEST) : shown.offset + view.take * (shown.more ? 2 : 1);
  const label = () => (view.batching ? "batches" : "elements");
  const axes = source ? pagedAxes({ bounds: [total], take: [view.take] }, window, label) : [];
  return (
    <Figure
      kind="batches"
      title="Dataset"
      facts={[amount(view)]}
      controls={
        paths.length > 1 && (
          <select
            class="field"
            aria-label="Component"
            value={choice}
            onChange={(event) => choose(event.currentTarget.value)}
          >
            {usual === SOME && <option value={SOME}>A few components</option>}
            <option value={ALL}>All components</option>
            {paths.map((path) => (
              <option key={path} value={path}>
                {clipped(nameOf(path), 30)}
              </option>
            ))}
          </select>
        )
      }
      hint={account(view)}
      subject={shown}
      busy={window.busy}
      trouble={window.trouble}
    >
      {(width) => (
        <Drawings
          view={shown}
          name={name}
          choice={choice}
          axes={axes.map((axis) => ({ ...axis, open: !known }))}
          width={width}
        />
      )}
    </Figure>
  );
}

/** A few components are the first whose length varies, which is where batching has most to show, and those beside it. */
function pathsOf({ components }: BatchesModel, choice: string): string[] {
  const paths = components.map(({ path }) => path);
  if (choice !== SOME) return choice === ALL ? paths : [choice];
  const varying = components.find(({ after }) => after.shape.includes(", None"))?.path;
  return varying ? [...paths.filter((path) => path !== varying).slice(0, 1), varying] : paths.slice(0, FEW);
}

interface Props {
  view: BatchesModel;
  name: string;
  choice: string;
  axes: PagedAxis[];
  width: number;
}

function Drawings({ view, name, choice, axes, width }: Props) {
  const paths = pathsOf(view, choice);
  const items = useMemo(
    () => (view.batching ? flow(view, paths, name) : elements(view, paths, name, width)),
    [view, choice, name, width],
  );
  const types = useMemo(() => specs(view, paths, width), [view, choice, width]);
  const contents = view.items.map(({ tensors }) =>
    paths.flatMap((path) => (tensors[path] ? [clipped(literal(itemsOf(tensors[path])), 80)] : [])).join(" and "),
  );
  const changes = view.components.map(
    ({ path, before, after }) =>
      `${nameOf(path)}: ${before ? `from ${before.shape} to ` : ""}${after.kind} ${after.dtype} ${after.shape}`,
  );
  return (
    <>
      {view.trouble && <p class="view-remark trouble">Reading it fails with {view.trouble}</p>}
      {(view.items.length > 0 || !view.trouble) && (
        <Scroller axis={axes[0]}>
          <Canvas
            scene={items}
            label={`A dataset of ${amount(view)}. ${account(view)} ${contents.join("; ")}`}
            onEdge={stepping(axes[0])}
          />
        </Scroller>
      )}
      <Pager axes={axes} />
      <div class="view-section">
        <Canvas scene={types} label={`Made by ${view.steps.join(", then ")}. ${changes.join("; ")}.`} />
      </div>
    </>
  );
}
