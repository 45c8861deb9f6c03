import { expect, test } from "vitest";
import { codeFor } from "./code";
import { type Draft, EXAMPLES, fromText, toText } from "./drafts";
import { encode, fitted, moved } from "./partitions";

const python = (draft: Draft) => codeFor(draft, "").python.replace(/\s+/g, " ");

test.each(["[[1, 2], [], [3]]", "1 2\n\n3\n", "1,2\r\n\r\n3", "1\t2\n\t\n3\t", "\ufeff1;2\n\n3", "((1,2,),(),(3,))"])(
  "rows are read from %j",
  (text) => {
    expect(fromText(EXAMPLES.Ragged, text)).toMatchObject({ values: ["1", "2", "3"], levels: [[0, 2, 2, 3]] });
  },
);

test("a draft's text gives the same code again", () => {
  const awkward = fromText(EXAMPLES.Ragged, `a b,"c,d",it's\n[x]`);
  for (const draft of [...Object.values(EXAMPLES), awkward]) {
    expect(python(fromText(draft, toText(draft)))).toBe(python(draft));
  }
});

test("a fault in the text is named, with its place", () => {
  expect(() => fromText(EXAMPLES.Ragged, "[[1],\n [2")).toThrow('at line 2, column 4, a "]" is missing');
  expect(() => fromText(EXAMPLES.Ragged, "[[1], 2]")).toThrow("write it as [2]");
  expect(() => fromText(EXAMPLES.Dense, "1 2\n3")).toThrow("row 1 has 1 value but row 0 has 2");
  expect(() => python({ ...EXAMPLES.Dense, dtype: "int32", values: ["1.5"], shape: [1] })).toThrow("value 0 is 1.5");
});

test("the dtype is the narrowest that loses nothing", () => {
  const of = (text: string) => python(fromText(EXAMPLES.Dense, text));
  expect(of("[9007199254740993]")).toContain("[9007199254740993], dtype=tf.int64");
  expect(of("[1, .5, nan]")).toContain('[1.0, 0.5, float("nan")], dtype=tf.float32');
  expect(of("[0.1234567891]")).toContain("dtype=tf.float64");
  expect(of("[007, 1]")).toContain('["007", "1"], dtype=tf.string');
});

test.each(["1.5", "0.1234567891"])("a number that is missing beside %s is NaN", (number) => {
  expect(python(fromText(EXAMPLES.Structured, `[{a: ${number}}, {a: None}]`))).toContain('{"a": float("nan")}');
});

test("typed text is never code, in Python or in the shell", () => {
  const { python, curl } = codeFor({ ...EXAMPLES.Dense, values: [`x"); print('hi`], shape: [1] }, "");
  expect(python).toContain(String.raw`["x\"); print('hi"]`);
  expect(curl).toContain(String.raw`print('\''hi`);
});

test("records come from a table or from literals, and a field has one dtype", () => {
  const wanted = '[{"a": 1.0, "b": "x y"}, {"a": 2.5, "b": ""}]';
  expect(python(fromText(EXAMPLES.Structured, "a,b\n1,x y\n2.5,"))).toContain(wanted);
  expect(python(fromText(EXAMPLES.Structured, '[{a:1, "b": "x y"}, {a: 2.5}]'))).toContain(wanted);
});

test("a split pushes those that it passes, and outer levels follow inner ones", () => {
  expect(moved([0, 1, 2, 5], 1, 4)).toEqual([0, 4, 4, 5]);
  expect(moved([0, 1, 2, 5], 2, -3)).toEqual([0, 0, 0, 5]);
  expect(
    fitted(
      [
        [0, 3, 4],
        [0, 2, 5],
      ],
      1,
    ),
  ).toEqual([
    [0, 2, 2],
    [0, 1, 1],
  ]);
  expect(encode([0, 2, 2, 3], "value_rowids")).toEqual([0, 0, 2]);
});
