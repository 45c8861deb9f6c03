import type { ViewModel } from "../views";
import type { Cell } from "./notebooks";
import { RequestError, send } from "./request";

/** Lines and columns count from 1, columns in code points; the end is exclusive. */
export interface Failure {
  error: string;
  detail: string;
  cell?: string | null;
  line?: number | null;
  column?: number | null;
  end_line?: number | null;
  end_column?: number | null;
  waits_for?: string | null;
}

/** A `#@param` line. `from` and `to` are the offsets of `code` within it. */
export interface Param {
  name: string;
  control: "slider" | "number" | "integer" | "boolean" | "string" | "raw" | "dropdown";
  code: string;
  value: unknown;
  line: number;
  from: number;
  to: number;
  min?: number;
  max?: number;
  step?: number;
  options?: { label: string; code: string }[];
  allow_input?: boolean;
  raw?: boolean;
}

export interface Output {
  id: string;
  status: "ok" | "error";
  view?: ViewModel | null;
  stdout: string;
  notices: string[];
  error?: Failure | null;
  params: Param[];
  millis: number;
  stamp: string;
}

export interface Progress {
  id: string | null;
  millis: number;
  stdout?: string;
}

export type RunEvent =
  | ({ event: "output" } & Output)
  | ({ event: "progress" } & Progress)
  | { event: "end"; status: "done" | "stopped" | "superseded" | "failed"; detail?: string };

export interface RunRequest {
  client: string;
  cells: readonly Cell[];
  seed: number;
  known?: Record<string, string>;
  retry?: string[];
}

/** Runs the given cells without saving them. Events that arrive together are given together, to be drawn once. */
export async function* stream(notebook: string, request: RunRequest): AsyncGenerator<RunEvent[]> {
  const { body } = await send("POST", `/notebooks/${notebook}/stream`, request);
  if (!body) return;
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  const read = () => reader.read().catch(() => Promise.reject(RequestError.unanswered()));
  let rest = "";
  for (let chunk = await read(); !chunk.done; chunk = await read()) {
    const lines = chunk.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    yield lines.filter(Boolean).map((line) => JSON.parse(line));
  }
}

export const runs = {
  stream,
  stop: (notebook: string) => send("POST", `/notebooks/${notebook}/stop`),
};

export type RunRoutes = typeof runs;
