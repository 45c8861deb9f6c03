import type { Cell, CellType, Content } from "../../api/notebooks";

export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(6)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function newSeed(): number {
  return Math.floor(Math.random() * 1_000_000);
}

export function newCell(type: CellType = "code", source = ""): Cell {
  return { id: newId(), type, source };
}

export function contentOf({ title, seed, cells }: Content): Content {
  return { title, seed, cells };
}

/** A cell without Jupyter's metadata and attachments, which can be large and which the page never edits. */
export function bare({ id, type, source }: Cell): Cell {
  return { id, type, source };
}

export function sameCell(a: Cell, b: Cell | undefined): boolean {
  return a.id === b?.id && a.type === b.type && a.source === b.source;
}

export function sameContent(a: Content, b: Content): boolean {
  return (
    a.title === b.title &&
    a.seed === b.seed &&
    a.cells.length === b.cells.length &&
    a.cells.every((cell, i) => sameCell(cell, b.cells[i]))
  );
}
