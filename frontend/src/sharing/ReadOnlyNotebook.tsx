import type { Reading } from "../api/sharing";
import { Code } from "../editor/Code";
import { Markdown } from "../markdown/Markdown";
import { OutputArea } from "../notebook/cells/OutputArea";
import "./sharing.css";

/** Cells and their outputs, with no kernel behind them: a large value shows its first window only. */
export function ReadOnlyNotebook({ reading }: { reading: Pick<Reading, "cells" | "outputs"> }) {
  const outputs = new Map(reading.outputs.map((output) => [output.id, output]));
  return (
    <div class="reading">
      {reading.cells.map(({ id, type, source, attachments }) => {
        const output = outputs.get(id);
        if (type === "markdown") return <Markdown key={id} source={source} attachments={attachments} />;
        return (
          <div key={id}>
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
