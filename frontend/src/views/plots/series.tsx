import { extent } from "d3-array";
import { area, curveLinear, curveStep, curveStepAfter, curveStepBefore, line } from "d3-shape";
import { type AxisSpec, type Scale, seriesColour } from "../charts/Chart";
import { markerPath } from "./markers";
import { COLUMNS, type Column, type PlotAxis, type Series } from "./model";

export type Point = Record<Column, number>;

export interface Plotted extends Series {
  colour: string;
  points: Point[];
}

const DASHES: Record<string, string> = { "--": "7 4", ":": "1.5 3.5", "-.": "8 3 1.5 3" };
const STEPS = { pre: curveStepBefore, post: curveStepAfter, mid: curveStep };
/** Matplotlib's sizes are in points. */
const PIXELS = 4 / 3;

export const dashOf = ({ style }: Series) => DASHES[style.dash] ?? "";

/** The colour of a point whose `c` is this share of the way from the least to the greatest. */
export const pointShade = (share: number) =>
  `color-mix(in srgb, var(--series-1) ${Math.round(share * 100)}%, var(--series-0))`;

function paint(colour: string): string {
  if (/^C\d$/.test(colour)) return seriesColour(Number(colour[1]));
  return CSS.supports("color", colour) ? colour : "";
}

/** Gives each series its points and its colour. Those with none named take the next, so no two look alike. */
export function plotted(all: Series[]): Plotted[] {
  let next = 0;
  return all.map((series) => {
    const points = series.columns.x.map(
      (_, i) => Object.fromEntries(COLUMNS.map((name) => [name, Number(series.columns[name]?.[i])])) as Point,
    );
    return { ...series, points, colour: paint(series.style.colour) || seriesColour(next++) };
  });
}

/** An axis over all the data, with a margin except where bars stand on it. */
export function axisOf(axis: PlotAxis, all: Plotted[], name: "x" | "y"): AxisSpec {
  const [forth, back] = axis.log ? [Math.log, Math.exp] : [Number, Number];
  const values = all.flatMap(({ points }) =>
    points.flatMap((point) => (["", "2", "Low", "High"] as const).map((part) => forth(point[`${name}${part}`]))),
  );
  const [low = 0, high = 1] = extent([...values, ...(axis.span ?? []).map(forth)].filter(Number.isFinite));
  const margin = high > low ? high * 0.04 - low * 0.04 : Math.abs(low) * 0.05 || 0.5;
  const grounded = !axis.log && low === 0 && all.some(({ form }) => form === (name === "y" ? "BARS" : "LYING_BARS"));
  const end = (given: number, otherwise: number) => (Number.isFinite(forth(given)) ? given : back(otherwise));
  const from = end(Number(axis.limits[0]), grounded ? 0 : low - margin);
  const to = end(Number(axis.limits[1]), high + margin);
  return { ...axis, domain: [from, to === from ? back(forth(from) + 1) : to] };
}

export function SeriesMarks({ series, x, y }: { series: Plotted; x: Scale; y: Scale }) {
  const { form, style, points, colour } = series;
  const [left = 0, right = 0] = x.range();
  const [bottom = 0, top = 0] = y.range();
  const isPlaced = (point: Point) => Number.isFinite(x(point.x) + y(point.y));
  // On a log axis, 0 is below the floor.
  const floor = (value: number) => (Number.isFinite(y(value)) ? y(value) : bottom);
  const wall = (value: number) => (value <= 0 && !Number.isFinite(x(value)) ? left : x(value));
  const curve = STEPS[style.steps as keyof typeof STEPS] ?? curveLinear;
  const stroke = (d: string | null) => (
    <path class="line" d={d ?? ""} style={{ strokeWidth: style.width * PIXELS, strokeDasharray: dashOf(series) }} />
  );
  const edge = { stroke: paint(style.edge) };
  const [faintest = 0, strongest = 0] = extent(points, (point) => point.shade);

  function marker(point: Point) {
    const r = ((point.size >= 0 ? Math.sqrt(point.size) : style.markerSize) * PIXELS) / 2;
    const share = strongest > faintest ? (point.shade - faintest) / (strongest - faintest) : 0;
    const fill = point.shade >= faintest && pointShade(share);
    return (
      <path
        class="fill"
        d={markerPath(style.marker, x(point.x), y(point.y), r)}
        style={fill ? { ...edge, fill } : series.columns.cap ? {} : edge}
        fill-opacity={style.alpha * 0.85}
      />
    );
  }

  function bar(point: Point) {
    const [from, to] = [wall(point.x), wall(point.x2)].sort((a, b) => a - b) as [number, number];
    const seam = form === "BARS" && to - from > 4 ? 0.5 : 0;
    return Number.isFinite(from + to)
      ? `M${from + seam} ${floor(point.y2)}V${y(point.y)}H${to - seam}V${floor(point.y2)}Z`
      : "";
  }

  function errors(point: Point) {
    const [px, py, cap] = [x(point.x), y(point.y), point.cap * PIXELS];
    const [low, high] = [floor(point.yLow), y(point.yHigh)];
    const [from, to] = [wall(point.xLow), x(point.xHigh)];
    const upright = `M${px} ${low}V${high}M${px - cap} ${low}h${2 * cap}M${px - cap} ${high}h${2 * cap}`;
    const lying = `M${from} ${py}H${to}M${from} ${py - cap}v${2 * cap}M${to} ${py - cap}v${2 * cap}`;
    return (Number.isFinite(high) ? upright : "") + (Number.isFinite(from + to) ? lying : "");
  }

  const [first] = points;
  return (
    <g style={{ color: colour }} stroke-opacity={style.alpha} data-series={form.toLowerCase()}>
      {series.columns.cap && (
        <path class="line thin" data-errors style={edge} d={points.filter(isPlaced).map(errors).join("")} />
      )}
      {form === "LINE" &&
        style.dash &&
        stroke(
          line<Point>(
            (p) => x(p.x),
            (p) => y(p.y),
          )
            .defined(isPlaced)
            .curve(curve)(points),
        )}
      {(form === "POINTS" || (form === "LINE" && style.marker)) && points.filter(isPlaced).map(marker)}
      {form.endsWith("BARS") && (
        <path
          class="fill"
          style={edge}
          fill-opacity={Math.min(style.alpha, 0.72)}
          d={points.filter(isPlaced).map(bar).join("")}
        />
      )}
      {form === "AREA" && (
        <path
          class="fill"
          fill-opacity={Math.min(style.alpha, 0.6)}
          d={
            area<Point>(
              (p) => x(p.x),
              (p) => floor(p.y2),
              (p) => y(p.y),
            )
              .defined((p) => isPlaced(p) && !Number.isNaN(p.y2))
              .curve(curve)(points) ?? ""
          }
        />
      )}
      {form === "VERTICAL" && first && Number.isFinite(x(first.x)) && stroke(`M${x(first.x)} ${top}V${bottom}`)}
      {form === "HORIZONTAL" && first && Number.isFinite(y(first.y)) && stroke(`M${left} ${y(first.y)}H${right}`)}
    </g>
  );
}
