import { useEffect } from "preact/hooks";

/** Browsers refuse a history that is rewritten many times a second. */
const DELAY_MS = 250;

/** Keeps a page's state, or its address, in the browser's history, so that a reload loses nothing. */
export function useHistoryEntry(state: unknown, address?: string): void {
  useEffect(() => {
    const timer = setTimeout(() => history.replaceState(state, "", address), DELAY_MS);
    return () => clearTimeout(timer);
  }, [state, address]);
}
