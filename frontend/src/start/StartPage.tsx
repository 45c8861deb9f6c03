import { useEffect } from "preact/hooks";
import { pageOf } from "../api/notebooks";
import { Gallery } from "../gallery/Gallery";
import { NewNotebookButton } from "../list/NewNotebookButton";
import { Banner } from "../notebook/Banner";
import { CellList } from "../notebook/cells/CellList";
import type { Session } from "../notebook/state/session";
import { occupyTab } from "../notebook/tab";
import { receive } from "../notebook/transfer";
import { FileDrop } from "../ui/FileDrop";
import { useStore } from "../ui/store";
import { Toasts } from "../ui/toasts";
import { Frontispiece } from "./Frontispiece";
import "./start.css";

export function StartPage({ session }: { session: Session }) {
  const { id } = useStore(session.saver);
  useEffect(() => occupyTab(session), [session]);
  return (
    <div class="page start">
      <div class="start-opening">
        <div class="start-words">
          <h1>See the shape of uneven data.</h1>
          <p>
            Deckle is a notebook for ragged tensors, records and probability distributions. Write TensorFlow, and it
            draws every result as you go.
          </p>
          <div class="start-actions">
            <a class="button primary" href="/examples/tour">
              Take the tour
            </a>
            <NewNotebookButton />
          </div>
          <Frontispiece />
        </div>
        <section class="start-example" aria-label="A working example">
          <Banner session={session} />
          <p class="start-hint">
            {id ? (
              <>
                This is now one of your notebooks. <a href={pageOf(id)}>Open it in full</a>
              </>
            ) : (
              <>
                These cells are live. Change a number and{" "}
                {matchMedia("(hover: none)").matches ? (
                  "tap ▶"
                ) : (
                  <>
                    press <kbd>Shift+Enter</kbd>
                  </>
                )}
                .
              </>
            )}
          </p>
          <CellList session={session} />
        </section>
      </div>
      <Gallery />
      <FileDrop onDrop={(files) => receive(session, files)} />
      <Toasts />
    </div>
  );
}
