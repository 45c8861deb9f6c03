import { expect, test } from "vitest";
import { loadingCode, valueName } from "./python";

test.each([
  ["Seattle weather.csv", "seattle_weather"],
  ["2024.json", "data_2024"],
  ["list.json", "data_list"],
  ["雨.csv", "data"],
])("%s loads into %s", (file, name) => {
  expect(loadingCode(file)).toBe(`${name} = dk.load("${file}")\n${name}`);
});

test("a value is called by the name that ends its cell", () => {
  expect(valueName("rt = f()\nrt  # look\n\n")).toBe("rt");
  expect(valueName("rt + 1")).toBe("x");
});
