package dev.deckle.library.checks;

import static dev.deckle.library.checks.Comparison.differ;

import dev.deckle.library.tensors.Literal;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Compares two dense or ragged tensors, either of which may be written as Python numbers or lists. Those have no dtype
 * or ragged rank of their own to be wrong about.
 */
final class TensorComparison {
    private final Object value;
    private final Object expected;
    private final Tensor got;
    private final Tensor wanted;
    private final Elements elements;

    private TensorComparison(Object value, Object expected, Tensor got, Tensor wanted, Tolerance tolerance) {
        this.value = value;
        this.expected = expected;
        this.got = got;
        this.wanted = wanted;
        this.elements = new Elements(got, wanted, tolerance);
    }

    /** Null if they are not both tensors. */
    static @Nullable TensorComparison between(Object value, Object expected, Tolerance tolerance) {
        boolean eitherIsTensor = value instanceof TensorLike || expected instanceof TensorLike;
        if (!eitherIsTensor && !(isPlain(value) && isPlain(expected))) {
            return null;
        }
        try {
            return new TensorComparison(value, expected, read(value, expected), read(expected, value), tolerance);
        } catch (DeckleException e) {
            if (!e.kind().isCatchable()) {
                throw e;
            }
            return null;
        }
    }

    private static boolean isPlain(Object value) {
        if (!(value instanceof List<?> items)) {
            return value instanceof Number || value instanceof Boolean;
        }
        Budget budget = Budget.current();
        budget.enter();
        try {
            budget.poll(items.size());
            return items.stream().allMatch(item -> item instanceof String || isPlain(item));
        } finally {
            budget.leave();
        }
    }

    /** Python's numbers keep all their digits, and empty lists are as deep as {@code other}. */
    private static Tensor read(Object written, Object other) {
        if (written instanceof TensorLike like) {
            return like.toTensor();
        }
        Literal literal = new Literal(written);
        DType dtype = literal.dtype();
        int rank = literal.depth();
        if (!literal.hasValues() && other instanceof TensorLike like) {
            dtype = like.toTensor().dtype();
            rank = Math.max(rank, like.toTensor().rank());
        } else if (dtype == null || dtype.isFloating()) {
            dtype = DType.FLOAT64;
        } else if (dtype.isInteger()) {
            dtype = DType.INT64;
        }
        return literal.toRagged(dtype, Math.max(rank - 1, 0), null, DType.INT64);
    }

    @Nullable
    Mismatch find() {
        if (isFirm(expected) && !(value instanceof TensorLike) && wanted.rank() > 0) {
            return Comparison.wrongType(value, expected);
        }
        boolean comparable = got.dtype() == wanted.dtype()
                || (got.dtype().isNumeric() && wanted.dtype().isNumeric());
        boolean sameValues = comparable && got.size() == wanted.size() && elements.firstWrong() < 0;
        if (!got.shape().sameRows(wanted.shape())) {
            return comparable && elements.areTransposed()
                    ? differ(Mistake.TRANSPOSED, "the shape " + got.shape(), wanted.shape())
                    : shapes(got.shape(), wanted.shape(), sameValues);
        } else if (!comparable || (isFirm(value) && isFirm(expected) && got.dtype() != wanted.dtype())) {
            return differ(sameValues ? Mistake.ONLY_DTYPE : Mistake.DTYPE, got.dtype(), wanted.dtype());
        } else if (!sameValues) {
            return elements.describe();
        } else if (value instanceof TensorLike && expected instanceof TensorLike) {
            return raggedness();
        }
        return null;
    }

    private static boolean isFirm(Object value) {
        return value instanceof TensorLike like && !like.isFlexible();
    }

    private @Nullable Mismatch raggedness() {
        if (got.raggedRank() == wanted.raggedRank()) {
            return null;
        } else if (got.isRagged() && wanted.isRagged()) {
            return differ(Mistake.RAGGED_RANK, got.raggedRank(), wanted.raggedRank());
        }
        return differ(
                got.isRagged() ? Mistake.NOT_DENSE : Mistake.NOT_RAGGED, "the shape " + got.shape(), wanted.shape());
    }

    /** For shapes whose rows differ. */
    static Mismatch shapes(Shape got, Shape wanted, boolean sameValues) {
        if (got.rank() != wanted.rank()) {
            return differ(sameValues ? Mistake.ONLY_RANK : Mistake.RANK, "rank " + got.rank(), wanted.rank());
        } else if (!got.isRagged() && !wanted.isRagged()) {
            return differ(sameValues ? Mistake.ONLY_SHAPE : Mistake.SHAPE, got, wanted);
        } else if (got.nrows() != wanted.nrows()) {
            return differ(
                    sameValues ? Mistake.ONLY_PARTITION : Mistake.ROW_COUNT, got.nrows() + " rows", wanted.nrows());
        }
        int axis = 1;
        while (got.level(axis).sameRows(wanted.level(axis))) {
            axis++;
        }
        int row = got.level(axis).firstDifference(wanted.level(axis));
        return (sameValues ? Mistake.ONLY_PARTITION : Mistake.PARTITION)
                .of(
                        "%s has the length %d, expected %d",
                        got.describeRow(row, axis),
                        got.level(axis).length(row),
                        wanted.level(axis).length(row));
    }
}
