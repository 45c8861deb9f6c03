import { Decoration, EditorView } from "@codemirror/view";

const MARKER = /^\s*#+\s*(BEGIN|END)[ _-]*(SOLUTION|HIDDEN[ _-]*TEST)/i;

const solution = Decoration.line({ class: "solution-line" });
const hidden = Decoration.line({ class: "hidden-line" });

/** Tints the lines of a lab that its students will not see. */
export const labRegions = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const tinted = [];
  let region: Decoration | undefined;
  let from = 0;
  for (const line of doc.iterLines()) {
    const [, edge, kind] = MARKER.exec(line)?.map((word) => word.toUpperCase()) ?? [];
    if (edge === "BEGIN") region = kind === "SOLUTION" ? solution : hidden;
    if (region) tinted.push(region.range(from));
    if (edge === "END") region = undefined;
    from += line.length + 1;
  }
  return Decoration.set(tinted);
});
