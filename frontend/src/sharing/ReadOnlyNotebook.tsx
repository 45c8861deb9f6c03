import type { Reading } from "../api/sharing";
import { Code } from "../editor/Code";
import { Markdown } from "../markdown/Markdown";
import { OutputArea } from "../notebook/cells/OutputArea";
import { roleOf } from "../notebook/state/assignment";
import "./sharing.css";

/** Cells and their outputs, with no kernel behind them: a large value shows its first window only. */
export function ReadOnlyNotebook({ reading }: { reading: Pick<Reading, "cells" | "outputs"> }) {
  const outputs = new Map(reading.outputs.map((output) => [output.id, output]));
  return (
    <div class="reading">
      {reading.cells.map((cell) => {
        const { id, type, source, attachments } = cell;
        const output = outputs.get(id);
        if (type === "markdown")
          return (
            <div key={id} data-role={roleOf(cell)}>
              <Markdown source={source} attachments={attachments} />
            </div>
          );
        return (
          <div key={id} data-role={roleOf(cell)}>
            <div class="reading-source">
              <Code source={source} />
            </div>
            {output && (
              <OutputArea
                kernel=""
                result={{ ...output, source }}
                whereabouts={output.error?.waits_for && "a cell above"}
              />
            )}
          </div>
        );
      })}
    </div>
  );
}
