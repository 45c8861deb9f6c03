/** What the engine's `notebook.view` package sends. Its records say more of each field. */

import type { DistributionModel } from "./distributions/model";
import type { PlotModel } from "./plots/model";

/** JSON has no infinities or NaN, so they come as words that `Number` reads. */
export type Real = number | "NaN" | "Infinity" | "-Infinity";

export interface Row {
  start: number;
  length: number;
  from: number;
  rows?: Row[];
  /** Null where a sparse tensor stores nothing. */
  values?: (string | null)[];
}

export interface Excerpt {
  dtype: string;
  shape: (number | null)[];
  bounds: number[];
  counts: number[];
  raggedRank: number;
  offsets: number[];
  take: number[];
  root: Row;
}

interface Histogram {
  start: number;
  step: number;
  whole: boolean;
  counts: number[];
}

export interface Summary {
  finite: number;
  nan: number;
  infinite: number;
  min: number;
  max: number;
  mean: Real;
  std: Real;
  histogram: Histogram;
}

export interface Source {
  code: string;
  tensor: Excerpt;
  links: Record<number, { count: number; runs: number[] }>;
}

export interface Origin {
  code: string;
  operands: Source[];
}

export interface TensorModel {
  kind: "tensor";
  label: string;
  tensor: Excerpt;
  summary: Summary | null;
  lengths: Summary[];
  origin: Origin | null;
}

export interface MismatchModel {
  kind: "mismatch";
  axis: number;
  operands: { code: string; tensor: Excerpt; row: number[] | null; length: number }[];
}

export interface GroupModel {
  kind: "group";
  parts: { key: string; position: number | null; view: ViewModel }[];
  omitted: number;
}

export interface Field {
  name: string;
  key: string;
  spec: string;
  rows: Excerpt;
  fields: Field[] | null;
  omitted: number;
}

export interface StructuredModel {
  kind: "structured";
  root: Field;
}

export interface ComponentSpec {
  kind: string;
  dtype: string;
  shape: string;
}

export interface Batch {
  tensors: Record<string, Excerpt>;
  elements: Record<string, Excerpt>[];
  padding: Record<string, number>;
}

export interface BatchesModel {
  kind: "batches";
  steps: string[];
  cardinality: number;
  batching: { step: string; size: number; dropped: number } | null;
  components: { path: string; before: ComponentSpec | null; after: ComponentSpec }[];
  omitted: number;
  offset: number;
  take: number;
  items: Batch[];
  more: boolean;
  trouble: string | null;
}

export type ViewModel =
  | TensorModel
  | MismatchModel
  | StructuredModel
  | BatchesModel
  | DistributionModel
  | PlotModel
  | GroupModel
  | { kind: "text"; text: string };

export interface Window {
  path?: number[];
  offsets?: number[];
  points?: number[];
}

export type WindowSource = (window: Window) => Promise<ViewModel>;

export interface PictureProps<Model> {
  view: Model;
  /** What index expressions call the value. */
  name: string;
  /** Without it, a large value shows only its first window. */
  source?: WindowSource | undefined;
}
