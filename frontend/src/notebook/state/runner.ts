import type { Content } from "../../api/notebooks";
import { isUnanswered, messageOf, RequestError } from "../../api/request";
import { type Output, type Progress, type RunEvent, type RunRoutes, runs } from "../../api/runs";
import { Store } from "../../ui/store";
import { bare, newId } from "./content";

/** How long a run may finish in peace while a newer one waits. Quick runs then all draw, and slow ones give way. */
const PATIENCE_MS = 250;
const RETRY_DELAY_MS = 1500;

/** An output, with the code that gave it. */
export interface Result extends Output {
  source: string;
}

interface RunState {
  results: ReadonlyMap<string, Result>;
  /** Each cell's code as of the latest run asked for. */
  asked: ReadonlyMap<string, string>;
  running: boolean;
  /** Only a cell that takes a while reports any. */
  progress: Progress | undefined;
  /** Why the latest run broke off. */
  trouble: string | undefined;
  /** Counts the runs that have ended. */
  ended: number;
}

/** Runs what the page shows, and holds the results. Of several runs asked for in a row, only the newest waits. */
export class Runner extends Store<RunState> {
  private readonly client = newId();
  private readonly retry = new Set<string>();
  private waiting: Content | undefined;
  private current: { startedAt: number } | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly kernel: string,
    private readonly routes: RunRoutes = runs,
  ) {
    super({ results: new Map(), asked: new Map(), running: false, progress: undefined, trouble: undefined, ended: 0 });
  }

  /** `retry` names cells to run again even though they were stopped. */
  run(content: Content, retry: string[] = []): void {
    this.waiting = content;
    for (const id of retry) this.retry.add(id);
    this.update({ running: true, asked: new Map(content.cells.map((cell) => [cell.id, cell.source])) });
    clearTimeout(this.timer);
    if (this.current) this.timer = setTimeout(() => this.start(), this.current.startedAt + PATIENCE_MS - Date.now());
    else void this.start();
  }

  async stop(): Promise<void> {
    await this.routes.stop(this.kernel);
  }

  private async start(): Promise<void> {
    const content = this.waiting;
    if (!content) return;
    clearTimeout(this.timer);
    const run = { startedAt: Date.now() };
    [this.waiting, this.current] = [undefined, run];
    const trouble = await this.follow(content, () => this.current === run).catch((error: Error) => error);
    if (this.current !== run) return;
    this.current = undefined;
    const { ended } = this.state;
    this.update({
      running: !!this.waiting,
      progress: undefined,
      trouble: trouble && messageOf(trouble),
      ended: ended + 1,
    });
    if (this.waiting) void this.start();
    else if (trouble && mayPass(trouble)) this.timer = setTimeout(() => this.run(content), RETRY_DELAY_MS);
  }

  /** A superseded stream is read to its end and ignored: to close it would drop a cell that the new one still needs. */
  private async follow(content: Content, isCurrent: () => boolean): Promise<undefined> {
    const sources = new Map(content.cells.flatMap((cell) => (cell.type === "code" ? [[cell.id, cell.source]] : [])));
    const results = new Map([...this.state.results].filter(([id]) => sources.has(id)));
    this.update({ results });
    const request = {
      client: this.client,
      seed: content.seed,
      cells: content.cells.map((cell) => (cell.type === "code" ? bare(cell) : { ...bare(cell), source: "" })),
      known: Object.fromEntries([...results.values()].map(({ id, stamp }) => [id, stamp])),
      retry: [...this.retry],
    };
    let last: RunEvent | undefined;
    for await (const events of this.routes.stream(this.kernel, request)) {
      if (isCurrent()) this.take(events, sources);
      last = events.at(-1) ?? last;
    }
    if (last?.event !== "end") throw RequestError.unanswered();
    if (last.status === "failed") throw RequestError.refused(500, { detail: last.detail });
    // Requests can overtake each other on the way, so even the newest may be superseded.
    if (last.status === "superseded" && isCurrent()) this.waiting ??= content;
    else if (last.status !== "superseded") for (const id of request.retry) this.retry.delete(id);
    return undefined;
  }

  private take(events: RunEvent[], sources: ReadonlyMap<string, string>): void {
    const results = new Map(this.state.results);
    let { progress } = this.state;
    for (const event of events) {
      if (event.event === "progress") progress = event;
      if (event.event !== "output") continue;
      results.set(event.id, { ...event, source: sources.get(event.id) ?? "" });
      if (event.id === progress?.id) progress = undefined;
    }
    this.update({ results, progress, trouble: undefined });
  }
}

function mayPass(trouble: unknown): boolean {
  return isUnanswered(trouble) || (trouble instanceof RequestError && [401, 429].includes(trouble.status));
}
