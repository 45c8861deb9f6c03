package dev.deckle.structured;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.ops.RaggedOps;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The spec of a ragged tensor. Unbatching lowers the ragged rank to 0 and below, where the values are dense; the spec
 * remembers that they came from ragged rows, so batching makes them ragged again.
 */
public final class RaggedTensorSpec extends ArraySpec {
    private final int raggedRank;
    private final DType rowSplitsDType;

    public RaggedTensorSpec(StaticShape shape, DType dtype, int raggedRank) {
        this(shape, dtype, raggedRank, DType.INT64);
    }

    public RaggedTensorSpec(StaticShape shape, DType dtype, int raggedRank, DType rowSplitsDType) {
        super(shape, dtype);
        if (shape.hasRank() && raggedRank >= shape.rank()) {
            throw VALUE_ERROR.of("ragged_rank = %d must be less than the rank of the shape %s", raggedRank, shape);
        } else if (rowSplitsDType != DType.INT32 && rowSplitsDType != DType.INT64) {
            throw TYPE_ERROR.of("row_splits_dtype must be int32 or int64, not %s", rowSplitsDType);
        }
        Sizes.checkedRank(Math.abs(Math.max(raggedRank, -Sizes.MAX_ELEMENTS)));
        this.raggedRank = raggedRank;
        this.rowSplitsDType = rowSplitsDType;
    }

    public static RaggedTensorSpec of(Tensor value) {
        Shape shape = value.shape();
        return new RaggedTensorSpec(shape.toStatic(), value.dtype(), shape.raggedRank(), shape.rowSplitsDType());
    }

    public int raggedRank() {
        return raggedRank;
    }

    public DType rowSplitsDType() {
        return rowSplitsDType;
    }

    @Override
    public RaggedTensorSpec withShape(StaticShape other) {
        return new RaggedTensorSpec(other, dtype(), raggedRank, rowSplitsDType);
    }

    @Override
    int partitionCount() {
        return Math.max(raggedRank, 0);
    }

    @Override
    public @Nullable String conflictWith(TypeSpec other) {
        String conflict = super.conflictWith(other);
        if (conflict != null || !(other instanceof RaggedTensorSpec that)) {
            return conflict;
        } else if (raggedRank != that.raggedRank) {
            return differs("ragged rank", that.raggedRank, raggedRank);
        }
        return rowSplitsDType == that.rowSplitsDType
                ? null
                : differs("row_splits_dtype", that.rowSplitsDType, rowSplitsDType);
    }

    @Override
    Tensor declare(Object value) {
        Tensor tensor = tensor(value);
        if (!tensor.isRagged()) {
            return tensor;
        }
        Shape own = tensor.shape();
        boolean asDeclared = own.rowSplitsDType() == rowSplitsDType;
        for (int axis = 1; asDeclared && axis <= own.raggedRank(); axis++) {
            asDeclared = own.dim(axis) == shape().dim(axis);
        }
        if (asDeclared) {
            return tensor;
        }
        Tensor fresh = RaggedOps.withoutUniformPartitions(tensor).withRowSplitsDType(rowSplitsDType);
        fresh.declareShape(shape());
        return fresh;
    }

    @Override
    public List<TypeSpec> componentSpecs() {
        if (raggedRank <= 0) {
            return List.of(new TensorSpec(shape(), dtype()));
        }
        StaticShape inner = shape().hasRank() ? shape().slice(raggedRank + 1, shape().rank()) : shape();
        List<TypeSpec> specs = new ArrayList<>();
        specs.add(new TensorSpec(batched(inner, StaticShape.NONE), dtype()));
        for (int level = 0; level < raggedRank; level++) {
            boolean known = level == 0 && shape().dim(0) != StaticShape.NONE;
            specs.add(new TensorSpec(StaticShape.of(known ? shape().dim(0) + 1 : StaticShape.NONE), rowSplitsDType));
        }
        return specs;
    }

    /** The flat values, then the row splits from the outside in. */
    @Override
    public List<Object> toComponents(Object value) {
        Tensor tensor = tensor(value);
        List<Object> components = new ArrayList<>();
        components.add(tensor.flatValues());
        tensor.shape().partitions().forEach(rows -> components.add(rows.rowSplits()));
        return components;
    }

    /** The values may have another dtype than the spec's, as after a cast of every component that is a float. */
    @Override
    public Object fromComponents(List<?> components) {
        requireCount(components, partitionCount() + 1);
        Tensor result = tensor(components.get(0))
                .partitionedBy(
                        components.stream().skip(1).map(ShapeSpec::partition).toList());
        if (!result.shape().toStatic().isCompatibleWith(shape())) {
            throw VALUE_ERROR.of("the components make the shape %s, but the spec has %s", result.shape(), shape());
        } else if (raggedRank > 0) {
            result.declareShape(shape());
        }
        return result;
    }

    @Override
    public RaggedTensorSpec batch(int size) {
        return new RaggedTensorSpec(batched(shape(), size), dtype(), raggedRank + 1, rowSplitsDType);
    }

    @Override
    public RaggedTensorSpec unbatch() {
        return new RaggedTensorSpec(unbatched(shape()), dtype(), raggedRank - 1, rowSplitsDType);
    }

    @Override
    public List<TensorSpec> flatTensorSpecs() {
        return List.of(TensorSpec.VARIANT);
    }

    @Override
    public List<String> fullTypes() {
        String element = switch (dtype()) {
            case FLOAT32 -> "FLOAT";
            case FLOAT64 -> "DOUBLE";
            case VARIANT -> "LEGACY_VARIANT";
            default -> dtype().name();
        };
        return List.of("TFT_RAGGED[TFT_" + element + "]");
    }

    @Override
    List<Tensor> encode(Object value, boolean batched) {
        return List.of(Variants.encode(encodable(value), batched));
    }

    @Override
    Object decode(Iterator<Tensor> tensors) {
        Tensor variant = tensors.next();
        if (variant.dtype() == DType.VARIANT && variant.rank() == 1 && variant.size() == 0) {
            return stack(List.of());
        }
        return conform(Variants.decode(variant, dtype(), partitionCount(), rowSplitsDType));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RaggedTensorSpec that
                && dtype() == that.dtype()
                && raggedRank == that.raggedRank
                && rowSplitsDType == that.rowSplitsDType
                && shape().equals(that.shape());
    }

    @Override
    public int hashCode() {
        return Objects.hash(shape(), dtype().toString(), raggedRank);
    }

    @Override
    public String toString() {
        return "RaggedTensorSpec(" + text(shape()) + ", tf." + dtype() + ", " + raggedRank + ", tf." + rowSplitsDType
                + ")";
    }
}
