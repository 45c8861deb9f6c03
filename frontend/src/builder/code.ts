import { atomCode, type DType, dtypeOf, type Language } from "./atoms";
import { type Dense, type Draft, levelsOf, parseCell, type Ragged, type Structured } from "./drafts";
import { InputError, type Literal, laidOut } from "./literals";
import { encode, nested } from "./partitions";

/** A call, in Python and over REST. */
interface Call {
  name: string;
  function: string;
  route: string;
  arguments: (language: Language) => [name: string, code: string][];
}

export const NAMES = { Dense: "x", Ragged: "rt", Structured: "st" };

export const resolved = ({ dtype, values }: Dense | Ragged): DType => (dtype === "auto" ? dtypeOf(values) : dtype);

/** Nested lists and records whose atoms are already code. */
function code(literal: Literal): string {
  if (typeof literal === "string") return literal;
  if (Array.isArray(literal)) return `[${literal.map(code).join(", ")}]`;
  return `{${[...literal].map(([key, value]) => `${JSON.stringify(key)}: ${code(value)}`).join(", ")}}`;
}

const list = (numbers: number[]) => `[${numbers.join(", ")}]`;

function valuesCode(draft: Dense | Ragged, language: Language): string[] {
  const dtype = resolved(draft);
  return draft.values.map((atom, i) => atomCode(atom.trim(), dtype, language, `value ${i}`));
}

function dense(draft: Dense): Call {
  return {
    name: NAMES.Dense,
    function: "tf.constant",
    route: "tensors/constant",
    arguments(language) {
      const python = language === "python";
      const rows = nested(valuesCode(draft, language), levelsOf(draft));
      const dtype = resolved(draft);
      if (!python)
        return [
          ["value", `{"kind": "tensor", "dtype": "${dtype}", "shape": ${list(draft.shape)}, "data": ${code(rows)}}`],
        ];
      const shape: [string, string][] = draft.values.length === 0 ? [["shape", list(draft.shape)]] : [];
      return [["", laidOut(rows, code, "     ")], ["dtype", `tf.${dtype}`], ...shape];
    },
  };
}

function ragged(draft: Ragged): Call {
  const { levels, encoding } = draft;
  const deep = levels.length > 1;
  const form = !deep ? encoding : encoding === "row_lengths" ? "nested_row_lengths" : "nested_row_splits";
  const rows = levels.map((splits) =>
    list(encode(splits, deep && encoding !== "row_lengths" ? "row_splits" : encoding)),
  );
  return {
    name: NAMES.Ragged,
    function: `tf.RaggedTensor.from_${form}`,
    route: `ragged/from_${form}`,
    arguments(language) {
      const [data, dtype] = [code(valuesCode(draft, language)), resolved(draft)];
      const typed = draft.values.length === 0 || dtype.endsWith("64") ? `tf.constant(${data}, tf.${dtype})` : data;
      const values =
        language === "python"
          ? typed
          : `{"kind": "tensor", "dtype": "${dtype}", "shape": [${draft.values.length}], "data": ${data}}`;
      const nrows: [string, string][] =
        form === "value_rowids" ? [["nrows", String((levels[0]?.length ?? 1) - 1)]] : [];
      return [
        [deep ? "flat_values" : "values", values],
        [form, deep ? `[${rows.join(", ")}]` : String(rows[0])],
        ...nrows,
      ];
    },
  };
}

/** One field's values in every record, as code. All the atoms that end up in one tensor get one dtype. */
function column(cells: Literal[], language: Language, place: string): Literal[] {
  const isAbsent = (cell: Literal) => cell === "";
  if (cells.some(Array.isArray) && cells.every((cell) => Array.isArray(cell) || isAbsent(cell))) {
    const items = column(
      cells.flatMap((cell) => (Array.isArray(cell) ? cell : [])),
      language,
      place,
    );
    return cells.map((cell) => items.splice(0, Array.isArray(cell) ? cell.length : 0));
  }
  if (cells.some((cell) => cell instanceof Map) && cells.every((cell) => cell instanceof Map || isAbsent(cell))) {
    const records = cells.map((cell) => (cell instanceof Map ? cell : new Map<string, Literal>()));
    const columns = [...new Set(records.flatMap((record) => [...record.keys()]))].map((key) => {
      const values = records.map((record) => record.get(key) ?? "");
      return { key, values: column(values, language, place ? `${place}.${key}` : key) };
    });
    return records.map((_, row) => new Map(columns.map(({ key, values }) => [key, values[row] ?? ""])));
  }
  if (!cells.every((cell) => typeof cell === "string")) {
    throw new InputError(
      `the field "${place}" mixes lists, records and single values; write it the same way in every record`,
    );
  }
  const found = dtypeOf(cells);
  // As in a data file, a missing number is NaN.
  const dtype = found.startsWith("int") && cells.some(isAbsent) ? "float32" : found;
  return cells.map((atom) =>
    atomCode(atom || (dtype.startsWith("float") ? "nan" : ""), dtype, language, `a value of "${place}"`),
  );
}

function structured({ fields, records }: Structured): Call {
  const twice = fields.find((name, k) => fields.indexOf(name) !== k);
  if (twice !== undefined) throw new InputError(`two fields are called "${twice}"; rename one`);
  const literals = records.map((cells, row) => {
    const parsed = (name: string, k: number): [string, Literal] => {
      try {
        return [name, parseCell(cells[k] ?? "")];
      } catch (error) {
        throw error instanceof InputError ? new InputError(`in "${name}" of record ${row}: ${error.message}`) : error;
      }
    };
    return new Map(fields.map(parsed));
  });
  return {
    name: NAMES.Structured,
    function: "StructuredTensor.from_pyval",
    route: "structured/from_pyval",
    arguments(language) {
      const values = column(literals, language, "");
      return [language === "python" ? ["", laidOut(values, code, "     ")] : ["pyval", code(values)]];
    },
  };
}

/** The Python that makes a draft's tensor, and the `curl` command that asks the server at `origin` for the same. */
export function codeFor(draft: Draft, origin: string): { python: string; curl: string } {
  const call = draft.kind === "Dense" ? dense(draft) : draft.kind === "Ragged" ? ragged(draft) : structured(draft);
  const given = call.arguments("python").map(([name, value]) => `    ${name && `${name}=`}${value},\n`);
  const body = `{${call
    .arguments("json")
    .map(([name, value]) => `"${name}": ${value}`)
    .join(",\n       ")}}`;
  return {
    python: `${call.name} = ${call.function}(\n${given.join("")})\n${call.name}`,
    curl: `curl ${origin}/api/v1/${call.route} \\\n  -H 'Content-Type: application/json' \\\n  -d '${body.replaceAll("'", "'\\''")}'`,
  };
}
