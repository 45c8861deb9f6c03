import { floatCode } from "../notebook/state/params";
import type { Real } from "../views/model";

export interface Parameter {
  name: string;
  symbol: string;
  meaning: string;
  range: { low: Real; high: Real; whole: boolean; text: string };
  /** Its `value` is NaN unless it is one number. */
  example: { code: string; value: Real; from: Real; to: Real };
}

export interface Family {
  name: string;
  purpose: string;
  formula: string;
  support: { text: string; tex: string; discrete: boolean };
  parameters: Parameter[];
}

/** One number in a family's example call. Each gets a slider, whether it is a parameter or lies inside one. */
export interface Knob {
  label: string;
  parameter: Parameter;
  value: number;
  from: number;
  to: number;
  whole: boolean;
  /** Knobs with the same `total` are probabilities that must add up to 1. */
  total?: string;
  /** Above a matrix's diagonal there is no slider: the entry stays 0, or is the same as the knob of this label. */
  follows?: string;
}

/** A member of a family: a number for each of its knobs. */
export interface Member {
  family: Family;
  numbers: number[];
}

/** A keyword, or a number with a point. Whole numbers in an example are shapes and ranks, which stay as they are. */
const PIECE = /(\w+)=|(?<![\w.])(-?\d+\.\d*)/g;

const isScalar = ({ example }: Parameter) => typeof example.value === "number";

function knobsIn(parameter: Parameter): Knob[] {
  const { name, example, range } = parameter;
  if (isScalar(parameter)) {
    const [value, from, to] = [example.value, example.from, example.to].map(Number) as [number, number, number];
    return [{ label: name, parameter, value, from, to, whole: range.whole }];
  }
  const found: { keyword: string; value: number }[] = [];
  let keyword = name;
  for (const [, next, number] of example.code.matchAll(PIECE)) {
    if (next) keyword = next;
    else found.push({ keyword, value: Number(number) });
  }
  if (example.code.startsWith("[["))
    return matrixKnobs(
      parameter,
      found.map(({ value }) => value),
    );
  return found.map((piece) => {
    const siblings = found.filter((other) => other.keyword === piece.keyword);
    const label = siblings.length > 1 ? `${piece.keyword}[${siblings.indexOf(piece)}]` : piece.keyword;
    const knob = { label, parameter, value: piece.value, whole: false };
    if (piece.keyword === "probs") return { ...knob, from: 0, to: 1, total: siblings.length > 1 ? name : undefined };
    const reach = Math.max(3, ...siblings.map(({ value }) => Math.ceil(2.5 * Math.abs(value))));
    const positive = range.low === 0 || /^(scale|scale_diag|concentration\d?|rate)$/.test(piece.keyword);
    return { ...knob, from: positive ? 0.1 : -reach, to: reach };
  });
}

/** A square matrix is either symmetric or lower triangular, and has a positive diagonal. */
function matrixKnobs(parameter: Parameter, values: number[]): Knob[] {
  const side = Math.sqrt(values.length);
  const label = (row: number, column: number) => `${parameter.name}[${row}, ${column}]`;
  return values.map((value, k) => {
    const [row, column] = [Math.floor(k / side), k % side];
    const span = row === column ? { from: 0.1, to: 3 } : { from: -0.95, to: 0.95 };
    const follows = column <= row ? undefined : value === 0 ? "" : label(column, row);
    return { label: label(row, column), parameter, value, whole: false, follows, ...span };
  });
}

export const knobsOf = (family: Family) => family.parameters.flatMap(knobsIn);

export const exampleOf = (family: Family): Member => ({ family, numbers: knobsOf(family).map(({ value }) => value) });

/** The constructor's call. Only numbers come from the reader, so a shared address can run no code of its own. */
export function callOf({ family, numbers }: Member): string {
  const rest = [...numbers];
  const next = () => floatCode(rest.shift() ?? 0);
  const given = family.parameters.map((parameter) => {
    const code = isScalar(parameter)
      ? next()
      : parameter.example.code.replace(PIECE, (piece, keyword) => (keyword ? piece : next()));
    return `${parameter.name}=${code}`;
  });
  const line = `tfd.${family.name}(${given.join(", ")})`;
  return line.length <= 88 ? line : `tfd.${family.name}(\n${given.map((argument) => `    ${argument},\n`).join("")})`;
}

/** With one number changed. Where it is one of some probabilities, the others keep their proportions in what is left. */
export function turned(member: Member, index: number, value: number): Member {
  const knobs = knobsOf(member.family);
  const moves = (k: number) => k === index || knobs[k]?.follows === knobs[index]?.label;
  const numbers = member.numbers.map((number, k) => (moves(k) ? value : number));
  const total = knobs[index]?.total;
  const others = knobs.flatMap((knob, k) =>
    total && knob.total === total && k !== index && value >= 0 && value <= 1 ? [k] : [],
  );
  const before = others.reduce((sum, k) => sum + (numbers[k] ?? 0), 0);
  let left = 1 - value;
  for (const k of others) {
    const share = before > 0 ? (member.numbers[k] ?? 0) / before : 1 / others.length;
    const part = k === others.at(-1) ? left : Math.min(left, Math.round((1 - value) * share * 1000) / 1000);
    numbers[k] = Math.max(0, Number(part.toFixed(9)));
    left -= part;
  }
  return { ...member, numbers };
}

/** The parameters that quantiles can decide: a location and a scale if there are such, and otherwise the first two. */
export function solvable({ parameters, name }: Family): string[] {
  if (!parameters.every(isScalar) || name === "Deterministic") return [];
  const names = parameters.filter(({ range }) => !range.whole).map((parameter) => parameter.name);
  return names.includes("loc") && names.includes("scale") ? ["loc", "scale"] : names.slice(0, 2);
}

export const LETTERS = "abcdef";

/** What the cell of these members ends in. */
export const expressionFor = ({ length }: Member[]) =>
  length > 1 ? `[${[...LETTERS.slice(0, length)].join(", ")}]` : "a";

/** A cell that makes the members and ends in their picture. */
export function cellFor(members: Member[]): string {
  const lines = members.map((member, k) => `${LETTERS[k]} = ${callOf(member)}`);
  return [...lines, expressionFor(members)].join("\n");
}
