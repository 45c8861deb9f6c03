package dev.deckle.ops;

import static dev.deckle.ops.Arithmetic.multiply;

import dev.deckle.ops.kernel.DTypes;
import dev.deckle.ops.kernel.Grouping;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.ops.kernel.Rule;
import dev.deckle.runtime.Budget;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Spans;
import dev.deckle.tensor.Tensor;

/**
 * Running sums and products. Both are the one primitive {@code state = scale * state + term}, with a state for each
 * group, and its gradient is the same recurrence run the other way.
 */
public final class Scans {
    private Scans() {}

    /** Nothing is carried from one row to the next. Across ragged rows, values line up by position. */
    public static Tensor cumsum(Tensor x, int axis, boolean exclusive, boolean reverse) {
        DTypes.requireNumeric("cumsum", x);
        Grouping groups = Grouping.along(x.shape(), x.shape().axis(axis));
        return new Scan(groups, 0, exclusive, reverse).apply(x.like(1), x);
    }

    public static Tensor cumprod(Tensor x, int axis, boolean exclusive, boolean reverse) {
        DTypes.requireNumeric("cumprod", x);
        Tensor before = productBefore(x, Grouping.along(x.shape(), x.shape().axis(axis)), reverse);
        return exclusive ? before : multiply(before, x);
    }

    /** For each element, the product of those before it in its group. */
    static Tensor productBefore(Tensor x, Grouping groups, boolean reverse) {
        return new Scan(groups, 1, true, reverse).apply(x, x.like(0));
    }

    /** An exclusive scan gives the state before each step. Only an exclusive one may have a scale other than 1. */
    private record Scan(Grouping groups, long initial, boolean exclusive, boolean reverse) {
        /** Each of {@code scale} and {@code term} has the members' shape, or is a constant scalar. */
        Tensor apply(Tensor scale, Tensor term) {
            Tensor result = Tensor.of(groups.members(), run(scale.buffer(), term.buffer()));
            Rule rule = (input, upstream) -> {
                Tensor byTerm = new Scan(groups, 0, exclusive, !reverse).apply(scale, upstream);
                return input == 1 ? byTerm : multiply(byTerm, result);
            };
            return Recording.record("scan", result, rule, scale, term);
        }

        private Buffer run(Buffer scale, Buffer term) {
            int size = groups.members().size();
            DType lane = term.dtype().isFloating() ? DType.FLOAT64 : DType.INT64;
            Buffer states =
                    Creation.fill(groups.groups(), Tensor.scalar(lane, initial)).buffer();
            Buffer result = Buffer.allocate(term.dtype(), size);
            int capacity = Math.min(Spans.BLOCK, size);
            int[] owners = new int[capacity];
            Buffer scales = Buffer.scratch(lane, capacity);
            Buffer values = Buffer.scratch(lane, capacity);
            for (int done = 0; done < size; done += capacity) {
                int count = Math.min(capacity, size - done);
                int from = reverse ? size - done - count : done;
                groups.map().expand(from, from + count, owners, 0);
                stage(scale, from, scales, count);
                stage(term, from, values, count);
                if (lane == DType.FLOAT64) {
                    step(states.doubles(), owners, scales.doubles(), values.doubles(), count);
                } else {
                    step(states.longs(), owners, scales.longs(), values.longs(), count);
                }
                values.copyTo(0, result, from, count);
                Budget.current().poll(count);
            }
            return result;
        }

        private static void stage(Buffer source, int from, Buffer block, int count) {
            if (source.size() == 1) {
                source.copyTo(0, block, 0, 1);
                block.fillFromFirst();
            } else {
                source.copyTo(from, block, 0, count);
            }
        }

        private void step(double[] states, int[] owners, double[] scales, double[] values, int count) {
            for (int k = 0; k < count; k++) {
                int i = reverse ? count - 1 - k : k;
                double before = states[owners[i]];
                states[owners[i]] = scales[i] * before + values[i];
                values[i] = exclusive ? before : states[owners[i]];
            }
        }

        private void step(long[] states, int[] owners, long[] scales, long[] values, int count) {
            for (int k = 0; k < count; k++) {
                int i = reverse ? count - 1 - k : k;
                long before = states[owners[i]];
                states[owners[i]] = scales[i] * before + values[i];
                values[i] = exclusive ? before : states[owners[i]];
            }
        }
    }
}
