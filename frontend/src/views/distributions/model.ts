import type { Real } from "../model";

export interface Curve {
  label: string;
  discrete: boolean;
  range: [number, number];
  x: number[];
  density: Real[] | null;
  cdf: Real[] | null;
  survival: Real[] | null;
  peak: Real;
  poles: number[];
  bars: { observed: boolean; count: number; start: number; step: number; heights: number[] };
  components: { weight: number; density: Real[] }[];
}

export interface Plane {
  label: string;
  total: number | null;
  box: [number, number, number, number];
  logDensity: Real[];
  masses: number[];
  levels: number[];
  observed: boolean;
  dots: Real[];
  lattice: { counts: [number, number, number]; probability: number }[];
  components: { weight: number; x: number; y: number }[];
}

export type Dims = (number | null)[];

export interface DistributionModel {
  kind: "distribution";
  title: string;
  facts: string[];
  axes: { batch: Dims; event: Dims } | null;
  total: number;
  take: number;
  marginals: boolean;
  curves: Curve[];
  planes: Plane[];
}
