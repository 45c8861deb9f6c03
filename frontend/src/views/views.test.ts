import { expect, test } from "vitest";
import { chance, quantileAt, steadied } from "./distributions/functions";
import type { Curve } from "./distributions/model";
import { figure, percent, primary } from "./text";

const coin = {
  discrete: true,
  x: [-1, 0, 1, 2],
  density: [0, 0.25, 0.75, 0],
  cdf: [0, 0.25, 1, 1],
  survival: [1, 0.75, 0, 0],
} as Curve;

test("a discrete interval holds both of its ends, and nothing between the points", () => {
  expect([chance(coin, [0, 0]), chance(coin, [0, 1]), chance(coin, [1, 9]), chance(coin, [0.2, 0.8])]).toEqual([
    0.25, 1, 0.75, 0,
  ]);
  expect([quantileAt(coin, 0.25), quantileAt(coin, 0.26)]).toEqual([0, 1]);
});

test("a far tail keeps its digits", () => {
  const tail = { discrete: false, x: [8, 9], density: [0, 0], cdf: [1, 1], survival: [6e-16, 1e-19] } as Curve;
  expect(chance(tail, [8, 9])).toBe(6e-16 - 1e-19);
});

test("an axis stays while the curve fills enough of it", () => {
  expect(steadied([-4, 4], [-1, 2])).toEqual([-4, 4]);
  expect(steadied([-4, 4], [0, 6])).toEqual([-4, 6]);
  expect(steadied([-4, 4], [0, 0.1])).toEqual([0, 0.1]);
});

test("numbers are short, and a share is never rounded to all or nothing", () => {
  expect([1e-10, 1.5e10, 123456.7, 0.30000000000000004].map((x) => figure(x))).toEqual([
    "1e-10",
    "1.5e10",
    "123457",
    "0.3",
  ]);
  expect([0.0001, 0.5, 0.999, 0.999999].map(percent)).toEqual(["0.01%", "50%", "99.9%", "over 99.99%"]);
});

test("code is bracketed only where a subscript would bind to a part of it", () => {
  expect(["f(a + b)[0]", "a + b", "-a"].map(primary)).toEqual(["f(a + b)[0]", "(a + b)", "(-a)"]);
});
