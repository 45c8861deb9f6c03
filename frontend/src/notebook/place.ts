import type { Session } from "./state/session";

/** Long enough for the pictures near the window to be drawn, once their run has ended. */
const DRAWING_MS = 1000;

const key = () => `deckle.place.${location.pathname}`;
const frames = () => [...document.querySelectorAll(".cell")];

/**
 * Brings a reload, or Back, to the cell that was being read. The browser would go by pixels, which lead elsewhere while
 * the outputs have yet to come.
 */
export function keepPlace(session: Session): void {
  history.scrollRestoration = "manual";
  addEventListener("pagehide", () => {
    const index = frames().findIndex((frame) => frame.getBoundingClientRect().bottom > innerHeight / 4);
    stored((storage) => storage.setItem(key(), (scrollY > 0 && session.draft.state.cells[index]?.id) || ""));
  });

  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const id = arrival?.type !== "navigate" && stored((storage) => storage.getItem(key()));
  if (!id || !session.draft.cell(id)) return;
  session.select(id);
  holdInView(session, id);
}

/** Follows a cell while the outputs around it arrive, unless the reader moves first. */
function holdInView(session: Session, id: string): void {
  const growth = new ResizeObserver(() => frames()[session.draft.indexOf(id)]?.scrollIntoView());
  const letGo = () => growth.disconnect();
  growth.observe(document.body);
  for (const move of ["wheel", "pointerdown", "keydown"]) addEventListener(move, letGo, { once: true, passive: true });
  session.runner.subscribe(({ ended }) => {
    if (ended > 0) setTimeout(letGo, DRAWING_MS);
  });
}

/** A browser may have its storage switched off. */
function stored<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}
