import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { FileDrop } from "../ui/FileDrop";
import { Toasts } from "../ui/toasts";
import { Banner } from "./Banner";
import { CellList } from "./cells/CellList";
import { FirstSteps } from "./FirstSteps";
import { Panel } from "./panels/Panel";
import { keepPlace } from "./place";
import type { Session } from "./state/session";
import { Toolbar } from "./Toolbar";
import { occupyTab } from "./tab";
import { receive } from "./transfer";
import "./notebook.css";

interface Props {
  session: Session;
  /** Before the first cell, and after the last. */
  above?: ComponentChildren;
  below?: ComponentChildren;
}

export function NotebookPage({ session, above, below }: Props) {
  useEffect(() => occupyTab(session), [session]);
  useEffect(() => keepPlace(session), [session]);
  return (
    <div class="notebook">
      <div class="notebook-head">
        <Toolbar session={session} />
        <Banner session={session} />
      </div>
      <div class="notebook-body">
        <div class="sheet">
          {above}
          <CellList session={session} />
          <FirstSteps session={session} />
          {below}
        </div>
        <Panel session={session} />
      </div>
      <FileDrop onDrop={(files) => receive(session, files)} />
      <Toasts />
    </div>
  );
}
