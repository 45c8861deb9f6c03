import { area, curveLinear, curveStepAfter, curveStepBefore, line } from "d3-shape";
import { Chart, type Extent, type Pointer, type Scale, seriesColour } from "../charts/Chart";
import type { Real } from "../model";
import { figure, percent } from "../text";
import { cdfAt, chance, densityAt, type Mode, quantileAt, snapped, survivalAt } from "./functions";
import type { Curve } from "./model";

/** Curves differ in their dashes as well as their colours. */
export const dashOf = (index: number) => ["", "", "8 3", "2 3", "10 3 2 3", "5 5", "12 4", "1 5"][index % 8] ?? "";

export const valueAt = (curve: Curve, mode: Mode, at: number) =>
  ({ Density: densityAt, CDF: cdfAt, Survival: survivalAt, Quantile: quantileAt })[mode](curve, at);

/** How near to an end of the interval, in pixels, a drag moves that end. */
const GRIP = 16;

interface Props {
  curves: Curve[];
  /** The number of the first curve, which decides its colour. */
  first: number;
  mode: Mode;
  width: number;
  height: number;
  domain: Extent;
  heights: Extent;
  title?: string;
  interval?: Extent | undefined;
  onInterval?: (interval: Extent) => void;
  /** A value, or for quantiles a probability. */
  cursor: number | undefined;
  onCursor: (at: number | undefined, byKeyboard: boolean) => void;
}

export function CurveChart(props: Props) {
  const { curves, first, mode, width, height, domain, heights, title, interval, onInterval, cursor, onCursor } = props;
  const whole = curves.every(({ discrete, x }) => discrete && x.every(Number.isInteger));
  const stemmed = curves.filter(({ discrete }) => discrete);
  const inverse = mode === "Quantile";
  const values = { domain, whole };
  const chances = { domain: [0, inverse ? 1 : 1.04] as const };
  const valueUnder = ({ x, y }: Pointer) => snapped(inverse ? y : x, domain, whole);

  function onGrab(start: Pointer) {
    const along = (pointer: Pointer) => (inverse ? pointer.py : pointer.px);
    const place = inverse ? start.scales.y : start.scales.x;
    const [toA, toB] = (interval ?? [NaN, NaN]).map((end) => Math.abs(place(end) - along(start))) as [number, number];
    const gripped = interval && Math.min(toA, toB) < GRIP;
    const anchor = gripped ? interval[toA < toB ? 1 : 0] : valueUnder(start);
    return (pointer: Pointer) => {
      const end = valueUnder(pointer);
      if (gripped || Math.abs(along(pointer) - along(start)) > 3)
        onInterval?.([Math.min(anchor, end), Math.max(anchor, end)]);
    };
  }

  function onStep(direction: number) {
    const [low, high] = inverse ? [0, 1] : domain;
    const step = Math.max((high - low) / 50, whole && !inverse ? 1 : 0);
    const next = cursor === undefined ? (low + high) / 2 : Math.max(low, Math.min(high, cursor + direction * step));
    onCursor(snapped(next, [low, high], whole && !inverse, 50), true);
  }

  return (
    <Chart
      width={width}
      height={height}
      title={title}
      x={inverse ? chances : values}
      y={inverse ? values : mode === "Density" ? { domain: heights } : chances}
      label={curves.map((curve) => describe(curve, mode)).join(" ")}
      onPoint={(pointer) =>
        onCursor(pointer && (inverse ? snapped(pointer.x, [0, 1], false, 200) : valueUnder(pointer)), false)
      }
      onGrab={onInterval && onGrab}
      onStep={onStep}
      overlay={(x, y) => <Overlay {...props} x={x} y={y} />}
    >
      {(x, y) => (
        <>
          {mode === "Density" &&
            curves.map((curve) => (curves.length === 1 || curve.bars.observed) && <Draws curve={curve} x={x} y={y} />)}
          {curves.map((curve, k) => (
            <g key={k} style={{ color: seriesColour(first + k) }} data-curve={curve.label}>
              {mode !== "Density" ? (
                <Cumulative curve={curve} mode={mode} dash={dashOf(k)} x={x} y={y} />
              ) : curve.discrete ? (
                <Masses
                  curve={curve}
                  slot={stemmed.indexOf(curve)}
                  slots={stemmed.length}
                  interval={interval}
                  x={x}
                  y={y}
                />
              ) : (
                <Density curve={curve} dash={dashOf(k)} faint={curves.length > 1} interval={interval} x={x} y={y} />
              )}
            </g>
          ))}
        </>
      )}
    </Chart>
  );
}

function describe(curve: Curve, mode: Mode): string {
  const [low, median, high] = [0.05, 0.5, 0.95].map((p) => figure(quantileAt(curve, p), 3));
  const name = mode === "Density" && curve.discrete ? "Mass" : mode;
  return curve.cdf
    ? `${name} ${curve.label}: the median is ${median}, and nine tenths of the probability lie from ${low} to ${high}.`
    : `A histogram of draws ${curve.label}, from ${figure(curve.range[0], 3)} to ${figure(curve.range[1], 3)}.`;
}

interface Drawn {
  curve: Curve;
  x: Scale;
  y: Scale;
}

type Pair = [number, number];

const pairs = (curve: Curve, values: Real[] | null): Pair[] =>
  (values ?? [])
    .map((value, i): Pair => [curve.x[i] ?? NaN, Number(value)])
    .filter(([, value]) => !Number.isNaN(value));

/** A pole goes far off the top, but not so far that a renderer gives up. */
const height = (y: Scale, value: number) => Math.max(-2000, y(Math.min(value, 1e300)));

const pixels = (points: Pair[], x: Scale, y: Scale) => points.map(([at, value]): Pair => [x(at), height(y, value)]);
const through = (points: Pair[], x: Scale, y: Scale) => line()(pixels(points, x, y)) ?? "";
const under = (points: Pair[], x: Scale, y: Scale) => area().y0(y(0))(pixels(points, x, y)) ?? "";

function Draws({ curve: { bars, density }, x, y }: Drawn) {
  const outline = bars.heights.map((value, bin) => {
    const [from, to] = [x(bars.start + bin * bars.step), x(bars.start + (bin + 1) * bars.step)];
    const seam = to - from > 4 ? 0.5 : 0;
    return `M${from + seam} ${y(0)}V${height(y, value)}H${to - seam}V${y(0)}Z`;
  });
  return <path class={bars.observed || !density ? "draws observed" : "draws"} d={outline.join("")} />;
}

function Density({
  curve,
  dash,
  faint,
  interval,
  x,
  y,
}: Drawn & { dash: string; faint: boolean; interval: Extent | undefined }) {
  const end = (at: number): Pair => [at, densityAt(curve, at)];
  const inside =
    interval && curve.density && interval[0] < interval[1]
      ? [
          end(interval[0]),
          ...pairs(curve, curve.density).filter(([at]) => at > interval[0] && at < interval[1]),
          end(interval[1]),
        ]
      : [];
  return (
    <>
      <path class="wash" opacity={faint ? 0.45 : 1} d={under(inside, x, y)} />
      {curve.components.map(({ density }, k) => (
        <path
          key={k}
          class="line thin part"
          data-component
          style={faint ? {} : { color: seriesColour(k + 1) }}
          stroke-dasharray="4 3"
          d={under(pairs(curve, density), x, y)}
        />
      ))}
      <path class="line" stroke-dasharray={dash || undefined} d={through(pairs(curve, curve.density), x, y)} />
    </>
  );
}

/** A stem for each value. Several distributions stand side by side around it. */
function Masses({
  curve,
  slot,
  slots,
  interval,
  x,
  y,
}: Drawn & { slot: number; slots: number; interval: Extent | undefined }) {
  const unit = x(curve.bars.step) - x(0);
  const shift = (slot - (slots - 1) / 2) * Math.min(unit / (slots + 1), 9);
  const r = Math.max(1.5, Math.min(4, unit / (slots + 1.5)));
  return (
    <>
      {pairs(curve, curve.density)
        .filter(([, mass]) => y(0) - y(mass) > 0.05)
        .map(([at, mass]) => (
          <g key={at} opacity={!interval || (at >= interval[0] && at <= interval[1]) ? 1 : 0.5}>
            <path class="line" style={{ strokeWidth: Math.min(2.25, r) }} d={`M${x(at) + shift} ${y(0)}V${y(mass)}`} />
            <circle class="fill" cx={x(at) + shift} cy={y(mass)} r={r} />
          </g>
        ))}
      {curve.components.map(({ density }, k) => (
        <path
          key={k}
          class="line thin"
          data-component
          style={{ color: seriesColour(k + 1) }}
          stroke-dasharray="4 3"
          d={through(pairs(curve, density), x, y)}
        />
      ))}
    </>
  );
}

/** The quantile function is the cdf with its axes exchanged. */
function Cumulative({ curve, mode, dash, x, y }: Drawn & { mode: Mode; dash: string }) {
  const inverse = mode === "Quantile";
  const points = pairs(curve, mode === "Survival" ? curve.survival : curve.cdf).filter(
    ([, p], i, all) => !inverse || ((p > 0 || (all[i + 1]?.[1] ?? 0) > 0) && (p < 1 || (all[i - 1]?.[1] ?? 1) < 1)),
  );
  const trace = line<Pair>(
    ([at, p]) => x(inverse ? p : at),
    ([at, p]) => y(inverse ? at : p),
  );
  const steps = inverse ? curveStepBefore : curveStepAfter;
  const { start, step, heights, observed } = curve.bars;
  // What lies below the histogram is unknown, so the data's own cdf is drawn only when that is next to nothing.
  const complete = heights.reduce((sum, value) => sum + value * step, 0) > 0.99;
  let below = 0;
  const empirical = [0, ...heights].map((value, bin): Pair => {
    below += value * step;
    return [start + bin * step - (curve.discrete ? 0.5 : 0), mode === "Survival" ? 1 - below : below];
  });
  return (
    <>
      {(observed || !curve.cdf) && complete && (
        <path
          class="line"
          style={{ color: "var(--role-sample)" }}
          d={trace.curve(curve.discrete ? steps : curveLinear)(empirical) ?? ""}
        />
      )}
      <path
        class="line"
        stroke-dasharray={dash || undefined}
        d={trace.curve(curve.discrete ? steps : curveLinear)(points) ?? ""}
      />
    </>
  );
}

function Overlay({ curves, mode, interval, cursor, x, y }: Props & { x: Scale; y: Scale }) {
  const [left = 0, right = 0] = x.range();
  const [bottom = 0, top = 0] = y.range();
  const inverse = mode === "Quantile";
  const isOn = (px: number, py: number) => px >= left - 1 && px <= right + 1 && py >= top - 1 && py <= bottom + 1;
  const only = curves.length === 1 ? curves[0] : undefined;
  const centre = interval && (Math.max(left, x(interval[0])) + Math.min(right, x(interval[1]))) / 2;
  return (
    <>
      {interval?.map((end, k) => {
        const [px, py] = inverse ? [left, y(end)] : [x(end), bottom];
        return (
          isOn(px, py) && (
            <g key={k} data-handle={k}>
              <path class="guide" d={inverse ? `M${left} ${py}H${right}` : `M${px} ${top}V${bottom}`} />
              <circle class="handle" cx={px} cy={py} r={5.5} />
            </g>
          )
        );
      })}
      {interval && centre && only && !inverse && isOn(centre, top) && (
        <text class="callout" x={centre} y={top + 4} text-anchor="middle">
          {percent(chance(only, interval))}
        </text>
      )}
      {mode === "Density" &&
        curves
          .flatMap(({ poles }) => poles)
          .map(
            (pole) =>
              isOn(x(pole), top) && (
                <text key={pole} class="callout" x={x(pole)} y={top - 1} text-anchor="middle">
                  ∞
                </text>
              ),
          )}
      {cursor !== undefined &&
        curves.map((curve, k) => {
          const [px, py] = [x(cursor), y(valueAt(curve, mode, cursor))];
          return isOn(px, py) && <circle key={k} class="probe" cx={px} cy={py} r={4.5} />;
        })}
    </>
  );
}
