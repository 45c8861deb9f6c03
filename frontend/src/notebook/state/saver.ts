import { type Content, type Notebook, type NotebookRoutes, notebooks } from "../../api/notebooks";
import { isUnanswered, messageOf, RequestError } from "../../api/request";
import { Store } from "../../ui/store";
import { bare, contentOf, sameContent } from "./content";
import type { Draft } from "./draft";
import { merge } from "./merge";
import { baseOf, Outbox } from "./outbox";

const SAVE_DELAY_MS = 400;
const RETRY_DELAY_MS = 1500;

export interface SaveState {
  /** Empty for an example, until its first edit stores a copy. */
  id: string;
  status: "example" | "saved" | "saving" | "offline" | "refused";
  /** Why the server refused. */
  detail: string;
  /** Whether closing the tab now would lose nothing. */
  safe: boolean;
  trashed: boolean;
  conflicts: ReadonlyMap<string, string>;
  /** Counts the times that edits from elsewhere were taken in. */
  merges: number;
}

/** Keeps a draft saved: first in the browser, then on the server, merging with what other tabs have saved. */
export class Saver extends Store<SaveState> {
  private base: Content;
  private version: number;
  private sent: Content | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly draft: Draft,
    stored: Notebook | undefined,
    private readonly routes: Pick<NotebookRoutes, "create" | "get" | "save"> = notebooks,
    private readonly outbox = new Outbox(),
  ) {
    const status = stored ? "saved" : "example";
    super({
      id: stored?.id ?? "",
      status,
      detail: "",
      safe: true,
      trashed: !!stored?.trashed,
      conflicts: new Map(),
      merges: 0,
    });
    this.base = contentOf(draft.state);
    this.version = stored?.version ?? 0;
    if (!stored) return;
    outbox.collect(stored.id, (unsaved) => {
      this.takeIn(baseOf(unsaved, stored), unsaved.content, draft.state);
      this.edited();
      return this.state.safe;
    });
  }

  /** Call after each edit. A save follows shortly, even while the typing goes on. */
  edited(): void {
    const failing = this.state.status === "offline" || this.state.status === "refused";
    this.update({ status: failing ? this.state.status : "saving", safe: this.keepInBrowser() });
    this.timer ??= setTimeout(() => this.flush(), SAVE_DELAY_MS);
  }

  /** Saves now, and tells whether the server then holds what the page shows. */
  flush(): Promise<boolean> {
    return this.inTurn(async () => {
      clearTimeout(this.timer);
      this.timer = undefined;
      try {
        if (!this.state.id) await this.create();
        if (this.sent) await this.save(this.sent);
        if (this.dirty) await this.save(contentOf(this.draft.state));
        if (this.dirty) this.edited();
        else this.outbox.clear(this.state.id);
        this.update(this.dirty ? { status: "saving" } : { status: "saved", safe: true });
        return true;
      } catch (error) {
        this.failed(error);
        return false;
      }
    });
  }

  /** Takes in what has been saved elsewhere. Unsaved edits wait for their own save to do so. */
  refresh(): Promise<void> {
    return this.inTurn(async () => {
      if (!this.state.id || this.state.status !== "saved") return;
      const latest = await this.routes.get(this.state.id).catch(() => undefined);
      if (latest) this.rebase(latest);
    });
  }

  settle(copy: string): void {
    this.update({ conflicts: new Map([...this.state.conflicts].filter(([id]) => id !== copy)) });
  }

  /** The version that the server last confirmed. */
  get savedVersion(): number {
    return this.version;
  }

  private get dirty(): boolean {
    return !sameContent(this.draft.state, this.base);
  }

  private inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(task);
    this.queue = result;
    return result;
  }

  private async create(): Promise<void> {
    const content = contentOf(this.draft.state);
    const { id, version } = await this.routes.create(content);
    [this.base, this.version] = [content, version];
    this.update({ id });
  }

  /** Until its answer comes, the same content is sent again: or else a lost answer would look like a conflict. */
  private async save(content: Content): Promise<void> {
    const { id } = this.state;
    this.sent = content;
    this.keepInBrowser();
    try {
      const { version } = await this.routes.save(id, this.version, this.slim(content));
      [this.base, this.version, this.sent] = [content, version, undefined];
      this.update({ trashed: false });
    } catch (error) {
      if (!isUnanswered(error)) this.sent = undefined;
      const status = error instanceof RequestError ? error.status : 0;
      if (status === 404) {
        // The notebook has been deleted for good, but these edits have not.
        await this.create();
        this.outbox.clear(id);
      } else if (status === 409) {
        this.rebase(await this.routes.get(id));
        if (this.dirty) await this.save(contentOf(this.draft.state));
      } else {
        throw error;
      }
    }
  }

  private failed(error: unknown): void {
    this.update({
      status: isUnanswered(error) ? "offline" : "refused",
      detail: messageOf(error),
      safe: this.keepInBrowser(),
    });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), RETRY_DELAY_MS);
  }

  private rebase(latest: Notebook): void {
    this.update({ trashed: !!latest.trashed });
    if (latest.version === this.version) return;
    const base = this.base;
    [this.base, this.version] = [contentOf(latest), latest.version];
    this.takeIn(base, this.draft.state, latest);
  }

  private takeIn(base: Content, ours: Content, theirs: Content): void {
    const { content, conflicts } = merge(base, ours, theirs);
    this.draft.set(content);
    this.update({ conflicts: new Map([...this.state.conflicts, ...conflicts]), merges: this.state.merges + 1 });
  }

  private keepInBrowser(): boolean {
    const { id } = this.state;
    const unsaved = {
      base: this.slim(this.base),
      content: this.slim(this.draft.state),
      sent: this.sent && this.slim(this.sent),
    };
    return id !== "" && this.outbox.keep(id, unsaved);
  }

  /** The server keeps the metadata of the cells that it has, so only a new cell's need travel. */
  private slim({ title, seed, cells }: Content): Content {
    const stored = new Set(this.base.cells.map((cell) => cell.id));
    return { title, seed, cells: cells.map((cell) => (stored.has(cell.id) ? bare(cell) : cell)) };
  }
}
