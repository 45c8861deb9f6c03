package dev.deckle.library.tensors;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.value.PyRange;
import dev.deckle.library.PlainValues;
import dev.deckle.runtime.Budget;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Nested Python lists, read one depth at a time into the rows of each dimension and the values under them. */
public final class Literal {
    private final List<RowPartition> levels = new ArrayList<>();
    private List<?> leaves;
    private @Nullable DType tensorDType;

    /** Tensors among the lists are read as their values, so no gradient reaches through them. */
    public Literal(Object value) {
        leaves = List.of(value);
        while (!leaves.isEmpty() && descend()) {
            Sizes.checkedRank(levels.size());
        }
    }

    static boolean isList(Object value) {
        return value instanceof List || value instanceof PyRange || value instanceof StaticShape;
    }

    private boolean descend() {
        Budget budget = Budget.current();
        int[] lengths = Sizes.newInts(leaves.size() + 1L);
        List<Object> below = new ArrayList<>();
        boolean lists = false;
        try (Budget.Hold ignored = budget.hold(below)) {
            for (int i = 0; i < leaves.size(); i++) {
                Object item = opened(leaves.get(i));
                lists |= i == 0 && isList(item);
                if (isList(item) != lists) {
                    throw VALUE_ERROR.of(
                            "the item at %s is %s, but the one at %s is %s; all values must be nested equally deep",
                            indexOf(0), Py.describe(leaves.get(0)), indexOf(i), Py.describe(leaves.get(i)));
                }
                List<?> items = !lists ? List.of(item) : item instanceof List<?> list ? list : Py.items(item);
                budget.charge(8L * items.size());
                lengths[i + 1] = items.size();
                below.addAll(items);
            }
        }
        leaves = below;
        return lists && levels.add(RowPartition.accumulate(lengths));
    }

    private Object opened(Object item) {
        if (!(item instanceof TensorLike like)) {
            return item;
        }
        Tensor tensor = like.toTensor();
        tensorDType = tensorDType == null ? tensor.dtype() : Scalars.wider(tensorDType, tensor.dtype());
        return tensor.toList();
    }

    private String indexOf(int item) {
        int depth = levels.size();
        return Arrays.toString(
                Shape.ofLevels(levels, Math.max(depth - 1, 0), DType.INT64).indexOf(item, depth));
    }

    /** How deep the lists are nested. */
    public int depth() {
        return levels.size();
    }

    /** The dtype that it has when none is asked for, or null when it has no values. */
    public @Nullable DType dtype() {
        DType inferred = Scalars.infer(leaves);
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
        List<RowPartition> all = new ArrayList<>(levels);
        while (all.size() < rank) {
            all.add(RowPartition.ofValidSplits(new int[1]));
        }
        for (int axis = raggedRank + 1; axis < rank; axis++) {
            RowPartition rows = all.get(axis);
            int size = innerDims != null ? innerDims[axis - raggedRank - 1] : rows.nrows() == 0 ? 0 : rows.length(0);
            requireUniform(all, axis, size, innerDims != null);
            all.set(axis, RowPartition.uniform(rows.nrows(), size));
        }
        Shape shape = Shape.ofLevels(all, raggedRank, rowSplitsDType);
        return Tensor.of(shape, Scalars.toBuffer(leaves, dtype != null ? dtype : dtype()));
    }

    private static void requireUniform(List<RowPartition> levels, int axis, int size, boolean declared) {
        RowPartition rows = levels.get(axis);
        for (int row = 0; row < rows.nrows(); row++) {
            if (rows.length(row) != size) {
                Shape shape = Shape.ofLevels(levels.subList(0, axis + 1), axis, DType.INT64);
                throw VALUE_ERROR.of(
                        "%s has %d values, but %s; rows of different lengths need a ragged dimension, as"
                                + " tf.ragged.constant makes",
                        shape.describeRow(row, axis),
                        rows.length(row),
                        (declared ? "inner_shape gives " : shape.describeRow(0, axis) + " has ") + size);
            }
        }
    }
}
