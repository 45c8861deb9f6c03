import { useEffect, useState } from "preact/hooks";
import { type NotebookSummary, notebooks, pageOf } from "../api/notebooks";
import { Gallery } from "../gallery/Gallery";
import { FileButton } from "../ui/FileButton";
import { FileDrop } from "../ui/FileDrop";
import { count, moment } from "../ui/format";
import { Icon, IconButton } from "../ui/Icon";
import { Shelf } from "../ui/Shelf";
import { TextField } from "../ui/TextField";
import { attempt, Toasts, toasts } from "../ui/toasts";
import { useAnswer } from "../ui/useAnswer";
import { NewNotebookButton } from "./NewNotebookButton";

/** Does something to a notebook, then lists them anew. */
type Act = (what: string, task: () => Promise<unknown>) => Promise<void>;

export function ListPage() {
  const [inTrash, setInTrash] = useState(false);
  const [query, setQuery] = useState("");
  const listBoth = () => Promise.all([notebooks.list(false), notebooks.list(true)]);
  const { answer, trouble, askAgain: relist } = useAnswer(listBoth, []);
  const act: Act = (what, task) => attempt(what, task).then(relist);
  // Back may bring up the page just as it was left.
  useEffect(() => addEventListener("pageshow", (event) => event.persisted && relist()), []);

  async function importAll(files: File[]) {
    for (const file of files) {
      await act(`import ${file.name}`, async () => {
        const { id } = await notebooks.import(file);
        if (files.length === 1) location.assign(pageOf(id));
      });
    }
  }

  const shown = answer?.[inTrash ? 1 : 0].filter(({ title }) => title.toLowerCase().includes(query.toLowerCase()));
  const empty = inTrash ? "The trash is empty." : "No notebooks yet. Start one, import one, or edit an example below.";
  const tab = (label: string, trash: boolean) => (
    <button type="button" class="button quiet" aria-pressed={inTrash === trash} onClick={() => setInTrash(trash)}>
      {label} <span class="tally">{answer?.[trash ? 1 : 0].length}</span>
    </button>
  );

  return (
    <div class="page">
      <div class="list-bar">
        <h1>Notebooks</h1>
        <FileButton accept=".ipynb" onFiles={importAll}>
          <Icon name="upload" /> Import .ipynb
        </FileButton>
        <NewNotebookButton primary />
      </div>
      <div class="list-bar">
        {tab("Yours", false)}
        {tab("Trash", true)}
        <input
          type="search"
          class="field"
          aria-label="Find a notebook"
          placeholder="Find by title"
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
      </div>
      <Shelf trouble={trouble} empty={query ? `No title has “${query}” in it.` : empty}>
        {shown?.map((notebook) => (
          <Row key={notebook.id} notebook={notebook} inTrash={inTrash} act={act} />
        ))}
      </Shelf>
      {(answer ?? trouble) && <Gallery />}
      <FileDrop kinds="Jupyter notebooks (.ipynb)" onDrop={importAll} />
      <Toasts />
    </div>
  );
}

function Row({ notebook, inTrash, act }: { notebook: NotebookSummary; inTrash: boolean; act: Act }) {
  const { id, title, cell_count, saved_at } = notebook;
  const [renaming, setRenaming] = useState(false);
  const restore = () => act(`restore “${title}”`, () => notebooks.restore(id));
  const trash = () =>
    act(`move “${title}” to the trash`, async () => {
      await notebooks.trash(id);
      toasts.show({ text: `Moved “${title}” to the trash.`, action: { label: "Undo", run: restore } }, id);
    });
  const deleteForever = () =>
    confirm(`Delete “${title}” and its history for good?`) &&
    act(`delete “${title}”`, () => notebooks.deleteForever(id));

  return (
    <li>
      {renaming ? (
        <TextField
          eager
          class="shelf-title"
          label="Title"
          value={title}
          onCommit={(text) => act(`rename “${title}”`, () => notebooks.rename(id, text))}
          onLeave={() => setRenaming(false)}
        />
      ) : (
        <a class="shelf-title" href={pageOf(id)}>
          {title}
        </a>
      )}
      <span class="shelf-fact">{count(cell_count, "cell")}</span>
      <time class="shelf-fact" dateTime={saved_at}>
        {moment(saved_at)}
      </time>
      {inTrash ? (
        <span class="shelf-actions">
          <IconButton icon="undo" label={`Restore ${title}`} onClick={restore} />
          <IconButton icon="remove" label={`Delete ${title} for good`} onClick={deleteForever} />
        </span>
      ) : (
        <span class="shelf-actions">
          <IconButton icon="edit" label={`Rename ${title}`} onClick={() => setRenaming(true)} />
          <IconButton
            icon="copy"
            label={`Duplicate ${title}`}
            onClick={() => act(`duplicate “${title}”`, () => notebooks.duplicate(id))}
          />
          <IconButton icon="remove" label={`Move ${title} to the trash`} onClick={trash} />
        </span>
      )}
    </li>
  );
}
