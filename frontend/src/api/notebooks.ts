import { confirmAccount } from "./accounts";
import { ask, send } from "./request";

export type CellType = "code" | "markdown";

export interface Cell {
  id: string;
  type: CellType;
  source: string;
  metadata?: Record<string, unknown>;
  /** Jupyter's pasted images: by name, then by media type, in base64. */
  attachments?: Record<string, Record<string, string | string[]>>;
}

/** The part of a notebook that its author edits. */
export interface Content {
  title: string;
  seed: number;
  cells: readonly Cell[];
}

export interface Notebook extends Content {
  id: string;
  version: number;
  trashed?: boolean;
}

interface VersionSummary {
  version: number;
  saved_at: string;
  title: string;
  cell_count: number;
}

export interface NotebookSummary extends VersionSummary {
  id: string;
}

export const pageOf = (id: string) => `/notebooks/${id}`;

export const notebooks = {
  list: async (trashed: boolean) =>
    (await ask<{ notebooks: NotebookSummary[] }>("GET", `/notebooks?trashed=${trashed}`)).notebooks,
  /** A page left open must not store its owner's work among the next person's. */
  create: (content: Partial<Content>) => confirmAccount().then(() => ask<Notebook>("POST", "/notebooks", content)),
  get: (id: string) => ask<Notebook>("GET", `/notebooks/${id}`),
  save: (id: string, version: number, content: Content) =>
    ask<{ version: number }>("PUT", `/notebooks/${id}`, { ...content, version }),
  rename: (id: string, title: string) => ask<Notebook>("PATCH", `/notebooks/${id}`, { title }),
  duplicate: (id: string) => ask<Notebook>("POST", `/notebooks/${id}/duplicate`),
  trash: (id: string) => send("DELETE", `/notebooks/${id}`),
  deleteForever: (id: string) => send("DELETE", `/notebooks/${id}?forever=true`),
  restore: (id: string) => ask<Notebook>("POST", `/notebooks/${id}/restore`),
  versions: async (id: string) =>
    (await ask<{ versions: VersionSummary[] }>("GET", `/notebooks/${id}/versions`)).versions,
  version: (id: string, version: number) => ask<Notebook>("GET", `/notebooks/${id}/versions/${version}`),
  restoreVersion: (id: string, version: number) =>
    ask<Notebook>("POST", `/notebooks/${id}/versions/${version}/restore`),
  import: (file: File) =>
    ask<Notebook>("POST", `/notebooks/import?title=${encodeURIComponent(file.name.replace(/\.ipynb$/i, ""))}`, file),
  /** A file made from the notebook, such as `export.py`. */
  file: async (id: string, path: string) => (await send("GET", `/notebooks/${id}/${path}`)).blob(),
};

export type NotebookRoutes = typeof notebooks;
