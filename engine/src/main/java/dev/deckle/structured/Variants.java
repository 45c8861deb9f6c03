package dev.deckle.structured;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import dev.deckle.ops.Gathering;
import dev.deckle.ops.Joining;
import dev.deckle.ops.RaggedOps;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.Slicing;
import dev.deckle.runtime.Budget;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Encodes a tensor, or each of its rows, as the elements of a dense tensor of dtype variant, which can then be stacked,
 * indexed and reshaped like any other. An element is a {@link TensorLike} over the very values that were encoded,
 * so nothing is copied, and gradients pass through at any rank.
 */
public final class Variants {
    private static final int BYTES_PER_ROW = 24;

    private Variants() {}

    /** A scalar that holds {@code value} or, if {@code batched}, a vector that holds each of its rows. */
    public static Tensor encode(Tensor value, boolean batched) {
        // As with any op, a tape sees the encoding only if it is recording now.
        Tensor content = Reshaping.identity(value);
        if (!batched) {
            return Tensor.of(Shape.SCALAR, Buffer.wrap(DType.VARIANT, new Object[] {content}));
        }
        int nrows = TypeSpec.nrowsOf(value.shape());
        Budget.current().charge((long) BYTES_PER_ROW * nrows);
        Buffer rows = Buffer.allocate(DType.VARIANT, nrows);
        Arrays.setAll(rows.objects(), row -> new Row(content, row));
        return Tensor.of(Shape.of(nrows), rows);
    }

    /**
     * The tensor whose outer dimensions are those of {@code variant}, and whose inner ones are its elements'. Each of
     * the variant's dimensions adds one to the elements' ragged rank, unless a dense result is asked for.
     */
    public static Tensor decode(Tensor variant, DType dtype, int raggedRank, DType rowSplitsDType) {
        if (variant.dtype() != DType.VARIANT || variant.isRagged()) {
            throw TYPE_ERROR.of("a dense tensor of dtype variant is needed, not a %s", TypeSpec.of(variant));
        }
        int innerRank = raggedRank == 0 ? 0 : Sizes.checkedRank(raggedRank) - variant.rank();
        if (innerRank < 0) {
            throw INVALID_ARGUMENT.of(
                    "the ragged rank %d is too low for a variant of the shape %s, each of whose dimensions adds one",
                    raggedRank, variant.shape());
        }
        Object[] elements = variant.buffer().objects();
        for (int i = 0; i < elements.length; i++) {
            boolean checked = i > 0 && sameBatch(elements[i - 1], elements[i]);
            if (!checked) {
                check(variant, i, dtype, innerRank, rowSplitsDType);
            }
        }
        Tensor result = variant.rank() == 0
                ? ((TensorLike) elements[0]).toTensor()
                : stack(elements, dtype, raggedRank == 0 ? 0 : innerRank + 1);
        result = result.withRowSplitsDType(rowSplitsDType);
        for (int axis = variant.rank() - 1; axis > 0; axis--) {
            result = result.partitionedBy(variant.shape().level(axis).withDType(rowSplitsDType));
        }
        return raggedRank == 0 ? Reshaping.withRaggedRank(result, 0) : RaggedOps.withoutUniformPartitions(result);
    }

    private static void check(Tensor variant, int item, DType dtype, int raggedRank, DType rowSplitsDType) {
        Object element = variant.buffer().get(item);
        ArraySpec wanted = new RaggedTensorSpec(StaticShape.UNKNOWN, dtype, raggedRank, rowSplitsDType);
        TypeSpec own = element instanceof Row row && row.batch.raggedRank() <= 1
                ? new TensorSpec(StaticShape.UNKNOWN, row.batch.dtype())
                : element instanceof Row row
                        ? TypeSpec.of(row.batch).unbatch()
                        : element instanceof Tensor ? TypeSpec.of(element) : null;
        String conflict = own == null ? "it holds no tensor" : wanted.conflictWith(own);
        if (conflict != null) {
            throw INVALID_ARGUMENT.of(
                    "the variant's %s does not decode as asked: %s",
                    variant.rank() == 0
                            ? "value"
                            : "element " + Arrays.toString(variant.shape().indexOf(item, variant.rank())),
                    conflict);
        }
    }

    private static boolean sameBatch(Object one, Object other) {
        return one instanceof Row left && other instanceof Row right && left.batch == right.batch;
    }

    private static Tensor stack(Object[] elements, DType dtype, int raggedRank) {
        if (elements.length == 0) {
            return (Tensor) new RaggedTensorSpec(StaticShape.UNKNOWN, dtype, raggedRank).stack(List.of());
        }
        // Rows of one batch are taken in one move, whose gradient is one move too.
        if (elements[0] instanceof Row first
                && first.batch.raggedRank() == raggedRank
                && Arrays.stream(elements).allMatch(element -> sameBatch(first, element))) {
            int[] rows = Sizes.newInts(elements.length);
            Arrays.setAll(rows, i -> ((Row) elements[i]).index);
            return Gathering.gather(first.batch, Tensor.of(Shape.of(rows.length), Buffer.wrap(rows)));
        }
        List<Tensor> rows = new ArrayList<>(elements.length);
        try (Budget.Hold ignored = Budget.current().hold(rows)) {
            for (Object element : elements) {
                rows.add(((TensorLike) element).toTensor());
            }
            return stack(rows, raggedRank);
        }
    }

    /** One or more rows as a batch of this ragged rank, below which they must agree in shape. */
    static Tensor stack(List<Tensor> rows, int raggedRank) {
        Shape first = rows.get(0).shape();
        if (first.rank() < raggedRank) {
            throw INVALID_ARGUMENT.of("elements of the shape %s cannot be the rows of a ragged tensor", first);
        }
        for (int i = 1; i < rows.size(); i++) {
            Shape own = rows.get(i).shape();
            boolean alike = own.rank() == first.rank();
            for (int axis = raggedRank; alike && axis < own.rank(); axis++) {
                alike = own.dim(axis) == first.dim(axis);
            }
            if (!alike) {
                throw INVALID_ARGUMENT.of(
                        "element 0 has the shape %s and element %d has %s, so they do not stack; for rows of different"
                                + " lengths use ragged_batch, padded_batch or a RaggedTensorSpec",
                        first, i, own);
            }
        }
        return Joining.stack(rows, 0, raggedRank);
    }

    /** A row that is cut out only when it is needed alone. */
    private record Row(Tensor batch, int index) implements TensorLike {
        @Override
        public Tensor toTensor() {
            return Slicing.row(batch, index);
        }

        @Override
        public String toString() {
            return toTensor().toString();
        }
    }
}
