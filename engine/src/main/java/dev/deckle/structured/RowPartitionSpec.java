package dev.deckle.structured;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;
import static dev.deckle.tensor.StaticShape.NONE;

import dev.deckle.runtime.DeckleException;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The spec of a {@link RowPartition}. Its one component is the row splits. As in TensorFlow, it has no batches. */
public final class RowPartitionSpec extends TypeSpec {
    private final int nrows;
    private final int nvals;
    private final int uniformLength;
    private final DType dtype;

    /** Any size may be {@link StaticShape#NONE}. One that follows from the others is filled in. */
    public RowPartitionSpec(int nrows, int nvals, int uniformLength, DType dtype) {
        boolean counted = nrows == NONE && nvals != NONE && uniformLength > 0;
        int rows = counted ? nvals / uniformLength : nrows;
        int values = rows == 0 || uniformLength == 0
                ? 0
                : rows != NONE && uniformLength != NONE ? Sizes.checked((long) rows * uniformLength) : nvals;
        if (nvals != NONE && nvals != values) {
            throw VALUE_ERROR.of(
                    "no partition has nrows=%s, nvals=%d and uniform_row_length=%s",
                    text(nrows), nvals, text(uniformLength));
        }
        this.nrows = rows;
        this.nvals = values;
        this.uniformLength = uniformLength;
        this.dtype = RecordShapes.checkedDType(dtype);
    }

    private RowPartitionSpec(StaticShape sizes, DType dtype) {
        this(sizes.dim(0), sizes.dim(1), sizes.dim(2), dtype);
    }

    public static RowPartitionSpec of(RowPartition rows) {
        return new RowPartitionSpec(rows.nrows(), rows.nvals(), rows.uniformLength(), rows.dtype());
    }

    /** The number of rows, the number of values and the uniform row length. */
    public StaticShape sizes() {
        return StaticShape.of(nrows, nvals, uniformLength);
    }

    public DType dtype() {
        return dtype;
    }

    private static RowPartition partition(Object value) {
        if (value instanceof RowPartition rows) {
            return rows;
        }
        throw TYPE_ERROR.of("it is a %s, but a RowPartition is needed", of(value));
    }

    private TensorSpec splitsSpec() {
        return new TensorSpec(StaticShape.of(nrows == NONE ? NONE : nrows + 1), dtype);
    }

    @Override
    public @Nullable String conflictWith(TypeSpec other) {
        return other instanceof RowPartitionSpec that && dtype == that.dtype && sizes().isCompatibleWith(that.sizes())
                ? null
                : unlike(other);
    }

    @Override
    public @Nullable TypeSpec commonSupertype(TypeSpec other) {
        return other instanceof RowPartitionSpec that && dtype == that.dtype
                ? new RowPartitionSpec(sizes().commonWith(that.sizes()), dtype)
                : null;
    }

    @Override
    public RowPartitionSpec withoutSizes() {
        return new RowPartitionSpec(NONE, NONE, NONE, dtype);
    }

    @Override
    RowPartition declare(Object value) {
        RowPartition rows = partition(value);
        if (uniformLength == NONE) {
            return rows.asRagged();
        }
        RowPartition uniform = RowPartition.uniform(rows.nrows(), uniformLength).withDType(dtype);
        int row = rows.firstDifference(uniform);
        if (row >= 0) {
            throw VALUE_ERROR.of(
                    "row %d has %d values, but uniform_row_length is %d", row, rows.length(row), uniformLength);
        }
        return uniform;
    }

    @Override
    public RowPartition sample(int variation) {
        int rows = nrows != NONE ? nrows : nvals > 0 ? Math.max(variation, 1) : variation;
        RowPartition sample = uniformLength != NONE
                ? RowPartition.uniform(rows, uniformLength)
                : RowPartition.ofLengths(rows, row -> nvals == NONE ? variation : row == 0 ? nvals : 0);
        return sample.withDType(dtype);
    }

    @Override
    public List<TypeSpec> componentSpecs() {
        return List.of(splitsSpec());
    }

    @Override
    public List<Object> toComponents(Object value) {
        return List.of(partition(value).rowSplits());
    }

    @Override
    public Object fromComponents(List<?> components) {
        requireCount(components, 1);
        return conform(ShapeSpec.partition(components.get(0)));
    }

    @Override
    public TypeSpec batch(int size) {
        throw noBatches();
    }

    @Override
    public TypeSpec unbatch() {
        throw noBatches();
    }

    @Override
    public int nrows(Object value) {
        throw noBatches();
    }

    @Override
    public Object select(Object batch, UnaryOperator<Tensor> pick) {
        throw noBatches();
    }

    @Override
    public Object stack(List<?> elements) {
        throw noBatches();
    }

    private static DeckleException noBatches() {
        return TYPE_ERROR.of(
                "a RowPartition is neither batched nor unbatched; use its row_lengths(), or a ragged tensor");
    }

    @Override
    public List<TensorSpec> flatTensorSpecs() {
        return List.of(splitsSpec());
    }

    @Override
    public List<String> fullTypes() {
        return splitsSpec().fullTypes();
    }

    @Override
    List<Tensor> encode(Object value, boolean batched) {
        return List.of(partition(value).rowSplits());
    }

    @Override
    Object decode(Iterator<Tensor> tensors) {
        return fromComponents(List.of(tensors.next()));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RowPartitionSpec that && dtype == that.dtype && sizes().equals(that.sizes());
    }

    @Override
    public int hashCode() {
        return sizes().hashCode();
    }

    @Override
    public String toString() {
        return "RowPartitionSpec(nrows=" + text(nrows) + ", nvals=" + text(nvals) + ", uniform_row_length="
                + text(uniformLength) + ", dtype=tf." + dtype + ")";
    }

    private static String text(int size) {
        return size == NONE ? "None" : Integer.toString(size);
    }
}
