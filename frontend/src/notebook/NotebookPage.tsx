import { useEffect } from "preact/hooks";
import { FileDrop } from "../ui/FileDrop";
import { Toasts } from "../ui/toasts";
import { Banner } from "./Banner";
import { CellList } from "./cells/CellList";
import { Panel } from "./panels/Panel";
import type { Session } from "./state/session";
import { Toolbar } from "./Toolbar";
import { occupyTab } from "./tab";
import { receive } from "./transfer";
import "./notebook.css";

export function NotebookPage({ session }: { session: Session }) {
  useEffect(() => occupyTab(session), [session]);
  return (
    <div class="notebook">
      <div class="notebook-head">
        <Toolbar session={session} />
        <Banner session={session} />
      </div>
      <div class="notebook-body">
        <div class="sheet">
          {session.assignment && <session.assignment.Heading />}
          <CellList session={session} />
        </div>
        <Panel session={session} />
      </div>
      <FileDrop onDrop={(files) => receive(session, files)} />
      <Toasts />
    </div>
  );
}
