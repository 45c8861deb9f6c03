import type { Cell, Content } from "../../api/notebooks";
import { newId, sameCell } from "./content";

interface Merged {
  content: Content;
  /** For each cell that both sides changed: the id of the copy that holds their text, and that of ours. */
  conflicts: ReadonlyMap<string, string>;
}

/**
 * Joins two notebooks that both began as `base`. No cell's text is lost: an edit outlives a deletion, and a cell that
 * both sides changed is kept twice.
 */
export function merge(base: Content, ours: Content, theirs: Content): Merged {
  const [before, ourCells, theirCells] = [byId(base), byId(ours), byId(theirs)];
  const changed = (cell: Cell) => !sameCell(cell, before.get(cell.id));
  const conflicts = new Map<string, string>();

  const cells = order(base, ours, theirs).flatMap((id) => {
    const [our, their] = [ourCells.get(id), theirCells.get(id)];
    if (!our || !their) return [our, their].flatMap((cell) => (cell && changed(cell) ? [cell] : []));
    if (!changed(our) || sameCell(our, their)) return [their];
    const kept = { ...their, ...our };
    if (!changed(their)) return [kept];
    const copy = { ...their, id: newId() };
    conflicts.set(copy.id, id);
    return [kept, copy];
  });

  const pick = <Key extends "title" | "seed">(key: Key) => (ours[key] === base[key] ? theirs[key] : ours[key]);
  return { content: { title: pick("title"), seed: pick("seed"), cells }, conflicts };
}

function byId({ cells }: Content): Map<string, Cell> {
  return new Map(cells.map((cell) => [cell.id, cell]));
}

/** The ids of both sides, in the order of the side that moved cells. One that only the other has follows its neighbour. */
function order(base: Content, ours: Content, theirs: Content): string[] {
  const [leading, other] = isReordered(base, ours) ? [ours, theirs] : [theirs, ours];
  const ids = leading.cells.map((cell) => cell.id);
  let place = 0;
  for (const { id } of other.cells) {
    const found = ids.indexOf(id);
    if (found >= 0) place = found + 1;
    else ids.splice(place++, 0, id);
  }
  return ids;
}

function isReordered(base: Content, { cells }: Content): boolean {
  const places = new Map(base.cells.map((cell, i) => [cell.id, i]));
  const order = cells.flatMap((cell) => places.get(cell.id) ?? []);
  return order.some((place, i) => place < (order[i - 1] ?? 0));
}
