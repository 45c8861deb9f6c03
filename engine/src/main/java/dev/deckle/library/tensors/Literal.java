package dev.deckle.library.tensors;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.value.PyRange;
import dev.deckle.library.PlainValues;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.NestedLists;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Nested Python lists that are to be a tensor. */
public final class Literal {
    private final List<RowPartition> levels;
    private final List<?> leaves;
    private final boolean startsWithDouble;
    private @Nullable DType tensorDType;
    private boolean holdsDoubles;

    /** Tensors among the lists are read as their values, so no gradient reaches through them. */
    public Literal(Object value) {
        NestedLists lists = new NestedLists(new Object[] {value}, List.of(), this::opened);
        levels = lists.levels();
        leaves = lists.items();
        startsWithDouble = holdsDoubles
                && firstValue(value) instanceof TensorLike first
                && first.toTensor().dtype() == DType.FLOAT64;
    }

    /** The first item, at any depth, that is or has a value. */
    private static @Nullable Object firstValue(Object value) {
        if (value instanceof List<?> items) {
            return items.stream()
                    .map(Literal::firstValue)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
        }
        return value instanceof TensorLike like && like.toTensor().size() == 0 ? null : value;
    }

    static boolean isList(Object value) {
        return value instanceof List || value instanceof PyRange || value instanceof StaticShape;
    }

    private Object opened(Object item) {
        if (!(item instanceof TensorLike like)) {
            return item instanceof PyRange || item instanceof StaticShape ? Py.items(item) : item;
        }
        Tensor tensor = like.toTensor();
        holdsDoubles |= tensor.dtype() == DType.FLOAT64;
        if (!like.isFlexible()) {
            tensorDType = tensorDType == null ? tensor.dtype() : Scalars.wider(tensorDType, tensor.dtype());
        }
        return tensor.toList();
    }

    /** How deep the lists are nested. */
    public int depth() {
        return levels.size();
    }

    /** Whether an array or a tensor of float64 is among the lists. */
    public boolean holdsDoubles() {
        return holdsDoubles;
    }

    /**
     * The dtype that it has when none is asked for, or null when it has no values. As in TensorFlow, NumPy's values count
     * as Python's, unless the very first is a float64.
     */
    public @Nullable DType dtype() {
        DType inferred = Scalars.infer(leaves);
        if (startsWithDouble && inferred != null) {
            return DType.FLOAT64;
        }
        return tensorDType == null || inferred == null
                ? (tensorDType == null ? inferred : tensorDType)
                : inferred.isFloating() && !tensorDType.isFloating() ? DType.FLOAT64 : tensorDType;
    }

    /** A dense tensor. Only as the argument of a REST call is it ragged, down to its last dimension with unequal rows. */
    public Tensor toTensor(@Nullable DType dtype) {
        int raggedRank = PlainValues.mayBeRagged() ? Math.max(depth() - 1, 0) : 0;
        while (raggedRank > 0 && levels.get(raggedRank).hasEqualRows()) {
            raggedRank--;
        }
        return toRagged(dtype, raggedRank, null, DType.INT64);
    }

    public boolean hasValues() {
        return !leaves.isEmpty();
    }

    /**
     * As {@code tf.ragged.constant}. The dimensions past {@code raggedRank} must be uniform; {@code innerDims}, when
     * given, says what they are.
     */
    public Tensor toRagged(@Nullable DType dtype, int raggedRank, int @Nullable [] innerDims, DType rowSplitsDType) {
        int rank = Sizes.checkedRank(
                innerDims == null
                        ? Math.max(depth(), raggedRank == 0 ? 0 : raggedRank + 1)
                        : raggedRank + 1 + innerDims.length);
        if (rank < depth() || (rank > depth() && !leaves.isEmpty())) {
            throw VALUE_ERROR.of(
                    "the values are nested %d deep, but ragged_rank = %d%s needs them nested %d deep",
                    depth(), raggedRank, innerDims == null ? "" : " with this inner_shape", rank);
        }
        StaticShape declared = innerDims == null
                ? StaticShape.ofRank(rank)
                : StaticShape.ofRank(raggedRank + 1).concat(StaticShape.of(innerDims));
        Shape shape = NestedLists.shape(
                levels,
                declared,
                raggedRank,
                "rows of different lengths need a ragged dimension, as tf.ragged.constant makes");
        return Tensor.of(
                raggedRank == 0 ? shape : shape.withRowSplitsDType(rowSplitsDType),
                Scalars.toBuffer(leaves, dtype != null ? dtype : dtype()));
    }
}
