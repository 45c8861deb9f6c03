package dev.deckle.library.checks;

import dev.deckle.interpreter.Py;
import dev.deckle.runtime.Budget;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntPredicate;

/** Compares the elements of two tensors of one size, and looks for a pattern in what is wrong. */
final class Elements {
    private static final Tolerance NEAR = new Tolerance(1e-2, 0);

    /** With fewer distinct numbers than this, a common factor or offset may be chance. */
    private static final int PATTERN = 3;

    private final Shape shape;
    private final Shape wantedShape;
    private final Buffer got;
    private final Buffer wanted;
    private final Tolerance tolerance;
    private final boolean floats;

    Elements(Tensor got, Tensor wanted, Tolerance tolerance) {
        this.shape = got.shape();
        this.wantedShape = wanted.shape();
        this.got = got.buffer();
        this.wanted = wanted.buffer();
        this.floats = got.dtype().isFloating() || wanted.dtype().isFloating();
        this.tolerance = floats ? tolerance : Tolerance.EXACT;
    }

    /** -1 if all match. */
    int firstWrong() {
        return firstWhereNot(i -> match(i, i));
    }

    private int firstWhereNot(IntPredicate holds) {
        Budget budget = Budget.current();
        for (int i = 0; i < got.size(); i++) {
            budget.poll();
            if (!holds.test(i)) {
                return i;
            }
        }
        return -1;
    }

    private boolean all(IntPredicate holds) {
        return firstWhereNot(holds) < 0;
    }

    private boolean match(int at, int wantedAt) {
        return floats
                ? tolerance.admits(got.getDouble(at), wanted.getDouble(wantedAt))
                : got.get(at).equals(wanted.get(wantedAt));
    }

    boolean areTransposed() {
        if (shape.rank() != 2 || shape.isRagged() || shape.nrows() < 2 || shape.dim(1) < 2) {
            return false;
        }
        int rows = shape.nrows();
        int columns = shape.dim(1);
        return wantedShape.sameRows(Shape.of(columns, rows)) && all(i -> match(i, i % columns * rows + i / columns));
    }

    /** For tensors of one shape, of which some element is wrong. */
    Mismatch describe() {
        int first = firstWrong();
        boolean lookAlike = text(got, first).equals(text(wanted, first));
        Mismatch found = lookAlike
                ? Comparison.differ(pattern(first), exactText(got, first), exactText(wanted, first))
                : Comparison.differ(pattern(first), text(got, first), text(wanted, first));
        return shape.rank() == 0
                ? found
                : found.inside("element " + Arrays.toString(shape.indexOf(first, shape.rank())));
    }

    private static String text(Buffer buffer, int index) {
        return buffer.dtype() == DType.FLOAT32 ? Py.format(buffer.get(index), ".7g") : exactText(buffer, index);
    }

    private static String exactText(Buffer buffer, int index) {
        return Py.brief(Py.of(buffer.get(index)));
    }

    private Mistake pattern(int first) {
        if (areTransposed()) {
            return Mistake.TRANSPOSED;
        } else if (!got.dtype().isNumeric()) {
            return Mistake.VALUES;
        } else if (!Double.isFinite(got.getDouble(first)) && Double.isFinite(wanted.getDouble(first))) {
            return Mistake.NOT_FINITE;
        }
        double[] sorted = sorted(got);
        double[] wantedSorted = sorted(wanted);
        double factor = got.getDouble(first) / wanted.getDouble(first);
        double offset = got.getDouble(first) - wanted.getDouble(first);
        if (got.size() > 1 && all(i -> tolerance.admits(sorted[i], wantedSorted[i]))) {
            return Mistake.ORDER;
        } else if (follows(tolerance, x -> -x)) {
            return Mistake.SIGN;
        } else if (floats && follows(NEAR, x -> x)) {
            return Mistake.IMPRECISE;
        } else if (Arrays.stream(wantedSorted).distinct().limit(PATTERN).count() < PATTERN) {
            return Mistake.VALUES;
        } else if (factor != 0 && follows(tolerance, x -> x * factor)) {
            return Mistake.FACTOR;
        }
        return follows(tolerance, x -> x + offset) ? Mistake.OFFSET : Mistake.VALUES;
    }

    private boolean follows(Tolerance within, DoubleUnaryOperator rule) {
        return all(i -> within.admits(got.getDouble(i), rule.applyAsDouble(wanted.getDouble(i))));
    }

    private static double[] sorted(Buffer buffer) {
        Buffer copy = Buffer.allocate(DType.FLOAT64, buffer.size());
        buffer.copyTo(0, copy, 0, buffer.size());
        Arrays.sort(copy.doubles());
        return copy.doubles();
    }
}
