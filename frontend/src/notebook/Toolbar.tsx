import { signedInAs } from "../api/accounts";
import { notebooks, pageOf } from "../api/notebooks";
import { share } from "../sharing/share";
import { Icon } from "../ui/Icon";
import { Menu } from "../ui/Menu";
import { useStore } from "../ui/store";
import { TextField } from "../ui/TextField";
import { attempt } from "../ui/toasts";
import { stop } from "./keys";
import { PANELS } from "./panels/Panel";
import { newSeed } from "./state/content";
import type { SaveState } from "./state/saver";
import type { PanelName, Session } from "./state/session";
import { exportAs } from "./transfer";

const SAVE_LABELS: Record<SaveState["status"], string> = {
  example: "Example: edit it to keep a copy",
  saved: "Saved",
  saving: "Saving…",
  offline: "Kept in this browser",
  refused: "Not saved",
};

export function Toolbar({ session }: { session: Session }) {
  const { title, seed } = useStore(session.draft);
  const { status, safe } = useStore(session.saver);
  const { progress } = useStore(session.runner);
  const { panel } = useStore(session);
  const panelButton = (name: PanelName) => (
    <button
      type="button"
      class="button quiet panel-button"
      title={PANELS[name].title}
      aria-label={PANELS[name].title}
      aria-pressed={panel === name}
      onClick={() => session.togglePanel(name)}
    >
      <Icon name={PANELS[name].icon} />
      <span>{PANELS[name].title}</span>
    </button>
  );
  const duplicate = () =>
    attempt("duplicate the notebook", async () =>
      location.assign(pageOf((await notebooks.duplicate(await session.stored())).id)),
    );
  const trash = () =>
    attempt("move the notebook to the trash", async () => {
      await notebooks.trash(await session.stored());
      await session.saver.refresh();
    });

  return (
    <div class="toolbar">
      <div class="toolbar-name">
        <h1 class="visually-hidden">{title}</h1>
        <TextField class="title-field" label="Title" value={title} onCommit={(text) => session.rename(text)} />
        <span class="save-state" role="status" data-state={status}>
          {SAVE_LABELS[status === "offline" && !safe ? "refused" : status]}
        </span>
      </div>
      <div class="toolbar-group">
        <button
          type="button"
          class="button quiet run-all"
          onClick={() => (progress ? stop(session) : session.runAll())}
        >
          <Icon name={progress ? "stop" : "run"} /> {progress ? "Stop" : "Run all"}
        </button>
        {session.assignment ? <session.assignment.Actions /> : <Seed session={session} seed={seed} />}
      </div>
      <div class="toolbar-group">
        {panelButton("variables")}
        {panelButton("reference")}
        {panelButton("files")}
        {panelButton("history")}
        <Menu
          icon="more"
          label="More for this notebook"
          items={[
            ...(signedInAs() ? [{ label: "Share a read-only link", action: () => share(() => session.stored()) }] : []),
            { label: "Export for Jupyter", hint: ".ipynb", action: () => exportAs(session, "ipynb") },
            { label: "Export as a script", hint: ".py", action: () => exportAs(session, "py") },
            { label: "Export with its pictures", hint: ".html", action: () => exportAs(session, "html") },
            { label: "Undo", hint: "Z", apart: true, action: () => session.undo() },
            { label: "Redo", hint: "Shift+Z", action: () => session.redo() },
            { label: "Keys", hint: "H", action: () => session.togglePanel("keys") },
            { label: "Duplicate the notebook", apart: true, action: duplicate },
            { label: "Move to the trash", action: trash },
          ]}
        />
      </div>
    </div>
  );
}

function Seed({ session, seed }: { session: Session; seed: number }) {
  return (
    <>
      <button
        type="button"
        class="button quiet draw-again"
        title="Run with a new random seed"
        aria-label="Draw again"
        onClick={() => session.reseed(newSeed())}
      >
        <Icon name="dice" /> <span>Draw again</span>
      </button>
      <span class="seed">
        <span aria-hidden="true">seed</span>
        <TextField
          label="Seed"
          value={String(seed)}
          onCommit={(text) => /^\d+$/.test(text) && Number.isSafeInteger(Number(text)) && session.reseed(Number(text))}
        />
      </span>
    </>
  );
}
