import type { FunctionComponent } from "preact";
import type { Cell } from "../../api/notebooks";
import type { Change } from "./draft";

/** What the page adds to a notebook that was handed out, as a lab is. Its seed stays, and so do the cells that came with it. */
export interface Assignment {
  /** Above the first cell. */
  Heading: FunctionComponent;
  /** In the toolbar, in place of the seed. */
  Actions: FunctionComponent;
  Below: FunctionComponent<{ cell: string }>;
}

/** A cell that was handed out is a blank to fill, or else locked. A copy of one is neither. */
export function roleOf(cell: Cell | undefined): "answer" | "locked" | undefined {
  const handedOut = cell?.metadata?.deckle_lab as { cell?: string } | undefined;
  if (!cell || handedOut?.cell !== cell.id) return undefined;
  return cell.metadata?.editable ? "answer" : "locked";
}

/** Whether a change to `cell` is one that the server would refuse to save. */
export function isForbidden(change: Change, cell: Cell | undefined): boolean {
  const role = roleOf(cell);
  return change.kind === "set" && !("type" in change.fields) ? role === "locked" : role !== undefined;
}
