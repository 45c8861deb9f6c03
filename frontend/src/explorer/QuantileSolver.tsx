import { useState } from "preact/hooks";
import { ask, messageOf } from "../api/request";
import { sentence } from "../ui/format";
import { type Member, solvable } from "./families";

/** Finds a member's parameters from what the reader believes of its quantiles. */
export function QuantileSolver({ member, onChange }: { member: Member; onChange: (member: Member) => void }) {
  const [trouble, setTrouble] = useState<string>();
  const { family, numbers } = member;
  const free = solvable(family);
  if (free.length === 0) return null;

  async function solve(form: FormData) {
    const names = family.parameters.map(({ name }) => name);
    const parameters = Object.fromEntries(names.map((name, k) => [name, numbers[k]]));
    const quantiles = free.map((_, k) => ({ p: Number(form.get(`p${k}`)), x: Number(form.get(`x${k}`)) }));
    try {
      const found = await ask<Record<string, number>>("POST", `/views/distributions/${family.name}/fit`, {
        parameters,
        free,
        quantiles,
      });
      // Newton's method leaves a trace where the answer is 0.
      const noise = 1e-8 * Math.abs((quantiles.at(-1)?.x ?? 0) - (quantiles[0]?.x ?? 0));
      const tidy = (name: string) =>
        name === "loc" && Math.abs(found[name] ?? 0) < noise ? 0 : Number(found[name]?.toPrecision(6));
      onChange({ family, numbers: names.map(tidy) });
      setTrouble(undefined);
    } catch (error) {
      setTrouble(sentence(messageOf(error)));
    }
  }

  const ordinal = (k: number) => (k ? "Second" : "First");
  return (
    <details class="solver">
      <summary>Solve from {free.length > 1 ? "two quantiles" : "a quantile"}</summary>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          solve(new FormData(event.currentTarget));
        }}
      >
        {free.map((name, k) => (
          <div key={name} class="interval">
            P(X ≤{" "}
            <input type="number" class="field" step="any" required name={`x${k}`} aria-label={`${ordinal(k)} value`} />)
            =
            <input
              type="number"
              class="field"
              step="any"
              required
              name={`p${k}`}
              defaultValue={free.length === 1 ? 0.5 : k ? 0.9 : 0.1}
              aria-label={`${ordinal(k)} probability`}
            />
          </div>
        ))}
        <button type="submit" class="button">
          Solve for {free.join(" and ")}
        </button>
        {trouble && (
          <p class="trouble-note" role="alert">
            {trouble}
          </p>
        )}
      </form>
    </details>
  );
}
