import { useEffect, useState } from "preact/hooks";
import { pageOfClass } from "../api/classes";
import { gradesOf, type Lab, type LabChanges, labs } from "../api/labs";
import { type Notebook, pageOf } from "../api/notebooks";
import { messageOf } from "../api/request";
import { count, sentence } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Menu } from "../ui/Menu";
import { setTitle } from "../ui/mount";
import { TextField } from "../ui/TextField";
import { attempt, Toasts, toasts } from "../ui/toasts";
import { updateLab } from "./authoring";
import { DueTime } from "./DueTime";
import { LiveBoard } from "./LiveBoard";
import "../forms/forms.css";
import "../notebook/note.css";
import "./lab.css";

/** A lab as its teacher has it: its settings, and the board. */
export function LabPage({ opened }: { opened: Lab }) {
  const [lab, setLab] = useState(opened);
  const [fault, setFault] = useState<string>();
  const { id, title, published } = lab;
  const change = (what: string, changes: LabChanges) =>
    attempt(what, async () => setLab(await labs.change(id, changes)));
  const visit = (what: string, get: (id: string) => Promise<Notebook>) =>
    attempt(what, async () => location.assign(pageOf((await get(id)).id)));
  useEffect(() => setTitle(title), [title]);

  /** Tells whether the notebook was fit for it. */
  async function mend(): Promise<boolean> {
    setFault(undefined);
    toasts.show({ text: "Trying the model answers…", progress: "unknown" }, "mend");
    try {
      setLab(await updateLab(lab, await labs.source(id)));
      toasts.show({ text: published ? "Updated. Students keep their answers." : "Updated." }, "mend");
      return true;
    } catch (error) {
      toasts.dismiss("mend");
      setFault(messageOf(error));
      return false;
    }
  }
  /** A draft follows its notebook unasked, since no student has it. */
  const whenCurrent = (task: () => Promise<void>) => async () =>
    (published || !lab.outdated || (await mend())) && task();
  const remove = () =>
    confirm(`Delete “${title}” with all its submissions and grades? Students keep their notebooks.`) &&
    attempt("delete the lab", async () => {
      await labs.remove(id);
      location.assign(pageOfClass(lab.class_id));
    });

  return (
    <div class="page lab">
      <p class="eyebrow">
        <a href={pageOfClass(lab.class_id)}>Class</a> · {published ? "Published" : "Draft, hidden from students"}
      </p>
      <div class="list-bar">
        <h1 class="visually-hidden">{title}</h1>
        <span class="lab-name">
          <TextField
            class="page-title"
            label="Title of the lab"
            value={title}
            onCommit={(text) => change("rename the lab", { title: text })}
          />
        </span>
        <button type="button" class="button" onClick={whenCurrent(() => visit("preview the lab", labs.preview))}>
          Preview as a student
        </button>
        {published ? (
          <a class="button" href={gradesOf(id)} download>
            <Icon name="download" /> Grades
          </a>
        ) : (
          <button
            type="button"
            class="button primary"
            onClick={whenCurrent(() => change("publish the lab", { published: true }))}
          >
            Publish
          </button>
        )}
        <Menu
          icon="more"
          label="More for this lab"
          items={[
            ...(published
              ? [{ label: "Hide from students", action: () => change("hide the lab", { published: false }) }]
              : []),
            { label: "Update from the notebook and its files", action: mend },
            { label: "Delete the lab", action: remove },
          ]}
        />
      </div>
      <div class="lab-settings">
        <DueTime label="Due" due={lab.due_at} onChange={(due_at) => change("set the due time", { due_at })} />
        <span class="faint">{factsOf(lab)}</span>
        <button type="button" class="button quiet" onClick={() => visit("open the notebook", labs.source)}>
          <Icon name="edit" /> Edit the notebook
        </button>
      </div>
      {lab.outdated && (
        <div class="note">
          <Icon name="warning" />
          <p>Your notebook has changes that the lab does not have yet.</p>
          <button type="button" class="button" onClick={mend}>
            Update the lab
          </button>
        </div>
      )}
      {fault && (
        <p class="form-trouble" role="alert">
          {sentence(fault)}
        </p>
      )}
      <LiveBoard lab={lab} onPoints={(points) => change("set the points", { points })} />
      <Toasts />
    </div>
  );
}

function factsOf({ max_score, files, hidden_files = [] }: Lab): string {
  return [count(max_score, "point"), ...files, ...hidden_files.map((name) => `${name} (tests only)`)].join(" · ");
}
