import { files } from "../api/files";
import { type Cell, notebooks, pageOf } from "../api/notebooks";
import { download } from "../ui/download";
import { bytes } from "../ui/format";
import { attempt, toasts } from "../ui/toasts";
import { nameFor } from "./sameName";
import { loadingCall, loadingCode, valueName } from "./state/python";
import type { Session } from "./state/session";

/** Takes files from the user: a data file is stored and gets a cell that loads it, and a notebook is imported. */
export async function receive(session: Session, dropped: File[]): Promise<void> {
  for (const file of dropped) {
    await attempt("load the file", () => (/\.ipynb$/i.test(file.name) ? offerImport(file) : upload(session, file)));
  }
}

async function offerImport(file: File): Promise<void> {
  const { id, title } = await notebooks.import(file);
  const open = () => location.assign(pageOf(id));
  toasts.show({ text: `Imported “${title}” as a new notebook.`, action: { label: "Open", run: open } });
}

async function upload(session: Session, file: File): Promise<void> {
  const name = await nameFor(file);
  if (name === undefined) return;
  const sending = new AbortController();
  const cancel = { label: "Cancel", run: () => sending.abort() };
  const onProgress = (share: number) =>
    toasts.show(
      share < 1
        ? { text: `Sending ${file.name} (${bytes(file.size)})`, progress: share, action: cancel }
        : { text: `Reading ${file.name}`, progress: "unknown", action: cancel },
      file,
    );
  onProgress(0);
  try {
    await files.upload(name, file, onProgress, sending.signal);
    if (session.draft.state.cells.some(({ source }) => source.includes(loadingCall(name)))) session.run();
    else session.add(loadingCode(name));
  } catch (error) {
    if (!sending.signal.aborted) throw error;
  } finally {
    toasts.dismiss(file);
  }
}

export function saveValue(session: Session, cell: Cell, extension: string): void {
  void attempt("save the value", async () => {
    const content = await notebooks.file(session.kernel, `cells/${cell.id}/value.${extension}`);
    download(`${valueName(cell.source, "value")}.${extension}`, content);
  });
}

export function exportAs(session: Session, extension: "ipynb" | "py" | "html"): void {
  void attempt("export the notebook", async () => {
    const content =
      extension === "html"
        ? await (await import("./snapshot")).snapshot(session)
        : await notebooks.file(await session.stored(), `export.${extension}`);
    download(`${session.draft.state.title}.${extension}`, content);
  });
}
