import type { FunctionComponent } from "preact";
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
  if (!panel) return null;
  const { title, Body } = PANELS[panel];
  return (
    <section class="panel" aria-labelledby="panel-title">
      <header>
        <h2 id="panel-title">{title}</h2>
        <IconButton icon="close" label="Close the panel" onClick={() => session.togglePanel(panel)} />
      </header>
      <Body session={session} />
    </section>
  );
}
