import { useMemo } from "preact/hooks";
import { ask } from "../api/request";
import { BatchesPicture } from "./batches/BatchesPicture";
import { DistributionPicture } from "./distributions/DistributionPicture";
import type { GroupModel, PictureProps, ViewModel, WindowSource } from "./model";
import { PlotPicture } from "./plots/PlotPicture";
import { StructuredPicture } from "./structured/StructuredPicture";
import { MismatchPicture } from "./tensors/MismatchPicture";
import { TensorPicture } from "./tensors/TensorPicture";
import { primary, whole } from "./text";
import "./views.css";

export type { ViewModel };

interface Props {
  /** A cell's view has the `code` of its last expression, if that is short. */
  view: ViewModel & { code?: string };
  name?: string;
  /** With a cell, where further windows onto a large value come from. */
  notebook?: string;
  cell?: string;
}

/** The picture of a cell's value. */
export function View({ view, name = "x", notebook, cell }: Props) {
  const source = useMemo<WindowSource | undefined>(
    () =>
      notebook && cell ? (window) => ask("POST", `/notebooks/${notebook}/cells/${cell}/window`, window) : undefined,
    [notebook, cell],
  );
  return <Picture view={view} name={view.code ? primary(view.code) : name} source={source} />;
}

export function Picture({ view, ...rest }: PictureProps<ViewModel>) {
  switch (view.kind) {
    case "tensor":
      return <TensorPicture view={view} {...rest} />;
    case "mismatch":
      return <MismatchPicture view={view} />;
    case "structured":
      return <StructuredPicture view={view} {...rest} />;
    case "batches":
      return <BatchesPicture view={view} {...rest} />;
    case "distribution":
      return <DistributionPicture view={view} {...rest} />;
    case "plot":
      return <PlotPicture view={view} />;
    case "group":
      return <Group view={view} {...rest} />;
    case "text":
      return <pre class="text-view">{view.text}</pre>;
  }
}

function Group({ view, name, source }: PictureProps<GroupModel>) {
  return (
    <div class="view-group">
      {view.parts.map(({ key, position, view: part }, index) => (
        <div key={`${index} ${key}`} class={key ? "view-part keyed" : "view-part"}>
          {key && <code class="view-key">{key}</code>}
          <Picture
            view={part}
            name={key ? `${name}[${key}]` : name}
            source={
              source && position !== null
                ? (window) => source({ ...window, path: [position, ...(window.path ?? [])] })
                : source
            }
          />
        </div>
      ))}
      {view.omitted > 0 && <p class="view-remark">and {whole(view.omitted)} more</p>}
    </div>
  );
}
