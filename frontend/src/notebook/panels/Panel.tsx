import type { FunctionComponent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton, type IconName } from "../../ui/Icon";
import { useStore } from "../../ui/store";
import type { PanelName, Session } from "../state/session";
import { Files } from "./Files";
import { History } from "./History";
import { Keys } from "./Keys";
import { Reference } from "./Reference";
import { Variables } from "./Variables";
import "./panels.css";

export const PANELS: Record<
  PanelName,
  { title: string; icon: IconName; Body: FunctionComponent<{ session: Session }> }
> = {
  variables: { title: "Variables", icon: "variables", Body: Variables },
  reference: { title: "Reference", icon: "book", Body: Reference },
  files: { title: "Data files", icon: "upload", Body: Files },
  history: { title: "History", icon: "history", Body: History },
  keys: { title: "Keys", icon: "keyboard", Body: Keys },
};

/** The column beside the cells. */
export function Panel({ session }: { session: Session }) {
  const { panel } = useStore(session);
  return panel ? <OpenPanel key={panel} session={session} panel={panel} /> : null;
}

/** Takes the keyboard as it opens, and hands it back as it closes. */
function OpenPanel({ session, panel }: { session: Session; panel: PanelName }) {
  const { title, Body } = PANELS[panel];
  const frame = useRef<HTMLElement>(null);
  const opener = useRef(document.activeElement);
  useLayoutEffect(
    () => (frame.current?.querySelector<HTMLElement>("[type=search]") ?? frame.current)?.focus({ preventScroll: true }),
    [],
  );

  function close() {
    if (opener.current instanceof HTMLElement) opener.current.focus({ preventScroll: true });
    session.togglePanel(panel);
  }

  return (
    <section
      class="panel"
      aria-labelledby="panel-title"
      ref={frame}
      tabIndex={-1}
      onKeyDown={(event) => event.key === "Escape" && !event.defaultPrevented && close()}
    >
      <header>
        <h2 id="panel-title">{title}</h2>
        <IconButton icon="close" label="Close the panel" onClick={close} />
      </header>
      <Body session={session} />
    </section>
  );
}
