import type { Param } from "../../api/runs";

/** Where a parameter's value stands in a cell. */
interface Slot {
  from: number;
  to: number;
  code: string;
}

/**
 * Finds a parameter of the code that `ran` in the cell's present `source`, by the text on either side of its value.
 * A moving control is always ahead of the run, so the server's offsets alone would not do.
 */
export function locate(param: Param, ran: string, source: string): Slot | undefined {
  const original = ran.split("\n")[param.line - 1] ?? "";
  const [before, after] = [original.slice(0, param.from), original.slice(param.to)];
  const fits = (line = "") =>
    line.length > before.length + after.length && line.startsWith(before) && line.endsWith(after);
  const lines = source.split("\n");
  const index = fits(lines[param.line - 1]) ? param.line - 1 : lines.findIndex((line) => fits(line));
  if (index < 0) return undefined;
  const start = lines.slice(0, index).reduce((offset, line) => offset + line.length + 1, 0);
  const [from, to] = [start + before.length, start + (lines[index]?.length ?? 0) - after.length];
  return { from, to, code: source.slice(from, to) };
}

/** A number as Python. A float stays one at whole values, or its tensors would change dtype in mid-drag. */
export function numberCode(value: number, param: Param): string {
  const float =
    param.control !== "integer" &&
    (/[.e]/i.test(param.code) || [param.min, param.step].some((bound) => !Number.isInteger(bound ?? 0)));
  return float ? floatCode(value) : String(value);
}

/** A finite number as a Python float. */
export function floatCode(value: number): string {
  return /[.e]/.test(String(value)) ? String(value) : `${value}.0`;
}

/** A JSON string is a Python string too. */
export function stringCode(text: string): string {
  return JSON.stringify(text);
}
