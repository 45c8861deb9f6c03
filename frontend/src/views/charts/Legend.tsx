import { range } from "d3-array";
import { useMemo } from "preact/hooks";
import { Drawing, Marks } from "../scene/Canvas";
import { beside, flowed, Scene, words } from "../scene/scene";
import { CHARACTER, clipped } from "../text";
import type { Scale } from "./Chart";

const PADDING = 6;

export interface Entry {
  text: string;
  colour: string;
  /** A dash pattern for a line; "" is solid. With neither it nor a marker, the swatch is a block. */
  dash?: string;
  /** An outline around (0, 0). */
  marker?: string;
}

function item({ text, colour, dash, marker }: Entry, width: number): Scene {
  const swatch = new Scene();
  const place = { x: 0, y: 0, w: 20, h: 0, colour };
  if (dash !== undefined) swatch.add({ ...place, look: "stroke", path: "M0 0H20", dash });
  if (marker) swatch.add({ ...place, x: 10, w: 10, look: "symbol", path: marker });
  if (dash === undefined && !marker) swatch.add({ ...place, h: 11, look: "value", shade: 0.5 });
  return beside([swatch, words(clipped(text, Math.floor((width - 30) / (CHARACTER * 0.85))), "small")], 6);
}

/** What each colour stands for. It is a drawing, so that it is saved with the picture. */
export function Legend({ entries, width }: { entries: Entry[]; width: number }) {
  const scene = useMemo(
    () =>
      flowed(
        entries.map((entry) => item(entry, width)),
        width,
        18,
        0,
      ),
    [entries, width],
  );
  return entries.length > 0 ? <Drawing scene={scene} /> : null;
}

/** A legend within a chart's axes, at a place such as "upper left". */
export function InsetLegend({ entries, place, x, y }: { entries: Entry[]; place: string; x: Scale; y: Scale }) {
  const [left = 0, right = 0] = x.range();
  const [bottom = 0, top = 0] = y.range();
  const items = entries.map((entry) => item(entry, (right - left) / 2));
  const fitting = Math.max(1, Math.floor((bottom - top - 4 * PADDING) / (items[0]?.height || 1)));
  const rows = Math.ceil(items.length / Math.ceil(items.length / fitting));
  const columns = range(0, items.length, rows).map((first) => flowed(items.slice(first, first + rows), 0, 0, 0));
  const scene = flowed(columns, Number.POSITIVE_INFINITY, 2 * PADDING);
  const share = (first: string, last: string) => (place.includes(first) ? 0 : place.includes(last) ? 1 : 0.5);
  const across = left + 2 * PADDING + share("left", "right") * (right - left - scene.width - 4 * PADDING);
  const down = top + 2 * PADDING + share("upper", "lower") * (bottom - top - scene.height - 4 * PADDING);
  return (
    <g class="inset-legend" transform={`translate(${across} ${down})`}>
      <rect x={-PADDING} y={-PADDING} width={scene.width + 2 * PADDING} height={scene.height + 2 * PADDING} rx={4} />
      <Marks scene={scene} />
    </g>
  );
}
