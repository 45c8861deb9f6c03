import type { ComponentChildren } from "preact";
import { notebooks } from "../api/notebooks";
import { sentence } from "../ui/format";
import { Icon } from "../ui/Icon";
import { useStore } from "../ui/store";
import { attempt } from "../ui/toasts";
import type { Session } from "./state/session";
import "./note.css";

/** Says what stands between the notebook and being saved and up to date, if anything does. */
export function Banner({ session }: { session: Session }) {
  const { status, detail, safe, trashed, conflicts } = useStore(session.saver);
  const { trouble } = useStore(session.runner);
  useStore(session.draft);
  const conflict = [...conflicts.keys()].find((id) => session.draft.cell(id));
  const kept = safe
    ? "Your edits are kept in this browser, and will be sent as soon as they can be."
    : "Keep this tab open: it alone holds your edits, and will send them as soon as it can.";
  const restore = () =>
    attempt("restore the notebook", async () => {
      await notebooks.restore(await session.stored());
      await session.saver.refresh();
    });

  if (status === "offline") return note(`The server does not answer. ${kept}`);
  if (status === "refused") return note(`Not saved: ${detail}. ${kept}`);
  if (trouble) return note(`The outputs may be out of date. ${sentence(trouble)}`);
  if (trashed) return note("This notebook is in the trash.", action("Restore", restore));
  if (!conflict) return null;
  const show = () => session.focus({ id: conflict, editor: false });
  return note("A cell was changed both here and elsewhere. Both versions are kept.", action("Show", show));
}

function note(text: string, button?: ComponentChildren) {
  return (
    <div class="note banner" role="alert">
      <Icon name="warning" />
      <p>{text}</p>
      {button}
    </div>
  );
}

function action(label: string, onClick: () => void) {
  return (
    <button type="button" class="button" onClick={onClick}>
      {label}
    </button>
  );
}
