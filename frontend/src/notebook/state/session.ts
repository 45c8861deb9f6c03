import type { Cell, CellType, Content, Notebook } from "../../api/notebooks";
import { Store } from "../../ui/store";
import { type Assignment, isForbidden, roleOf } from "./assignment";
import { contentOf, newCell, newId } from "./content";
import { type Change, Draft } from "./draft";
import { Runner } from "./runner";
import { Saver } from "./saver";

export type PanelName = "variables" | "reference" | "files" | "history" | "keys";

/** Asks a cell to take the keyboard: its editor, with the cursor at a line if one is given, or else its frame. */
export interface Focus {
  id: string;
  editor: boolean;
  line?: number;
}

interface SessionState {
  selected: string | undefined;
  /** Each request is a new object. */
  focus: Focus | undefined;
  /** The Markdown cells that show their source. */
  open: ReadonlySet<string>;
  panel: PanelName | undefined;
}

/** An open notebook, and everything that its author can do to it. Each action saves and runs as it needs to. */
export class Session extends Store<SessionState> {
  readonly draft: Draft;
  readonly saver: Saver;
  /** The id under which the server runs the cells. An example keeps its own even once it is stored. */
  readonly kernel: string;
  readonly runner: Runner;
  /** Set before the page is drawn, for a notebook that was handed out. */
  assignment: Assignment | undefined;
  private clipboard: Cell | undefined;

  /** Opens a stored notebook, or an example that is stored on its first edit. */
  constructor(notebook: Notebook | Content) {
    super({ selected: undefined, focus: undefined, open: new Set(), panel: undefined });
    this.draft = new Draft(contentOf(notebook));
    this.saver = new Saver(this.draft, "id" in notebook ? notebook : undefined);
    this.kernel = this.saver.state.id || scratchId();
    this.runner = new Runner(this.kernel);
    let mergesRun = -1;
    let wasRefused = false;
    this.saver.subscribe(({ merges, status }) => {
      // What stood in the way of saving, such as a sign-out, will have stopped the runs too.
      const isDue = merges > mergesRun || (wasRefused && status !== "refused");
      [mergesRun, wasRefused] = [merges, status === "refused"];
      if (isDue) this.run();
    });
  }

  /** Saves what the page shows, for a route that reads the stored notebook, and gives its id. */
  async stored(): Promise<string> {
    const saved = await this.saver.flush();
    const { id, detail } = this.saver.state;
    if (!saved) throw new Error(detail);
    return id;
  }

  roleOf(id: string): ReturnType<typeof roleOf> {
    return this.assignment && roleOf(this.draft.cell(id));
  }

  run(...retry: string[]): void {
    this.runner.run(this.draft.state, retry);
  }

  runAll(): void {
    this.run(...this.draft.state.cells.map((cell) => cell.id));
  }

  runIfEdited(id: string): void {
    const cell = this.draft.cell(id);
    if (cell?.type === "code" && cell.source !== this.runner.state.asked.get(id)) this.run();
  }

  /** Jupyter's three ways to run a cell. */
  runCell(id: string, then: "stay" | "advance" | "insert"): void {
    const index = this.draft.indexOf(id);
    const next = this.draft.state.cells[index + 1];
    this.setOpen(id, false);
    if (then === "stay") this.focus({ id, editor: this.draft.cell(id)?.type === "code" && isTyping() });
    else if (then === "advance" && next) this.focus({ id: next.id, editor: next.type === "code" && !next.source });
    else this.insert(index + 1, newCell());
    this.run(id);
  }

  write(id: string, source: string): void {
    this.draft.write(id, source);
    this.saver.edited();
  }

  /** A control is moving: the cell runs, but nothing is saved until `release`. */
  tune(id: string, source: string): void {
    this.draft.write(id, source);
    this.run();
  }

  /** Playing with an example's controls is not yet an edit worth a copy. */
  release(): void {
    if (this.saver.state.status !== "example") this.saver.edited();
  }

  reseed(seed: number): void {
    this.draft.set({ seed });
    this.release();
    this.run();
  }

  rename(title: string): void {
    this.draft.set({ title });
    this.saver.edited();
  }

  replace(content: Content): void {
    this.draft.set(contentOf(content));
    this.changed();
  }

  insert(at: number, cell: Cell, editor = true): void {
    this.change({ kind: "insert", cell, at });
    this.focus({ id: cell.id, editor });
  }

  /** Adds code below the selected cell, or else at the end; an empty cell there takes it. */
  add(source: string): void {
    const near = this.draft.cell(this.state.selected) ?? this.draft.state.cells.at(-1);
    const cell = near?.type === "code" && !near.source ? near : newCell("code", source);
    if (cell === near) this.change({ kind: "set", id: cell.id, fields: { source } });
    else this.change({ kind: "insert", cell, at: this.draft.indexOf(near?.id) + 1 });
    this.focus({ id: cell.id, editor: false });
  }

  remove(id: string): void {
    const index = this.draft.indexOf(id);
    this.change({ kind: "remove", id });
    this.focusAt(index);
  }

  move(id: string, by: number): void {
    const to = this.draft.indexOf(id) + by;
    if (!this.draft.state.cells[to]) return;
    this.change({ kind: "move", id, to });
    this.focus({ id, editor: false });
  }

  copy(id: string): void {
    this.clipboard = this.draft.cell(id);
  }

  paste(at: number, cell = this.clipboard): void {
    if (cell) this.insert(at, { ...cell, id: newId() }, false);
  }

  duplicate(id: string): void {
    this.paste(this.draft.indexOf(id) + 1, this.draft.cell(id));
  }

  retype(id: string, type: CellType): void {
    if (this.draft.cell(id)?.type === type || this.roleOf(id)) return;
    this.change({ kind: "set", id, fields: { type } });
    this.setOpen(id, type === "markdown");
  }

  split(id: string, offset: number): void {
    const cell = this.draft.cell(id);
    if (!cell) return;
    const rest = { ...newCell(cell.type, cell.source.slice(offset).replace(/^\n/, "")), attachments: cell.attachments };
    this.change(
      { kind: "set", id, fields: { source: cell.source.slice(0, offset).replace(/\n$/, "") } },
      { kind: "insert", cell: rest, at: this.draft.indexOf(id) + 1 },
    );
    this.focus({ id: rest.id, editor: true });
  }

  joinWithNext(id: string): void {
    const [cell, next] = this.draft.state.cells.slice(this.draft.indexOf(id));
    if (!cell || !next) return;
    const source = `${cell.source}\n\n${next.source}`;
    this.change({ kind: "set", id, fields: { source } }, { kind: "remove", id: next.id });
  }

  undo(): void {
    this.replay(() => this.draft.undo());
  }

  redo(): void {
    this.replay(() => this.draft.redo());
  }

  select(selected: string): void {
    if (selected !== this.state.selected) this.update({ selected, focus: undefined });
  }

  focus(wanted: Focus): void {
    const focus = wanted.editor && this.roleOf(wanted.id) === "locked" ? { id: wanted.id, editor: false } : wanted;
    if (focus.editor && this.draft.cell(focus.id)?.type === "markdown") this.setOpen(focus.id, true);
    this.update({ focus, selected: focus.id });
  }

  /** Focuses the cell at an index, or the nearest that there is. */
  focusAt(index: number): void {
    const { cells } = this.draft.state;
    const cell = cells[Math.max(0, Math.min(index, cells.length - 1))];
    if (cell) this.focus({ id: cell.id, editor: false });
  }

  setOpen(id: string, isOpen: boolean): void {
    const open = new Set(this.state.open);
    if (isOpen) open.add(id);
    else open.delete(id);
    this.update({ open });
  }

  togglePanel(panel: PanelName): void {
    this.update({ panel: panel === this.state.panel ? undefined : panel });
  }

  private replay(step: () => Change[]): void {
    const index = this.draft.indexOf(this.state.selected);
    const last = step().at(-1);
    if (!last) return;
    this.changed();
    const touched = this.draft.indexOf(last.kind === "insert" ? last.cell.id : last.id);
    this.focusAt(touched < 0 ? index - 1 : touched);
  }

  private change(...changes: Change[]): void {
    const forbidden = (change: Change) => change.kind !== "insert" && isForbidden(change, this.draft.cell(change.id));
    if (this.assignment && changes.some(forbidden)) return;
    this.draft.change(...changes);
    this.changed();
  }

  private changed(): void {
    this.saver.edited();
    this.run();
  }
}

/** Names a kernel that belongs to no stored notebook. */
export function scratchId(): string {
  return `scratch-${newId()}`;
}

function isTyping(): boolean {
  return document.activeElement instanceof HTMLElement && document.activeElement.isContentEditable;
}
