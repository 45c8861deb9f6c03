import type { Op } from "../../api/help";

/** What a newcomer should meet first, in this order. */
const FIRST = [
  "tf.ragged.constant",
  "tf.RaggedTensor.from_row_splits",
  "tf.RaggedTensor.from_row_lengths",
  "tf.reduce_sum",
  "tf.ragged.map_flat_values",
  "tf.RaggedTensor.to_tensor",
  "tf.experimental.StructuredTensor.from_pyval",
  "dk.load",
  "tf.data.Dataset.ragged_batch",
  "tfp.distributions.Normal",
  "tfp.distributions.Independent",
  "tf.GradientTape",
];

/**
 * The entries that hold every word of the query: those named by it first, then those that only mention it. With no
 * query, those of the library that have an example to run.
 */
export function search(ops: Op[], query: string): Op[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) {
    const first = FIRST.flatMap((name) => ops.find((op) => op.name === name || op.aliases?.includes(name)) ?? []);
    return [...new Set([...first, ...ops.filter((op) => op.example && op.name.includes("."))])];
  }
  return ops
    .map((op) => ({ op, rank: words.reduce((sum, word) => sum + rank(op, word), 0) }))
    .filter(({ rank }) => Number.isFinite(rank))
    .sort((a, b) => a.rank - b.rank || a.op.name.length - b.op.name.length)
    .map(({ op }) => op);
}

function rank({ name, aliases = [], help }: Op, word: string): number {
  const short = name.replace(/^tfp\.(d|b)(?:istributions|ijectors)\./, "tf$1.");
  const names = [name, short, ...aliases].map((text) => text.toLowerCase());
  if (names.some((text) => text === word || text.endsWith(`.${word}`))) return 0;
  if (names.some((text) => text.includes(word))) return 1;
  return help.toLowerCase().includes(word) ? 3 : Number.POSITIVE_INFINITY;
}
