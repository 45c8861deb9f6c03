import type { Settings } from "../views/distributions/DistributionPicture";
import { MODES } from "../views/distributions/functions";
import { exampleOf, type Family, LETTERS, type Member } from "./families";

export interface State {
  members: Member[];
  settings: Settings;
}

const numbersIn = (text: string) => text.split(",").map((part) => (part.trim() ? Number(part) : NaN));

/** Reads a query such as `?d=Beta(2,5)&show=cdf&interval=0.1,0.4`. What makes no sense in it is left at its default. */
export function fromQuery(query: string, families: Family[]): State {
  const given = new URLSearchParams(query);
  const members = given.getAll("d").flatMap((text) => {
    const [, name, list = ""] = text.match(/^(\w+)(?:\((.*)\))?$/) ?? [];
    const family = families.find((candidate) => candidate.name === name);
    const numbers = numbersIn(list);
    const filled = (usual: number, k: number) => (Number.isFinite(numbers[k]) ? Number(numbers[k]) : usual);
    return family ? [{ family, numbers: exampleOf(family).numbers.map(filled) }] : [];
  });
  const [low = NaN, high = NaN] = numbersIn(given.get("interval") ?? "");
  return {
    members: members.length > 0 ? members.slice(0, LETTERS.length) : families.slice(0, 1).map(exampleOf),
    settings: {
      mode: MODES.find((mode) => mode.toLowerCase() === given.get("show")) ?? "Density",
      apart: given.has("apart"),
      interval: Number.isFinite(low + high) ? [low, high] : undefined,
    },
  };
}

export function toQuery({ members, settings: { mode, apart, interval } }: State): string {
  const parts = members.map(({ family, numbers }) => `d=${family.name}(${numbers})`);
  if (mode !== "Density") parts.push(`show=${mode.toLowerCase()}`);
  if (apart) parts.push("apart");
  if (interval) parts.push(`interval=${interval}`);
  // In a query, the plus of an exponent would be read as a space.
  return `?${parts.join("&").replaceAll("+", "")}`;
}
