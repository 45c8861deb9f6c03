import { useRef } from "preact/hooks";
import type { Extent } from "../charts/Chart";
import { steadied } from "./functions";

/** An axis that moves as little as it can from one drawing of the same `kind` to the next, and not at all if `still`. */
export function useSteady(kind: string, wanted: Extent, still: boolean): Extent {
  const last = useRef<{ kind: string; extent: Extent }>(undefined);
  const before = last.current?.kind === kind ? last.current.extent : undefined;
  last.current = { kind, extent: before && still ? before : steadied(before, wanted) };
  return last.current.extent;
}

/** What stays the same in a label while parameters move: the family's name, or the index. */
export const stem = (label: string) => label.replace(/\(.*|\w+=(\[.*\]|\S*) ?/g, "").trim();
