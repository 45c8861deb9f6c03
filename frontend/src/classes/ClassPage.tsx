import { useEffect, useState } from "preact/hooks";
import { classes, type SchoolClass } from "../api/classes";
import { ClassLabs } from "../labs/ClassLabs";
import { setTitle } from "../ui/mount";
import { TextField } from "../ui/TextField";
import { attempt, Toasts } from "../ui/toasts";
import { Joining } from "./Joining";
import { Roster } from "./Roster";
import "./classes.css";

export function ClassPage({ opened }: { opened: SchoolClass }) {
  const [shown, setShown] = useState(opened);
  const { id, name } = shown;
  const change = (what: string, task: () => Promise<SchoolClass>) => attempt(what, async () => setShown(await task()));
  useEffect(() => setTitle(name), [name]);

  return (
    <div class="page sections">
      <h1 class={shown.teaches ? "visually-hidden" : undefined}>{name}</h1>
      {shown.teaches && (
        <TextField
          class="page-title"
          label="Name of the class"
          value={name}
          onCommit={(text) => change("rename the class", () => classes.change(id, { name: text }))}
        />
      )}
      {shown.teaches && <Joining taught={shown} change={change} />}
      <ClassLabs classId={id} teaches={shown.teaches} />
      {shown.teaches && <Roster classId={id} />}
      <Toasts />
    </div>
  );
}
