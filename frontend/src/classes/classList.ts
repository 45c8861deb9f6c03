import { dsvFormat } from "d3-dsv";

/** A way to get one fact of a student from their row: a column, or several joined. */
export interface Source {
  label: string;
  columns: number[];
}

interface ClassList {
  rows: string[][];
  sources: Source[];
  /** The likeliest of the sources, for the teacher to confirm. */
  username: Source | undefined;
  name: Source | undefined;
}

const HEADINGS = {
  login: /^(sis )?(user ?name|log-?in|net ?id)( id)?$/i,
  email: /^(student )?e-?mail([ -]?add?ress?e?)?$/i,
  number: /^((sis user|student) ?)?(id|id number|number|no\.?)$/i,
  name: /^((full|student) ?)?name$|^student$/i,
  first: /^(first|given|fore) ?name$|^(first|vorname|prénom|nombre)$/i,
  last: /^(last|family|sur) ?name$|^(last|nachname|nom|apellidos?)$/i,
};

const says = (heading: RegExp) => (cell: string) => heading.test(cell.replaceAll("_", " "));

/** Reads a list as a spreadsheet or a course system saves it, or as it is typed. What is above its header is left out. */
export function readClassList(text: string): ClassList {
  const table = tableOf(text);
  const headings = table.map(
    (row) => row.filter((cell) => Object.values(HEADINGS).some((heading) => says(heading)(cell))).length,
  );
  const header = headings.some(Boolean) ? headings.indexOf(Math.max(...new Set(headings))) : -1;
  const rows = table.slice(header + 1);
  const labels = table[header] ?? [];
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const columns = Array.from({ length: width }, (_, column) => ({
    label: labels[column] || `Column ${column + 1}`,
    columns: [column],
  })).filter((source) => rows.some((row) => textOf(row, source)));

  const headed = (heading: RegExp) => columns.find(({ label }) => says(heading)(label));
  const holding = (pattern: RegExp) =>
    columns.filter((source) => 2 * rows.filter((row) => pattern.test(textOf(row, source))).length > rows.length);
  const [first, last] = [headed(HEADINGS.first), headed(HEADINGS.last) ?? headed(/^name$/i)];
  const parts = first && last ? [first, last] : header < 0 ? holding(/^[^\d@]+$/) : [];
  const joined =
    parts.length > 1
      ? { label: parts.map(({ label }) => label).join(" + "), columns: parts.flatMap((part) => part.columns) }
      : undefined;
  const name = joined ?? headed(HEADINGS.name) ?? parts[0];
  const username =
    headed(HEADINGS.login) ??
    headed(HEADINGS.email) ??
    holding(/@/)[0] ??
    headed(HEADINGS.number) ??
    name ??
    columns[0];
  return { rows, sources: joined ? [...columns, joined] : columns, username, name };
}

/** "Lovelace, Ada" is given as "Ada Lovelace". */
export function textOf(row: string[], source: Source | undefined): string {
  const text = source?.columns.map((column) => row[column] ?? "").join(" ") ?? "";
  return text.trim().replace(/^([^,]+), ?([^,]+)$/, "$2 $1");
}

/** By the separator that divides the most rows. */
function tableOf(text: string): string[][] {
  const divided = (table: string[][]) => table.filter((row) => row.length > 1).length;
  return [..."\t;,"]
    .map((separator) => dsvFormat(separator).parseRows(text.replace(/^\ufeff?(sep=.\r?\n)?/, "")))
    .reduce((best, table) => (divided(table) > divided(best) ? table : best))
    .map((row) => row.map((cell) => cell.replace(/\s+/g, " ").trim()))
    .filter((row) => row.some(Boolean));
}
