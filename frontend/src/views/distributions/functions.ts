import { bisectLeft, bisectRight, tickStep } from "d3-array";
import type { Extent } from "../charts/Chart";
import type { Real } from "../model";
import type { Curve } from "./model";

export const MODES = ["Density", "CDF", "Survival", "Quantile"] as const;
export type Mode = (typeof MODES)[number];

/** A tabulated function at `x`: exact where the server tabulated it, and otherwise read off between two such places. */
function lookUp(
  { x: places, discrete }: Curve,
  values: Real[] | null,
  x: number,
  between: "steps" | "nothing",
): number {
  if (!values) return NaN;
  const below = Math.max(0, bisectRight(places, x) - 1);
  const [x0 = x, x1] = [places[below], places[below + 1]];
  const [y0, y1] = [Number(values[below]), Number(values[below + 1])];
  if (x1 === undefined || x <= x0) return y0;
  if (discrete && (x1 - x0 <= 1 || (between === "nothing" && !Number.isInteger(x))))
    return between === "steps" ? y0 : 0;
  return Number.isFinite(y0 + y1) ? y0 + ((y1 - y0) * (x - x0)) / (x1 - x0) : Math.min(y0, y1);
}

export const densityAt = (curve: Curve, x: number) => lookUp(curve, curve.density, x, "nothing");
export const cdfAt = (curve: Curve, x: number) => lookUp(curve, curve.cdf, x, "steps");
export const survivalAt = (curve: Curve, x: number) => lookUp(curve, curve.survival, x, "steps");

export function quantileAt({ x, cdf, discrete }: Curve, p: number): number {
  if (!cdf) return NaN;
  const levels = cdf.map(Number);
  const above = Math.min(bisectLeft(levels, p), x.length - 1);
  const [x0, x1 = NaN, p0 = 0, p1 = 1] = [x[above - 1], x[above], levels[above - 1], levels[above]];
  return discrete || x0 === undefined || p1 <= p0 ? x1 : Math.min(x1, x0 + ((x1 - x0) * (p - p0)) / (p1 - p0));
}

/** P(a ≤ X ≤ b). In the upper tail it comes from the survival function, which keeps its digits there. */
export function chance(curve: Curve, [a, b]: Extent): number {
  const upper = curve.survival && cdfAt(curve, a) > 0.5;
  const open = upper ? survivalAt(curve, a) - survivalAt(curve, b) : cdfAt(curve, b) - cdfAt(curve, a);
  return a > b ? 0 : Math.max(0, Math.min(1, open + (curve.discrete ? densityAt(curve, a) : 0)));
}

/** The nearest round number, among about `count` over the domain. */
export function snapped(value: number, [low, high]: Extent, whole: boolean, count = 250): number {
  const step = Math.max(tickStep(low, high, count), whole ? 1 : 0);
  return Number((Math.round(value / step) * step).toPrecision(12));
}

export const rangeOf = (curves: Curve[]): Extent => [
  Math.min(...curves.map(({ range }) => range[0])),
  Math.max(...curves.map(({ range }) => range[1])),
];

/** A curve with a pole leaves the top anyway, so it may not flatten the others. */
export function heightOf(curves: Curve[]): Extent {
  const tallest = (some: Curve[]) => Math.max(0, ...some.map(({ peak }) => Number(peak) || 0));
  const bounded = tallest(curves.filter(({ poles }) => poles.length === 0));
  return [0, 1.12 * Math.min(tallest(curves), 1.5 * bounded || Infinity) || 1];
}

/**
 * The axis to show after `before`. It stays where it is while the curve still fills a fair part of it, and grows
 * without moving its other end, so that a moving parameter is seen to move the curve and not the axis.
 */
export function steadied(before: Extent | undefined, wanted: Extent): Extent {
  if (!before) return wanted;
  const both: Extent = [Math.min(before[0], wanted[0]), Math.max(before[1], wanted[1])];
  return wanted[1] - wanted[0] > (both[1] - both[0]) / 4 ? both : wanted;
}
