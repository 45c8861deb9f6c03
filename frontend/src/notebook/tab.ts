import { pageOf } from "../api/notebooks";
import { setTitle } from "../ui/mount";
import { drawEveryCell } from "./cells/presence";
import { SAVED_CHANNEL } from "./state/courier";
import type { Session } from "./state/session";

/** Ties a session to its browser tab: the title and address, closing, and the other tabs on the same notebook. */
export function occupyTab({ draft, saver }: Session): void {
  const tabs = new BroadcastChannel(SAVED_CHANNEL);
  tabs.onmessage = ({ data }) => data === saver.state.id && saver.refresh();

  const showTitle = () => {
    if (saver.state.id) setTitle(draft.state.title);
  };
  draft.subscribe(showTitle);

  let before = saver.state;
  saver.subscribe((state) => {
    if (state.id && !before.id) {
      history.replaceState(null, "", pageOf(state.id));
      showTitle();
    }
    if (state.status === "saved" && before.status !== "saved") {
      tabs.postMessage(state.id);
      // A notebook that was deleted for good has been stored anew, and its old kernel is gone.
      if (!location.pathname.endsWith(state.id)) location.replace(pageOf(state.id));
    }
    before = state;
  });

  addEventListener("beforeprint", drawEveryCell);

  const catchUp = () => void (saver.state.status === "saving" ? saver.flush() : saver.refresh());
  addEventListener("focus", catchUp);
  document.addEventListener("visibilitychange", catchUp);
  addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    void saver.flush();
  });
  addEventListener("beforeunload", (event) => {
    if (saver.state.status === "saving") void saver.flush();
    if (!saver.state.safe) event.preventDefault();
  });
}
