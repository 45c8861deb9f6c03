import { ask } from "./request";

interface Completions {
  from: number;
  items: { label: string; kind: string; detail?: string | null; help?: string | null }[];
}

export interface Topic {
  name: string;
  signature?: string | null;
  parameters?: string[] | null;
  help?: string | null;
  example?: string | null;
  /** In a call, the index of the parameter at the cursor, or -1. */
  active?: number;
}

interface Variable {
  name: string;
  cell: string;
  type: string;
  dtype: string | null;
  shape: string | null;
  summary: string;
}

export interface Op {
  name: string;
  kind: string;
  signature?: string | null;
  help: string;
  example?: string | null;
  aliases?: string[];
}

/** What an editor can ask about a place in its text. */
export interface Advisor {
  complete(source: string, offset: number): Promise<Completions>;
  help(source: string, offset: number): Promise<{ name: Topic | null; call: Topic | null }>;
}

export function advisor(notebook: string, cell: string): Advisor {
  return {
    complete: (source, offset) => ask("POST", `/notebooks/${notebook}/complete`, { cell, source, offset }),
    help: (source, offset) => ask("POST", `/notebooks/${notebook}/help`, { cell, source, offset }),
  };
}

export async function variables(notebook: string): Promise<Variable[]> {
  return (await ask<{ variables: Variable[] }>("GET", `/notebooks/${notebook}/variables`)).variables;
}

export async function ops(): Promise<Op[]> {
  return (await ask<{ ops: Op[] }>("GET", "/ops")).ops;
}
