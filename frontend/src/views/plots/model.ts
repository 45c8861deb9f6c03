import type { Tick } from "../charts/Chart";
import type { Real } from "../model";

export interface PlotAxis {
  label: string;
  limits: [Real, Real];
  log: boolean;
  categories: string[];
  /** The least and greatest value of all the figures that share it. */
  span?: number[];
  ticks?: Tick[] | null;
  slanted?: boolean;
}

export interface Series {
  form: "LINE" | "POINTS" | "BARS" | "LYING_BARS" | "AREA" | "VERTICAL" | "HORIZONTAL";
  style: {
    label: string;
    colour: string;
    dash: string;
    steps: string;
    width: number;
    marker: string;
    markerSize: number;
    edge: string;
    alpha: number;
  };
  count: number;
  columns: { x: Real[]; y: Real[] } & { [name in Column]?: Real[] };
}

export const COLUMNS = ["x", "y", "x2", "y2", "size", "shade", "xLow", "xHigh", "yLow", "yHigh", "cap"] as const;
export type Column = (typeof COLUMNS)[number];

/** An image, whose pixels are the means of blocks where `shape` is less than `size`. */
export interface Raster {
  size: [rows: number, columns: number];
  shape: [rows: number, columns: number, channels: number];
  values: Real[];
  /** The outer edges of the first and last columns, then of the first and last rows. */
  extent: [number, number, number, number];
  colours: string;
  range: [number, number];
  alpha: number;
}

export interface PlotModel {
  kind: "plot";
  layout: {
    title: string;
    legend: string;
    grid: boolean;
    axesShown: boolean;
    equalScales: boolean;
    aspect: number;
    colourBar?: string | null;
  };
  x: PlotAxis;
  y: PlotAxis;
  series: Series[];
  image?: Raster | null;
}
