import { type NotebookRoutes, notebooks } from "../../api/notebooks";
import { isUnanswered, RequestError } from "../../api/request";
import { merge } from "./merge";
import { baseOf, type Kept, Outbox, type Unsaved } from "./outbox";

/** Longer than an open tab waits before it saves, or tries again. */
const ROUND_MS = 3000;

/** Tells the tabs that show a notebook that it has been saved elsewhere. */
export const SAVED_CHANNEL = "deckle.saved";

/** Sends the edits that closed tabs left in the browser, from whichever page is open. */
export class Courier {
  /** The text under each key in the last round. Edits that lie still for a whole round have no tab to save them. */
  private seen = new Map<string, string>();
  /** Edits that wait until their notebook is opened, where the page can ask or explain. */
  private readonly declined = new Map<string, string>();

  constructor(
    private readonly onSaved: (notebook: string) => void,
    private readonly routes: Pick<NotebookRoutes, "get" | "save"> = notebooks,
    private readonly outbox = new Outbox(),
  ) {}

  async makeRounds(): Promise<void> {
    const all = this.outbox.all().filter(({ key, text }) => this.declined.get(key) !== text);
    for (const kept of all.filter(({ key, text }) => this.seen.get(key) === text)) {
      if (!(await this.deliver(kept).catch(mayPass))) this.declined.set(kept.key, kept.text);
    }
    this.seen = new Map(all.map(({ key, text }) => [key, text]));
    setTimeout(() => this.makeRounds(), ROUND_MS);
  }

  private async deliver(kept: Kept): Promise<boolean> {
    const unsaved: Unsaved = JSON.parse(kept.text);
    const stored = await this.routes.get(kept.notebook);
    const { content, conflicts } = merge(baseOf(unsaved, stored), unsaved.content, stored);
    if (stored.trashed || new Map(conflicts).size > 0) return false;
    await this.routes.save(kept.notebook, stored.version, content);
    this.outbox.forget(kept);
    this.onSaved(kept.notebook);
    return true;
  }
}

function mayPass(error: unknown): boolean {
  return error instanceof RequestError && (isUnanswered(error) || error.status === 409);
}
