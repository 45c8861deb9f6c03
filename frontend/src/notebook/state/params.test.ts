import { expect, test } from "vitest";
import type { Param } from "../../api/runs";
import { locate, numberCode } from "./params";

const ran = "import math\nk = 2.5  #@param\nk";
const k: Param = { name: "k", control: "slider", code: "2.5", value: 2.5, line: 2, from: 4, to: 7, min: 0, step: 1 };

test("a value is found after it has changed its length and its line", () => {
  const source = "# new\nimport math\nk = 10.25  #@param\nk";
  const slot = locate(k, ran, source);
  expect([slot?.code, source.slice(slot?.from, slot?.to)]).toEqual(["10.25", "10.25"]);
});

test("a line that is no longer that parameter is left alone", () => {
  expect(locate(k, ran, "import math\nk = 2.5\nk")).toBeUndefined();
});

test("floats stay floats and integers integers", () => {
  expect(numberCode(3, k)).toBe("3.0");
  expect(numberCode(3, { ...k, code: "2" })).toBe("3");
  expect(numberCode(3, { ...k, code: "2", step: 0.5 })).toBe("3.0");
  expect(numberCode(1e21, k)).toBe("1e+21");
});
