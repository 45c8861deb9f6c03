import type { Cell } from "../../api/notebooks";
import { Icon } from "../../ui/Icon";
import type { Session } from "../state/session";
import "../note.css";

/** Heads the copy that holds another tab's version of a cell, until the author chooses between the two. */
export function ConflictNote({ session, copy, rival }: { session: Session; copy: Cell; rival: string }) {
  const choice = (label: string, dropped?: string) => (
    <button
      type="button"
      class="button"
      onClick={() => {
        session.saver.settle(copy.id);
        if (dropped) session.remove(dropped);
      }}
    >
      {label}
    </button>
  );
  return (
    <div class="note conflict" role="alert" data-interactive>
      <Icon name="warning" />
      <p>The cell above was changed elsewhere too. This is that version.</p>
      {choice("Keep mine", copy.id)}
      {choice("Keep this", rival)}
      {choice("Keep both")}
    </div>
  );
}
