import type { Content } from "../../api/notebooks";
import { newId, sameContent } from "./content";

/** Edits that the server has not acknowledged. This is a stored format: later versions must read it. */
export interface Unsaved {
  /** What the edits were made to. */
  base: Content;
  content: Content;
  /** A save whose answer never came, and which the server may or may not hold. */
  sent?: Content;
}

/** One tab's `Unsaved`, as the browser holds it. */
export interface Kept {
  notebook: string;
  key: string;
  text: string;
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

  /** What every tab, open or closed, has kept. */
  all(): Kept[] {
    const found: Kept[] = [];
    attempt(() => {
      const storage = this.storage();
      for (let i = 0; i < storage.length; i++) {
        const key = storage.key(i) ?? "";
        const notebook = key.match(/^deckle\.unsaved\.(.+)\./)?.[1];
        if (notebook) found.push({ notebook, key, text: storage.getItem(key) ?? "" });
      }
    });
    return found;
  }

  /** Forgets edits that are safe elsewhere, unless their tab has added to them since. */
  forget({ key, text }: Kept): void {
    attempt(() => this.storage().getItem(key) === text && this.storage().removeItem(key));
  }

  /** Offers what other tabs left behind, and forgets whatever `adopt` says is now safe elsewhere. */
  collect(notebook: string, adopt: (unsaved: Unsaved) => boolean): void {
    for (const kept of this.all().filter((kept) => kept.notebook === notebook)) {
      attempt(() => adopt(JSON.parse(kept.text)) && this.forget(kept));
    }
  }
}

/** What the edits were made to, given what the server holds now. */
export function baseOf({ base, sent }: Unsaved, stored: Content): Content {
  return sent && sameContent(sent, stored) ? sent : base;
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
