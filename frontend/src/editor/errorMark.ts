import { StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Failure } from "../api/runs";

export const setErrorMark = StateEffect.define<Failure | undefined>();

const underline = Decoration.mark({ class: "error-range" });
const tint = Decoration.line({ class: "error-line" });

/** Underlines an error and tints its line. */
export const errorMark = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const wanted = effects.findLast((effect) => effect.is(setErrorMark));
    if (!wanted) return marks.map(changes);
    if (!wanted.value?.line) return Decoration.none;
    const { from, to } = rangeOf(wanted.value, newDoc);
    return Decoration.set(
      [tint.range(newDoc.lineAt(from).from), ...(from < to ? [underline.range(from, to)] : [])],
      true,
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** An error's place as offsets in the editor, which counts UTF-16 units. A place between characters takes in a neighbour. */
export function rangeOf(failure: Failure, doc: Text): { from: number; to: number } {
  const offset = (number: number, column: number) => {
    if (number > doc.lines) return doc.length;
    const line = doc.line(number);
    return line.from + [...line.text].slice(0, Math.max(0, column - 1)).join("").length;
  };
  const from = offset(failure.line ?? 1, failure.column ?? 1);
  const to = failure.end_line ? offset(failure.end_line, failure.end_column ?? 1) : from;
  if (from < to) return { from, to };
  const line = doc.lineAt(from);
  const [next] = line.text.slice(from - line.from);
  return next ? { from, to: from + next.length } : { from: from - ([...line.text].at(-1)?.length ?? 0), to: from };
}
