import { seriesColour } from "../views/charts/Chart";
import type { Real } from "../views/model";
import { figure } from "../views/text";
import { LETTERS } from "./families";

export type Moments = Record<string, Real[] | null>;
export type Divergence = { value: Real; kind: "exact" | "estimate" | "bound" } | null;

const NONE = "—";

function Letter({ position }: { position: number }) {
  return (
    <code class="letter" style={{ "--series": seriesColour(position) }}>
      {LETTERS[position]}
    </code>
  );
}

function moment(values: Real[] | null | undefined): string {
  if (!values) return NONE;
  const texts = values.map((value) => (value === "NaN" ? "undefined" : figure(value)));
  return texts.length === 1 ? String(texts[0]) : `[${texts.join(", ")}]`;
}

function Table({ caption, heads, rows }: { caption: string; heads: preact.ComponentChildren[]; rows: string[][] }) {
  return (
    <table class="figures">
      <caption class="eyebrow">{caption}</caption>
      <thead>
        <tr>
          <td />
          {heads.map((head, k) => (
            <th key={k} scope="col">
              {head}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, position) => (
          <tr key={position}>
            <th scope="row">
              <Letter position={position} />
            </th>
            {cells.map((cell, k) => (
              <td key={k}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function MomentTable({ moments }: { moments: Moments[] }) {
  const names = Object.keys(moments[0] ?? {}).filter((name) => moments.some((each) => each[name]));
  return (
    <Table caption="Moments" heads={names} rows={moments.map((each) => names.map((name) => moment(each[name])))} />
  );
}

export function DivergenceTable({ divergences }: { divergences: Divergence[][] }) {
  const text = (entry: Divergence) => {
    if (!entry) return NONE;
    const sign = entry.value === "Infinity" ? "" : { exact: "", estimate: "≈ ", bound: "≥ " }[entry.kind];
    return sign + figure(entry.value, entry.kind === "exact" ? 4 : 2);
  };
  return (
    <Table
      caption="KL(row ‖ column), in nats"
      heads={divergences.map((_, position) => <Letter key={position} position={position} />)}
      rows={divergences.map((row) => row.map(text))}
    />
  );
}
