import { useMemo } from "preact/hooks";
import { Icon } from "../../ui/Icon";
import { useStore } from "../../ui/store";
import { newCell } from "../state/content";
import type { Session } from "../state/session";
import { CellFrame, type CellProps } from "./CellFrame";
import { useDeferred } from "./presence";
import "./cells.css";

/** More than fill a window. The rest are added once these have been painted. */
const FIRST_CELLS = 24;

export function CellList({ session }: { session: Session }) {
  const { cells } = useStore(session.draft);
  const { results, asked, progress, running: busy } = useStore(session.runner);
  const { conflicts } = useStore(session.saver);
  const { selected, focus, open } = useStore(session);
  const running = session.draft.indexOf(progress?.id ?? undefined);
  const whole = useDeferred(true, cells.length <= FIRST_CELLS || selected !== undefined, true);

  return (
    <div class="cells" aria-busy={busy || !whole}>
      {(whole ? cells : cells.slice(0, FIRST_CELLS)).map((cell, index) => {
        const result = cell.type === "code" ? results.get(cell.id) : undefined;
        const blamed = result?.error?.waits_for ?? result?.error?.cell ?? undefined;
        return (
          <UnlessUnchanged
            key={cell.id}
            session={session}
            cell={cell}
            index={index}
            result={result}
            blamedIndex={blamed ? session.draft.indexOf(blamed) : -1}
            edited={cell.type === "code" && cell.source !== (asked.get(cell.id) ?? "")}
            queued={running >= 0 && index > running}
            progress={index === running ? progress : undefined}
            selected={cell.id === selected}
            focus={cell.id === focus?.id ? focus : undefined}
            open={open.has(cell.id)}
            rival={conflicts.get(cell.id)}
          />
        );
      })}
      <div class="cells-end" data-interactive>
        <button type="button" class="button quiet" onClick={() => session.insert(cells.length, newCell())}>
          <Icon name="add" /> Code
        </button>
        <button type="button" class="button quiet" onClick={() => session.insert(cells.length, newCell("markdown"))}>
          <Icon name="add" /> Markdown
        </button>
        {cells.length === 0 && (
          <button type="button" class="button quiet" onClick={() => session.undo()}>
            <Icon name="undo" /> Undo
          </button>
        )}
      </div>
    </div>
  );
}

/** A keystroke or a slider's step redraws only the cells that it changed. */
function UnlessUnchanged(props: CellProps) {
  return useMemo(() => <CellFrame {...props} />, Object.values(props));
}
