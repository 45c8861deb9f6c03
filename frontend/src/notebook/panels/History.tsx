import { useState } from "preact/hooks";
import { type Cell, notebooks } from "../../api/notebooks";
import { Code } from "../../editor/Code";
import { count, moment } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { useStore } from "../../ui/store";
import { attempt, toasts } from "../../ui/toasts";
import { useAnswer } from "../../ui/useAnswer";
import { sameCell, sameContent } from "../state/content";
import type { Session } from "../state/session";
import { Remark } from "./Remark";

export function History({ session }: { session: Session }) {
  const { id, status } = useStore(session.saver);
  const { answer, trouble } = useAnswer(async () => (id ? notebooks.versions(id) : []), [id, status]);
  const [open, setOpen] = useState<number>();
  return (
    <>
      <Remark trouble={trouble} empty={!id && "An example has no history. Yours begins with your first edit."} />
      <ul class="rows">
        {answer?.map(({ version, saved_at, cell_count }, i) => (
          <li key={version}>
            <button
              type="button"
              class="row"
              aria-expanded={open === version}
              onClick={() => setOpen(open === version ? undefined : version)}
            >
              <span class="row-head">
                {moment(saved_at)}
                <span class="faint">
                  {i === 0 ? "latest" : `version ${version}`} · {count(cell_count, "cell")}
                </span>
              </span>
            </button>
            {id && open === version && <Version session={session} id={id} version={version} />}
          </li>
        ))}
      </ul>
    </>
  );
}

/** What restoring a version would change, and the button that does it. */
function Version({ session, id, version }: { session: Session; id: string; version: number }) {
  const now = useStore(session.draft);
  const { answer: then, trouble } = useAnswer(() => notebooks.version(id, version), [version]);
  if (!then) return <Remark trouble={trouble} />;
  if (sameContent(then, now)) return <Remark empty="This is what the notebook holds now." />;

  const different = then.cells.filter((cell) => !sameCell(cell, session.draft.cell(cell.id)));
  const added = now.cells.filter((cell) => !then.cells.some(({ id }) => id === cell.id));
  const changes = [
    then.title !== now.title && `The title was “${then.title}”.`,
    then.seed !== now.seed && `The seed was ${then.seed}.`,
    added.length > 0 && `${count(added.length, "cell")} did not exist yet.`,
  ].filter(Boolean);
  const restore = () =>
    attempt("restore that version", async () => {
      // What the page shows must be a version itself before it is replaced.
      await session.stored();
      // A lab may have been mended since, and only the server knows what of it must stay.
      if (session.assignment) await notebooks.restoreVersion(id, version).then(() => session.saver.refresh());
      else session.replace(then);
      toasts.show({ text: `Restored version ${version}. The later ones are still in the history.` });
    });
  const preview = (cell: Cell) => (
    <div key={cell.id}>
      <p class="eyebrow">Cell {then.cells.indexOf(cell) + 1} was</p>
      {cell.type === "code" ? <Code source={cell.source} /> : <pre class="code">{cell.source}</pre>}
    </div>
  );

  return (
    <div class="row-more">
      <button type="button" class="button" onClick={restore}>
        <Icon name="undo" /> Restore this version
      </button>
      <Remark empty={changes.join(" ") || (different.length === 0 && "The cells were in another order.")} />
      {different.map(preview)}
    </div>
  );
}
