import type { Content } from "../../api/notebooks";
import { newId } from "./content";

/** Edits that the server has not acknowledged. This is a stored format: later versions must read it. */
export interface Unsaved {
  /** What the edits were made to. */
  base: Content;
  content: Content;
  /** A save whose answer never came, and which the server may or may not hold. */
  sent?: Content;
}

/** Keeps a tab's unsaved edits in the browser, where they outlast the tab. */
export class Outbox {
  private readonly tab = newId();

  /** `storage` is a function because a browser that blocks storage throws at the very mention of it. */
  constructor(private readonly storage: () => Storage = () => localStorage) {}

  /** Tells whether the browser took them: its storage may be full or switched off. */
  keep(notebook: string, unsaved: Unsaved): boolean {
    return attempt(() => this.storage().setItem(prefix(notebook) + this.tab, JSON.stringify(unsaved)));
  }

  clear(notebook: string): void {
    attempt(() => this.storage().removeItem(prefix(notebook) + this.tab));
  }

  /** Offers what other tabs left behind, and forgets whatever `adopt` says is now safe elsewhere. */
  collect(notebook: string, adopt: (unsaved: Unsaved) => boolean): void {
    attempt(() => {
      const storage = this.storage();
      const keys = Array.from({ length: storage.length }, (_, i) => storage.key(i) ?? "");
      for (const key of keys.filter((key) => key.startsWith(prefix(notebook)))) {
        attempt(() => adopt(JSON.parse(storage.getItem(key) ?? "")) && storage.removeItem(key));
      }
    });
  }
}

function prefix(notebook: string): string {
  return `deckle.unsaved.${notebook}.`;
}

function attempt(action: () => void): boolean {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}
