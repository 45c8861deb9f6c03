/** Row splits, and the other ways to say the same thing. */
export type Splits = number[];

export const ENCODINGS = ["row_splits", "row_lengths", "row_starts", "row_limits", "value_rowids"] as const;
export type Encoding = (typeof ENCODINGS)[number];

export const lengthsOf = (splits: Splits) => splits.slice(1).map((limit, row) => limit - (splits[row] ?? 0));

export function encode(splits: Splits, encoding: Encoding): number[] {
  return {
    row_splits: () => splits,
    row_lengths: () => lengthsOf(splits),
    row_starts: () => splits.slice(0, -1),
    row_limits: () => splits.slice(1),
    value_rowids: () => lengthsOf(splits).flatMap((length, row) => Array<number>(length).fill(row)),
  }[encoding]();
}

/** Moves one inner split, and pushes ahead of it any that it passes. */
export function moved(splits: Splits, index: number, to: number): Splits {
  const place = Math.max(0, Math.min(splits.at(-1) ?? 0, to));
  return splits.map((split, i) => (i === index ? place : i < index ? Math.min(split, place) : Math.max(split, place)));
}

/** Partitions, outermost first, with each last row stretched or cut to end where the level below does. */
export function fitted(levels: Splits[], count: number): Splits[] {
  let below = count;
  return levels
    .toReversed()
    .map((splits) => {
      const starts = splits.length === 1 && below > 0 ? [0] : splits.slice(0, -1);
      const result = [...starts.map((start) => Math.min(start, below)), below];
      below = result.length - 1;
      return result;
    })
    .toReversed();
}

/** Items cut into rows, by each partition from the innermost out. */
export function nested<Item>(items: Item[], levels: Splits[]): Nest<Item>[] {
  return levels.reduceRight<Nest<Item>[]>(
    (inner, splits) => splits.slice(1).map((limit, row) => inner.slice(splits[row], limit)),
    items,
  );
}

type Nest<Item> = Item | Nest<Item>[];
