import { above, beside, chip, flowed, type Look, type Scene, words } from "../scene/scene";
import type { Dims, DistributionModel } from "./model";

const list = (dims: (number | string | null)[]) => `[${dims.map((size) => size ?? "None").join(", ")}]`;

function group(name: string, dims: (number | string | null)[], look: Look, note: string, code?: string): Scene {
  const spot = { tags: [name], links: [name], note, code };
  const sizes =
    dims.length > 0 ? dims.map((size) => chip(String(size ?? "None"), look, spot)) : [chip("·", "padding", spot)];
  return above([beside(sizes, 2), words(name, "small")], 0);
}

/** Which axes of a sample, and of its log probability, are draws, which are distributions and which make one value. */
export function shapeDiagram({ batch, event }: NonNullable<DistributionModel["axes"]>, name: string, width: number) {
  const parts = (events: Dims | undefined) => [
    group("sample", ["n"], "sample", "The sample axes count independent draws."),
    group("batch", batch, "batch", `= ${list(batch)} · separate distributions, side by side`, `${name}.batch_shape`),
    ...(events
      ? [group("event", events, "value", `= ${list(events)} · the axes of one draw`, `${name}.event_shape`)]
      : []),
  ];
  const line = (call: string, events?: Dims) =>
    beside([above([words(call, "name"), words("")], 0), ...parts(events)], 12);
  return {
    scene: flowed([line("sample(n)", event), line("its log_prob")], width, 44, 2),
    label: `A sample of n has the shape ${list(["n", ...batch, ...event])}: the batch shape is ${list(batch)} and the event shape is ${list(event)}.`,
  };
}
