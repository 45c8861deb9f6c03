import { expect, test } from "vitest";
import { fromQuery, toQuery } from "./address";
import { callOf, exampleOf, type Family, knobsOf, type Parameter, turned } from "./families";

function parameter(name: string, code: string): Parameter {
  const value = Number.isNaN(Number(code)) ? "NaN" : Number(code);
  const range = { low: "-Infinity", high: "Infinity", whole: false, text: "" } as const;
  return { name, symbol: "", meaning: "", range, example: { code, value, from: -5, to: 5 } };
}

const family = (name: string, ...parameters: Parameter[]): Family => ({
  name,
  purpose: "",
  formula: "",
  support: { text: "", tex: "", discrete: false },
  parameters,
});

const normal = family("Normal", parameter("loc", "0.0"), parameter("scale", "1.0"));
const mixed = family("Mixed", parameter("mix", "tfd.Categorical(probs=[0.2, 0.3, 0.5])"), parameter("ndims", "[1]"));

test("the address holds the whole state", () => {
  const query = "?d=Normal(-1,1e21)&d=Mixed(0.1,0.4,0.5)&show=cdf&apart&interval=-1,2.5";
  expect(toQuery(fromQuery(query, [normal, mixed]))).toBe(query);
});

test("an address gives numbers and nothing else", () => {
  const { members } = fromQuery("?d=Nope(1)&d=Normal(print(1),2,3)", [normal]);
  expect(members.map(callOf)).toEqual(["tfd.Normal(loc=0.0, scale=2.0)"]);
});

test("numbers inside a parameter get sliders, and probabilities keep their sum", () => {
  expect(knobsOf(mixed).map(({ label }) => label)).toEqual(["probs[0]", "probs[1]", "probs[2]"]);
  expect(callOf(turned(exampleOf(mixed), 0, 0.6))).toBe(
    "tfd.Mixed(mix=tfd.Categorical(probs=[0.6, 0.15, 0.25]), ndims=[1])",
  );
});
