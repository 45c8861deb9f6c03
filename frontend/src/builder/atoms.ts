import { floatCode } from "../notebook/state/params";
import { InputError, textOf } from "./literals";

export const DTYPES = ["auto", "int32", "int64", "float32", "float64", "bool", "string"] as const;
export type DType = (typeof DTYPES)[number];
export type Language = "python" | "json";

/** A leading zero marks a code, such as a postal one, and not a number. */
const INTEGER = /^[-+]?(0|[1-9]\d*)$/;
const REAL = /^[-+]?((0|[1-9]\d*)(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const SPECIAL = /^[-+]?(nan|inf|infinity)$/i;
const BOOLEAN = /^(true|false)$/i;

/** The narrowest dtype that holds them all. */
export function dtypeOf(atoms: string[]): DType {
  const filled = atoms.filter(Boolean);
  if (filled.length === 0) return atoms.length > 0 ? "string" : "float32";
  if (filled.every((atom) => INTEGER.test(atom))) {
    return filled.every((atom) => Math.abs(Number(atom)) < 2 ** 31) ? "int32" : "int64";
  }
  if (filled.every((atom) => REAL.test(atom) || SPECIAL.test(atom))) {
    const survives = (number: number) => Object.is(Number(Math.fround(number).toPrecision(7)), number);
    return filled.map(Number).every(survives) ? "float32" : "float64";
  }
  return filled.every((atom) => BOOLEAN.test(atom)) ? "bool" : "string";
}

/** What a new cell holds. */
export const blank = (dtype: DType) => ({ string: "", bool: "False" })[dtype as string] ?? "0";

/** An atom as code. `place` names it, should it not suit the dtype. */
export function atomCode(atom: string, dtype: DType, language: Language, place: string): string {
  const python = language === "python";
  if (dtype === "string") return JSON.stringify(textOf(atom));
  if (dtype === "bool" && BOOLEAN.test(atom)) {
    return /^t/i.test(atom) ? (python ? "True" : "true") : python ? "False" : "false";
  }
  if (dtype.startsWith("int") && INTEGER.test(atom)) return atom.replace("+", "");
  if (dtype.startsWith("float") && (REAL.test(atom) || SPECIAL.test(atom))) {
    const number = /inf/i.test(atom) ? (atom.startsWith("-") ? -Infinity : Infinity) : Number(atom);
    if (Number.isFinite(number)) return floatCode(number);
    return python ? `float("${String(number).toLowerCase().replace("infinity", "inf")}")` : `"${number}"`;
  }
  throw new InputError(
    atom === ""
      ? `${place} is empty; give it a value`
      : `${place} is ${atom}, which is not ${dtype}; change it or the dtype`,
  );
}
