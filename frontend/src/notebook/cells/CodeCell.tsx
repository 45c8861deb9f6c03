import { advisor } from "../../api/help";
import { Code } from "../../editor/Code";
import { Editor } from "../../editor/Editor";
import { python } from "../../editor/extensions";
import { duration } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { editorKeys, stop } from "../keys";
import type { CellProps } from "./CellFrame";
import { Controls } from "./Controls";
import { isBlank, OutputArea, Printed } from "./OutputArea";
import type { Presence } from "./presence";

export function CodeCell(props: CellProps & { presence: Presence }) {
  const { session, cell, index, result, focus, presence, progress } = props;
  const { id, source } = cell;
  const locked = session.roleOf(id) === "locked";
  const failedHere = result?.source === source && (result.error?.cell ?? id) === id && !result.error?.waits_for;
  return (
    <>
      <div class="cell-source">
        {presence === "plain" && <pre class="code">{source}</pre>}
        {(presence === "drawn" || (presence === "editable" && locked)) && <Code source={source} />}
        {presence === "editable" && !locked && (
          <Editor
            label={`Code of cell ${index + 1}`}
            source={source}
            extensions={() => [python(advisor(session.kernel, id)), editorKeys(session, id)]}
            failure={(failedHere && !isBlank(result.error) && result.error) || undefined}
            focus={focus?.editor ? focus : undefined}
            onChange={(code) => session.write(id, code)}
          />
        )}
      </div>
      {result && result.params.length > 0 && <Controls session={session} cell={cell} result={result} />}
      {progress && <Running {...props} />}
      {result && <OutputArea kernel={session.kernel} result={result} whereabouts={<Whereabouts {...props} />} />}
    </>
  );
}

function Running({ session, progress }: CellProps) {
  if (!progress) return null;
  const { millis, stdout } = progress;
  return (
    <div class="running" data-interactive>
      <div class="running-line">
        <progress aria-label="Running" />
        <span>{duration(millis)}</span>
        <button type="button" class="button" aria-label="Stop this cell" onClick={() => stop(session)}>
          <Icon name="stop" /> Stop
        </button>
      </div>
      {stdout && <Printed text={stdout.trimEnd().split("\n").slice(-8).join("\n")} />}
    </div>
  );
}

/** Leads to the line that failed, or to the cell that this one waits for. */
function Whereabouts({ session, cell, index, result, blamedIndex }: CellProps) {
  const { waits_for, line } = result?.error ?? {};
  const target = session.draft.state.cells[blamedIndex] ?? cell;
  const elsewhere = blamedIndex >= 0 && blamedIndex !== index;
  const place = [elsewhere && `cell ${blamedIndex + 1}`, !waits_for && line && `line ${line}`]
    .filter(Boolean)
    .join(", ");
  const go = () =>
    session.focus(waits_for ? { id: target.id, editor: false } : { id: target.id, editor: true, line: line ?? 1 });
  return place ? (
    <button type="button" class="link-button" onClick={go}>
      {place}
    </button>
  ) : null;
}
