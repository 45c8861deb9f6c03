import { count } from "../../ui/format";
import type { Excerpt, Summary } from "../model";
import { clipped, figure, shapeText } from "../text";
import { type Item, itemsOf, sizeOf } from "./items";

/** An item as Python writes it. */
export function literal(item: Item): string {
  if (item.text !== undefined) return item.text;
  return `[${[...(item.before ? ["…"] : []), ...item.items.map(literal), ...(item.after ? ["…"] : [])].join(", ")}]`;
}

/** The text alternative for a tensor. */
export function describe(excerpt: Excerpt, summary?: Summary | null): string {
  const { dtype, shape, raggedRank } = excerpt;
  const range = summary?.finite ? ` from ${figure(summary.min)} to ${figure(summary.max)}` : "";
  const kind = `${raggedRank > 0 ? "Ragged" : "Dense"} ${dtype} tensor of shape ${shapeText(shape)}`;
  return `${kind}, with ${count(sizeOf(excerpt), "value")}${range}: ${clipped(literal(itemsOf(excerpt)), 240)}.`;
}
