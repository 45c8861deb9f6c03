package dev.deckle.ops;

import static dev.deckle.ops.Arithmetic.add;
import static dev.deckle.ops.Arithmetic.divide;
import static dev.deckle.ops.Arithmetic.multiply;
import static dev.deckle.ops.Arithmetic.subtract;
import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;

import com.google.common.math.LongMath;
import dev.deckle.ops.kernel.DTypes;
import dev.deckle.ops.kernel.Moves;
import dev.deckle.runtime.Parallel;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.List;

/** Evenly spaced numbers. */
public final class Ranges {
    private Ranges() {}

    /** 0 up to {@code limit}, as int32. */
    public static Tensor range(int limit) {
        return Creation.positions(Shape.of(limit), 0);
    }

    /** From {@code start} up to but not including {@code limit}. All three are scalars of one dtype. */
    public static Tensor range(Tensor start, Tensor limit, Tensor delta) {
        if (start.size() != 1 || limit.size() != 1 || delta.size() != 1) {
            throw INVALID_ARGUMENT.of(
                    "a range takes one start, limit and delta, not the shapes %s, %s and %s; tf.ragged.range takes many",
                    start.shape(), limit.shape(), delta.shape());
        }
        Tensor values = raggedRange(start, limit, delta).flatValues();
        if (values.size() == 0 && !start.item().equals(limit.item())) {
            throw INVALID_ARGUMENT.of(
                    "a range from %s by %s moves away from its limit %s; change the sign of delta, or swap the ends",
                    start.item(), delta.item(), limit.item());
        }
        return values;
    }

    /** A row for each start, limit and delta, which are scalars or vectors of one dtype. */
    public static Tensor raggedRange(Tensor starts, Tensor limits, Tensor deltas) {
        DType dtype = DTypes.common("the start, limit and delta of a range", List.of(starts, limits, deltas));
        DTypes.requireNumeric("range", starts);
        List<Tensor> all = Reshaping.broadcastAll(List.of(starts, limits, deltas));
        if (all.get(0).rank() > 1) {
            throw INVALID_ARGUMENT.of(
                    "the starts, limits and deltas of ranges must be scalars or vectors, not of the shape %s",
                    all.get(0).shape());
        }
        Buffer start = all.get(0).buffer();
        Buffer limit = all.get(1).buffer();
        Buffer delta = all.get(2).buffer();
        RowPartition rows = RowPartition.ofLengths(start.size(), row -> length(start, limit, delta, row));
        Buffer values = Buffer.allocate(dtype, rows.nvals());
        Parallel.forChunks(values.size(), (from, to) -> {
            Buffer block = Buffer.scratch(dtype.isFloating() ? DType.FLOAT64 : DType.INT64, to - from);
            for (int row = rows.rowOf(from), i = from; i < to; row++) {
                int first = rows.start(row);
                int end = Math.min(rows.start(row + 1), to);
                if (dtype.isFloating()) {
                    for (double base = start.getDouble(row), step = delta.getDouble(row); i < end; i++) {
                        block.doubles()[i - from] = base + (i - first) * step;
                    }
                } else {
                    for (long base = start.getLong(row), step = delta.getLong(row); i < end; i++) {
                        block.longs()[i - from] = base + (i - first) * step;
                    }
                }
            }
            block.copyTo(0, values, from, to - from);
        });
        return Tensor.of(Shape.of(values.size()), values).partitionedBy(rows);
    }

    /** How many integers a range holds, or the greatest long if they are more. {@code delta} must not be 0. */
    public static long count(long start, long limit, long delta) {
        if (delta > 0 ? start >= limit : start <= limit) {
            return 0;
        }
        // The distance may pass the greatest long, but fits an unsigned one.
        long steps = Long.divideUnsigned((delta > 0 ? limit - start : start - limit) - 1, Math.abs(delta));
        return steps < 0 ? Long.MAX_VALUE : LongMath.saturatedAdd(steps, 1);
    }

    private static int length(Buffer starts, Buffer limits, Buffer deltas, int row) {
        if (deltas.getDouble(row) == 0) {
            throw INVALID_ARGUMENT.of("a range's delta is 0, so it would never reach its limit");
        } else if (starts.dtype().isInteger()) {
            return Sizes.checked(count(starts.getLong(row), limits.getLong(row), deltas.getLong(row)));
        }
        double distance = limits.getDouble(row) - starts.getDouble(row);
        double steps = starts.dtype() == DType.FLOAT32
                ? (float) distance / (float) deltas.getDouble(row)
                : distance / deltas.getDouble(row);
        if (Double.isNaN(steps)) {
            throw INVALID_ARGUMENT.of(
                    "a range from %s to %s by %s has no length", starts.get(row), limits.get(row), deltas.get(row));
        }
        return Sizes.checked((long) Math.max(Math.ceil(steps), 0));
    }

    /** {@code count} values along a new {@code axis}, from {@code start} to exactly {@code stop}. Integers give float64. */
    public static Tensor linspace(Tensor start, Tensor stop, int count, int axis) {
        DType dtype = DTypes.common("the start and stop of linspace", List.of(start, stop));
        DTypes.requireNumeric("linspace", start);
        List<Tensor> ends = Reshaping.broadcastAll(List.of(start, stop));
        Tensor first = Reshaping.expandDims(Moves.cast(ends.get(0), DType.FLOAT64), axis);
        Tensor last = Reshaping.expandDims(Moves.cast(ends.get(1), DType.FLOAT64), axis);
        int[] dims = new int[first.rank()];
        Arrays.fill(dims, 1);
        dims[first.shape().axis(axis)] = count;
        Tensor steps = Moves.cast(Moves.reshape(range(count), Shape.of(dims)), DType.FLOAT64);
        Tensor intervals = first.like(Math.max(count - 1, 1));
        Tensor values = add(first, multiply(steps, divide(subtract(last, first), intervals)));
        return Moves.cast(
                Logic.where(Logic.equal(steps, intervals), last, values), dtype.isFloating() ? dtype : DType.FLOAT64);
    }
}
