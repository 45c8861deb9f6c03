import { expect, test } from "vitest";
import { Draft } from "./draft";

const cell = (id: string) => ({ id, type: "code" as const, source: id });
const draftOf = (ids: string) => new Draft({ title: "", seed: 0, cells: [...ids].map(cell) });
const sources = (draft: Draft) => draft.state.cells.map(({ source }) => source).join(" ");

test("undo takes back each step in turn, and leaves typing alone", () => {
  const draft = draftOf("abc");
  draft.change({ kind: "move", id: "a", to: 2 });
  draft.change({ kind: "remove", id: "b" });
  draft.write("c", "typed");
  draft.undo();
  expect(sources(draft)).toBe("b typed a");
  draft.undo();
  expect(sources(draft)).toBe("a b typed");
  expect(draft.undo()).toEqual([]);
});

test("redo brings back what was typed into an added cell", () => {
  const draft = draftOf("a");
  draft.change({ kind: "insert", cell: cell("b"), at: 1 });
  draft.write("b", "typed");
  draft.undo();
  draft.redo();
  expect(sources(draft)).toBe("a typed");
});

test("undoing a deletion never doubles a cell that is already back", () => {
  const draft = draftOf("ab");
  draft.change({ kind: "remove", id: "b" });
  draft.set({ cells: [cell("a"), cell("b")] });
  draft.undo();
  expect(sources(draft)).toBe("a b");
});
