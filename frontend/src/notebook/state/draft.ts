import type { Cell, Content } from "../../api/notebooks";
import { Store } from "../../ui/store";

/** A change to the list of cells. Cells are named by id, so that a change can be undone after other edits. */
export type Change =
  | { kind: "insert"; cell: Cell; at: number }
  | { kind: "remove"; id: string }
  | { kind: "move"; id: string; to: number }
  | { kind: "set"; id: string; fields: Partial<Pick<Cell, "type" | "source">> };

/** The notebook as the page shows it, with undo for the changes that an editor's own undo does not cover. */
export class Draft extends Store<Content> {
  private readonly undos: Change[][] = [];
  private readonly redos: Change[][] = [];

  indexOf(id: string | undefined): number {
    return this.state.cells.findIndex((cell) => cell.id === id);
  }

  cell(id: string | undefined): Cell | undefined {
    return this.state.cells[this.indexOf(id)];
  }

  set(fields: Partial<Content>): void {
    this.update(fields);
  }

  write(id: string, source: string): void {
    this.applyAll([{ kind: "set", id, fields: { source } }]);
  }

  /** Makes the changes as one step that can be undone. */
  change(...changes: Change[]): void {
    this.undos.push(this.applyAll(changes));
    this.redos.length = 0;
  }

  /** Gives the changes that it made, which are none when there was nothing to undo. */
  undo(): Change[] {
    return this.replay(this.undos, this.redos);
  }

  redo(): Change[] {
    return this.replay(this.redos, this.undos);
  }

  private replay(from: Change[][], to: Change[][]): Change[] {
    const changes = from.pop();
    if (changes) to.push(this.applyAll(changes));
    return changes ?? [];
  }

  private applyAll(changes: Change[]): Change[] {
    const cells = [...this.state.cells];
    const inverses = changes.flatMap((change) => apply(change, cells) ?? []);
    this.update({ cells });
    return inverses.reverse();
  }
}

/** Changes `cells` in place and gives the inverse; nothing, where another tab has overtaken the change. */
function apply(change: Change, cells: Cell[]): Change | undefined {
  const id = change.kind === "insert" ? change.cell.id : change.id;
  const at = cells.findIndex((cell) => cell.id === id);
  const cell = cells[at];
  if (change.kind === "insert") {
    if (cell) return undefined;
    cells.splice(change.at, 0, change.cell);
    return { kind: "remove", id };
  }
  if (!cell) return undefined;
  switch (change.kind) {
    case "remove":
      cells.splice(at, 1);
      return { kind: "insert", cell, at };
    case "move":
      cells.splice(at, 1);
      cells.splice(change.to, 0, cell);
      return { kind: "move", id, to: at };
    case "set":
      cells[at] = { ...cell, ...change.fields };
      return { kind: "set", id, fields: "source" in change.fields ? { source: cell.source } : { type: cell.type } };
  }
}
