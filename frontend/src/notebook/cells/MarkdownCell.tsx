import { Editor } from "../../editor/Editor";
import { markdown } from "../../editor/extensions";
import { Markdown } from "../../markdown/Markdown";
import { editorKeys } from "../keys";
import type { CellProps } from "./CellFrame";
import type { Presence } from "./presence";

export function MarkdownCell({ session, cell, index, open, focus, presence }: CellProps & { presence: Presence }) {
  const { id, source, attachments } = cell;
  if (presence === "plain") return <div class="prose">{source}</div>;
  return (
    <>
      {open && (
        <div class="cell-source" data-interactive>
          <Editor
            label={`Markdown of cell ${index + 1}`}
            source={source}
            extensions={() => [markdown, editorKeys(session, id)]}
            focus={focus?.editor ? focus : undefined}
            onChange={(text) => session.write(id, text)}
          />
        </div>
      )}
      {/* biome-ignore lint/a11y/noStaticElementInteractions: Enter on the cell, and its Edit button, do the same */}
      <div class="cell-text" onDblClick={() => session.focus({ id, editor: true })}>
        <Markdown source={source} attachments={attachments} />
        {!open && !source.trim() && (
          <span class="faint" data-interactive>
            Double-click to write.
          </span>
        )}
      </div>
    </>
  );
}
