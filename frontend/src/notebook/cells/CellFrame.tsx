import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Cell } from "../../api/notebooks";
import type { Progress } from "../../api/runs";
import { Icon } from "../../ui/Icon";
import { commands, onCommandKey, perform } from "../keys";
import type { Result } from "../state/runner";
import type { Focus, Session } from "../state/session";
import { CellActions } from "./CellActions";
import { CodeCell } from "./CodeCell";
import { ConflictNote } from "./ConflictNote";
import { MarkdownCell } from "./MarkdownCell";
import { isBlank } from "./OutputArea";
import { useDeferred, useNearWindow, usePresence } from "./presence";

/** So many cells are built in full at once, to fill the first screen. */
const EAGER_CELLS = 4;
/** Longer than a click, so that a changed output cannot move its target from under the pointer. */
const LEAVING_DELAY_MS = 200;

export interface CellProps {
  session: Session;
  cell: Cell;
  index: number;
  result: Result | undefined;
  /** The cell that this one waits for, or that holds the line where it failed; or -1. */
  blamedIndex: number;
  /** Its code has changed since it last ran. */
  edited: boolean;
  /** A cell above it is still running. */
  queued: boolean;
  progress: Progress | undefined;
  selected: boolean;
  focus: Focus | undefined;
  open: boolean;
  /** Where this cell is another tab's version of one that was edited here too: the id of that one. */
  rival: string | undefined;
}

/** What both kinds of cell share: the number, the buttons, the selection and command mode. */
export function CellFrame(props: CellProps) {
  const { session, cell, index, selected, focus, rival } = props;
  const frame = useRef<HTMLDivElement>(null);
  const [hovered, setHovered] = useState(false);
  const near = useNearWindow(frame, index < EAGER_CELLS, props.result !== undefined);
  const presence = usePresence(near, selected || hovered);
  const result = useDeferred(props.result, near || selected);

  useLayoutEffect(() => {
    if (!focus || focus.editor) return;
    frame.current?.focus({ preventScroll: true });
    frame.current?.scrollIntoView({ block: "nearest" });
  }, [focus]);

  function onFocusOut() {
    setTimeout(() => {
      // Turning to another window leaves the focus where it was.
      if (!document.activeElement?.closest(".editor") || !frame.current?.contains(document.activeElement)) {
        session.runIfEdited(cell.id);
      }
      if (session.state.open.has(cell.id) && !frame.current?.contains(document.activeElement)) {
        session.setOpen(cell.id, false);
      }
    }, LEAVING_DELAY_MS);
  }

  return (
    // biome-ignore lint/a11y/useSemanticElements: a cell is a group, but no form's field set
    <div
      ref={frame}
      role="group"
      class="cell"
      aria-label={`Cell ${index + 1}`}
      aria-current={selected || undefined}
      data-type={cell.type}
      data-presence={presence}
      data-role={session.roleOf(cell.id)}
      data-status={statusOf(props)}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a selected cell takes commands from the keyboard
      tabIndex={0}
      onFocusIn={() => session.select(cell.id)}
      onFocusOut={onFocusOut}
      onKeyDown={(event) => event.target === frame.current && onCommandKey(event, session, cell.id)}
      onPointerEnter={() => setHovered(true)}
      onPointerLeave={() => setHovered(false)}
    >
      <div class="cell-gutter">
        <span class="cell-number" aria-hidden="true">
          {index + 1}
        </span>
        {cell.type === "code" && (hovered || selected || props.edited) && (
          <button
            type="button"
            class="icon-button"
            title="Run (Shift+Enter)"
            aria-label={`Run cell ${index + 1}`}
            data-interactive
            onClick={() => perform(commands.run, session, cell.id)}
          >
            <Icon name="run" />
          </button>
        )}
      </div>
      <div class="cell-body">
        {rival && <ConflictNote session={session} copy={cell} rival={rival} />}
        {(hovered || selected) && <CellActions {...props} />}
        {cell.type === "code" ? (
          <CodeCell {...props} result={result} presence={presence} />
        ) : (
          <MarkdownCell {...props} presence={presence} />
        )}
        {session.assignment && <session.assignment.Below cell={cell.id} />}
      </div>
    </div>
  );
}

function statusOf({ cell, result, edited, queued, progress }: CellProps): string | undefined {
  if (cell.type !== "code") return undefined;
  if (progress) return "running";
  if (edited) return "edited";
  if (queued || !result) return "queued";
  return result.error?.waits_for || isBlank(result.error) ? "waiting" : result.status;
}
