import { expect, test } from "vitest";
import type { Content } from "../../api/notebooks";
import { merge } from "./merge";

/** "a b=2" is the cells a and b, where b's text has been changed to 2. */
function notebook(cells: string, title = "T"): Content {
  const parse = (word: string) => ({ id: word[0] ?? "", type: "code" as const, source: word });
  return { title, seed: 0, cells: cells.split(" ").filter(Boolean).map(parse) };
}

test.each([
  ["edits to different cells", "a=1 b c", "a b c=2", "a=1 b c=2"],
  ["the same edit on both sides", "a=1 b c", "a=1 b c", "a=1 b c"],
  ["rival edits", "a b=1 c", "a b=2 c", "a b=1 b=2 c"],
  ["our deletion", "a c", "a=1 b c", "a=1 c"],
  ["our deletion of what they edited", "a c", "a b=2 c", "a b=2 c"],
  ["their deletion of what we edited", "a b=1 c", "a c", "a b=1 c"],
  ["insertions", "x a b c", "a b y c", "x a b y c"],
  ["our move and their edit", "c a b", "a=2 b c", "c a=2 b"],
  ["their move and our insertion", "a x b c", "b c a", "b c a x"],
  ["deleting everything", "", "a b c", ""],
])("%s", (_, ours, theirs, expected) => {
  const { content } = merge(notebook("a b c"), notebook(ours), notebook(theirs));
  expect(content.cells.map((cell) => cell.source).join(" ")).toBe(expected);
  expect(new Set(content.cells.map((cell) => cell.id)).size).toBe(content.cells.length);
});

test("a conflict leads from their copy to our cell", () => {
  const { content, conflicts } = merge(notebook("a"), notebook("a=1"), notebook("a=2"));
  expect([...conflicts]).toEqual([[content.cells[1]?.id, "a"]]);
});

test("a new title is taken from whichever side gave it", () => {
  expect(merge(notebook("a"), notebook("a=1"), notebook("a", "Theirs")).content.title).toBe("Theirs");
  expect(merge(notebook("a"), notebook("a", "Ours"), notebook("a=1")).content.title).toBe("Ours");
});
