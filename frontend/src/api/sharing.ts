import type { Cell } from "./notebooks";
import { ask, send } from "./request";
import type { Output } from "./runs";

/** A notebook as someone who may only read it gets it. */
export interface Reading {
  title: string;
  saved_at: string;
  cells: Cell[];
  outputs: Output[];
}

export const sharing = {
  linkOf: (notebook: string) => ask<{ link: string | null }>("GET", `/notebooks/${notebook}/share`),
  share: (notebook: string) => ask<{ link: string }>("POST", `/notebooks/${notebook}/share`),
  revoke: (notebook: string) => send("DELETE", `/notebooks/${notebook}/share`),
  read: (secret: string) => ask<Reading>("GET", `/shared/${secret}`),
};
