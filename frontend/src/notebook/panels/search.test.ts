import { expect, test } from "vitest";
import { search } from "./search";

const ops = ["int", "tfp.bijectors.Exp", "tfp.distributions.Normal", "tf.ragged.constant"].map((name) => ({
  name,
  kind: "function",
  help: "",
  example: "1",
}));
const found = (query: string) => search(ops, query).map(({ name }) => name);

test("a name is found as cells write it", () => {
  expect(found("tfd.Normal")).toEqual(["tfp.distributions.Normal"]);
  expect(found("tfb.exp")).toEqual(["tfp.bijectors.Exp"]);
});

test("with no query, a newcomer meets ragged tensors first", () => {
  expect(found("")).toEqual(["tf.ragged.constant", "tfp.distributions.Normal", "tfp.bijectors.Exp"]);
});
