import type { Real } from "../model";

export interface PlotAxis {
  label: string;
  limits: [Real, Real];
  log: boolean;
  categories: string[];
  /** The least and greatest value of all the figures that share it. */
  span?: number[];
}

export interface Series {
  form: "LINE" | "POINTS" | "BARS" | "AREA" | "VERTICAL" | "HORIZONTAL";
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
  columns: { x: Real[]; y: Real[]; x2?: Real[]; y2?: Real[]; size?: Real[]; shade?: Real[] };
}

export interface PlotModel {
  kind: "plot";
  layout: { title: string; legend: string; grid: boolean; axesShown: boolean; equalScales: boolean; aspect: number };
  x: PlotAxis;
  y: PlotAxis;
  series: Series[];
}
