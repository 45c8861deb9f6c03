/**
 * What people type or paste: Python or JSON literals in which a word needs no quotes, or rows of a table. An atom is
 * kept as it was written, so that no digit of a long integer is lost.
 */
export type Literal = string | Literal[] | Map<string, Literal>;

/** A fault in what was typed, with a message for the person who typed it. */
export class InputError extends Error {}

const QUOTED = String.raw`b?"(?:\\.|[^"\\])*"|b?'(?:\\.|[^'\\])*'`;
/** A string, a mark, or a word. A colon ends a word, except in an address or a time of day. */
const TOKEN = new RegExp(String.raw`${QUOTED}|[[\]{}(),:]|(?:\w+:\/\/|\d+:(?=\d))[^[\]{}(),\s]*|[^[\]{}(),:\s]+`, "g");
const CLOSERS: Record<string, string> = { "[": "]", "(": ")", "{": "}" };
const MAX_DEPTH = 16;

const isQuoted = (atom: string) => new RegExp(`^(?:${QUOTED})$`).test(atom);

/** The text that an atom stands for. */
export function textOf(atom: string): string {
  if (!isQuoted(atom)) return atom;
  const escapes: Record<string, string> = { n: "\n", t: "\t", r: "\r", b: "\b", f: "\f" };
  return atom
    .replace(/^b?./, "")
    .slice(0, -1)
    .replace(/\\(?:u([\da-f]{4})|(.))/gi, (_, code, letter) =>
      code ? String.fromCharCode(Number.parseInt(code, 16)) : (escapes[letter] ?? letter),
    );
}

/** An atom in a form that reads back as one atom. */
export const spelled = (atom: string) =>
  isQuoted(atom) || /^[^[\]{}(),;:\s"']+$/.test(atom) ? atom : JSON.stringify(atom);

export function written(literal: Literal): string {
  if (typeof literal === "string") return spelled(literal);
  if (Array.isArray(literal)) return `[${literal.map(written).join(", ")}]`;
  return `{${[...literal].map(([key, value]) => `${JSON.stringify(key)}: ${written(value)}`).join(", ")}}`;
}

/** A list with an item on each line, if its items are more than atoms. */
export function laidOut(literal: Literal, write = written, indent = " "): string {
  const tall = Array.isArray(literal) && literal.some((item) => typeof item !== "string");
  return tall ? `[${literal.map((item) => write(item)).join(`,\n${indent}`)}]` : write(literal);
}

export function parseLiteral(text: string): Literal {
  const tokens = [...text.matchAll(TOKEN)];
  let at = 0;
  function fail(problem: string): never {
    const lines = text.slice(0, tokens[at]?.index ?? text.length).split("\n");
    throw new InputError(`at line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}, ${problem}`);
  }
  function value(depth: number): Literal {
    const token = tokens[at]?.[0] ?? fail("a value is missing");
    const closer = CLOSERS[token];
    if (/^[\]}),:]$/.test(token)) fail(`a value is needed before "${token}"`);
    if (depth > MAX_DEPTH) fail(`lists are nested more than ${MAX_DEPTH} deep`);
    at++;
    if (typeof closer !== "string") return token;
    const entries: [string, Literal][] = [];
    while (tokens[at]?.[0] !== closer) {
      if (at === tokens.length) fail(`a "${closer}" is missing`);
      entries.push([token === "{" ? key(entries) : "", value(depth + 1)]);
      if (tokens[at]?.[0] === ",") at++;
    }
    at++;
    return token === "{" ? new Map(entries) : entries.map(([, item]) => item);
  }
  function key(earlier: [string, Literal][]): string {
    const name = textOf(tokens[at]?.[0] ?? "");
    if (tokens[at + 1]?.[0] !== ":") fail("a field is written as name: value");
    if (earlier.some(([other]) => other === name)) fail(`the field "${name}" is given twice`);
    at += 2;
    return name;
  }
  const literal = value(0);
  if (at < tokens.length) fail("there is more after the value has ended; put it all in one pair of brackets");
  return literal;
}

/** Lines of cells, divided by tabs, semicolons or commas if any is there, and otherwise by spaces. */
export function parseTable(text: string): string[][] {
  const bare = text.replace(/"(?:""|[^"\n])*"/g, "");
  const separator = ["\t", ";", ","].find((candidate) => bare.includes(candidate));
  const cell = separator
    ? new RegExp(`(?<=^|${separator}) *("(?:""|[^"])*"|[^${separator}]*)`, "g")
    : /("(?:""|[^"])*"|\S+)/g;
  const atom = (found: string) =>
    /^".*"$/.test(found) ? JSON.stringify(found.slice(1, -1).replaceAll('""', '"')) : found;
  return text
    .replace(/\r?\n$/, "")
    .split(/\r?\n/)
    .map((line) => {
      const cells = [...line.matchAll(cell)].map(([, found = ""]) => atom(found.trim()));
      // A spreadsheet pads short rows with empty cells.
      return cells.slice(0, cells.findLastIndex(Boolean) + 1);
    });
}

export const isBracketed = (text: string) => /^\s*[[({]/.test(text);

/** A flat list, with or without its brackets. */
export function parseList(text: string): string[] {
  const list = parseLiteral(isBracketed(text) ? text : `[${text}]`);
  if (Array.isArray(list) && list.every((item) => typeof item === "string")) return list;
  throw new InputError("this is one flat list, with no lists inside it");
}
