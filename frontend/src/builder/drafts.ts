import { count } from "../ui/format";
import type { DType } from "./atoms";
import { InputError, isBracketed, type Literal, laidOut, parseLiteral, parseTable, textOf, written } from "./literals";
import { type Encoding, lengthsOf, nested, type Splits } from "./partitions";

export interface Dense {
  kind: "Dense";
  dtype: DType;
  values: string[];
  shape: number[];
}

export interface Ragged {
  kind: "Ragged";
  dtype: DType;
  values: string[];
  /** Outermost first. */
  levels: Splits[];
  /** The one edited last, which the code then uses. */
  encoding: Encoding;
}

export interface Structured {
  kind: "Structured";
  fields: string[];
  /** A cell holds an atom, or a list or record as it is written. */
  records: string[][];
}

export type Draft = Dense | Ragged | Structured;

export const EXAMPLES: { Dense: Dense; Ragged: Ragged; Structured: Structured } = {
  Dense: { kind: "Dense", dtype: "auto", values: "12 7 3 0 5 9 14 6 1 4 8 11".split(" "), shape: [3, 4] },
  Ragged: {
    kind: "Ragged",
    dtype: "auto",
    values: "7 2 8 1 6 3 9 5".split(" "),
    levels: [[0, 3, 3, 4, 8]],
    encoding: "row_splits",
  },
  Structured: {
    kind: "Structured",
    fields: ["river", "km", "towns"],
    records: [
      ["Wye", "250", "[Hay, Hereford, Ross]"],
      ["Esk", "45", "[Whitby]"],
      ["Dart", "75", "[]"],
    ],
  },
};

/** The atoms of nested lists, and the splits of each level below the first. */
function flattened(literal: Literal): { values: string[]; levels: Splits[]; nrows: number } {
  if (!Array.isArray(literal)) throw new InputError("this is a record; choose Structured to build with records");
  const levels: Splits[] = [];
  let items = literal;
  while (items.some((item) => typeof item !== "string")) {
    const odd = items.find((item) => !Array.isArray(item));
    if (odd instanceof Map) throw new InputError("there are records here; choose Structured to build with records");
    if (odd !== undefined)
      throw new InputError(`${odd} stands beside lists, but all values must be equally deep; write it as [${odd}]`);
    const splits = [0];
    for (const row of items as Literal[][]) splits.push((splits.at(-1) ?? 0) + row.length);
    levels.push(splits);
    items = (items as Literal[][]).flat();
  }
  return { values: items as string[], levels, nrows: literal.length };
}

function denseFrom(draft: Dense, literal: Literal): Dense {
  const { values, levels, nrows } = flattened(literal);
  const sizes = levels.map((splits) => {
    const lengths = lengthsOf(splits);
    const odd = lengths.findIndex((length) => length !== lengths[0]);
    if (odd < 0) return lengths[0] ?? 0;
    throw new InputError(
      `row ${odd} has ${count(lengths[odd] ?? 0, "value")} but row 0 has ${lengths[0]}; make them equal, or choose Ragged`,
    );
  });
  return { ...draft, values, shape: [nrows, ...sizes] };
}

function raggedFrom(draft: Ragged, literal: Literal): Ragged {
  const { values, levels } = flattened(literal);
  return { ...draft, values, levels: levels.length > 0 ? levels : [values.length > 0 ? [0, values.length] : [0]] };
}

function recordsFrom(text: string): Structured {
  if (!isBracketed(text)) {
    const [head = [], ...rows] = parseTable(text).filter((cells) => cells.length > 0);
    const long = rows.findIndex((cells) => cells.length > head.length);
    if (long >= 0)
      throw new InputError(
        `record ${long} has ${rows[long]?.length} cells, but the first line names ${head.length} fields`,
      );
    return {
      kind: "Structured",
      fields: head.map(textOf),
      records: rows.map((cells) => head.map((_, k) => cells[k] ?? "")),
    };
  }
  const literal = parseLiteral(text);
  const records = (Array.isArray(literal) ? literal : [literal]).map((record, row) => {
    if (record instanceof Map) return record;
    throw new InputError(`item ${row} is ${written(record)}, but a record is written as {name: value, …}`);
  });
  const fields = [...new Set(records.flatMap((record) => [...record.keys()]))];
  const cell = (value: Literal = "") =>
    typeof value === "string" ? value.replace(/^(null|None)$/, "") : written(value);
  return { kind: "Structured", fields, records: records.map((record) => fields.map((name) => cell(record.get(name)))) };
}

/** A draft of the same kind, with the values that `text` gives. */
export function fromText(draft: Draft, text: string): Draft {
  if (draft.kind === "Structured") return recordsFrom(text);
  const literal = isBracketed(text) ? parseLiteral(text) : text.trim() ? parseTable(text) : [];
  return draft.kind === "Dense" ? denseFrom(draft, literal) : raggedFrom(draft, literal);
}

export function levelsOf(draft: Dense | Ragged): Splits[] {
  if (draft.kind === "Ragged") return draft.levels;
  const rows = (axes: number) => draft.shape.slice(0, axes).reduce((product, size) => product * size, 1);
  return draft.shape.slice(1).map((size, i) => Array.from({ length: rows(i + 1) + 1 }, (_, row) => row * size));
}

export const parseCell = (cell: string): Literal => (isBracketed(cell) ? parseLiteral(cell) : cell.trim());

export function toText(draft: Draft): string {
  if (draft.kind !== "Structured") return laidOut(nested(draft.values, levelsOf(draft)));
  const cell = (text: string) => (isBracketed(text) ? text : text.trim() ? written(text.trim()) : "None");
  const lines = draft.records.map(
    (cells) => `{${draft.fields.map((name, k) => `${written(name)}: ${cell(cells[k] ?? "")}`).join(", ")}}`,
  );
  return `[${lines.join(",\n ")}]`;
}
