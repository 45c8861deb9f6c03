package dev.deckle.structured;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Bytes;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The spec of a {@link Tensor}, dense or ragged. */
public abstract sealed class ArraySpec extends TypeSpec permits TensorSpec, RaggedTensorSpec {
    private static final int BYTES = 96;

    private final StaticShape shape;
    private final DType dtype;

    ArraySpec(StaticShape shape, DType dtype) {
        Budget.current().charge(BYTES);
        this.shape = shape;
        this.dtype = dtype;
    }

    public final StaticShape shape() {
        return shape;
    }

    public final DType dtype() {
        return dtype;
    }

    /** The same spec with another shape. */
    public abstract ArraySpec withShape(StaticShape other);

    /** The ragged rank of its values, which is 0 for dense ones. */
    abstract int partitionCount();

    @Override
    public @Nullable String conflictWith(TypeSpec other) {
        if (!(other instanceof ArraySpec that)) {
            return unlike(other);
        } else if (dtype != that.dtype) {
            return differs("dtype", that.dtype, dtype);
        } else if (!shape.isCompatibleWith(that.shape)) {
            return differs("shape", that.shape, shape);
        }
        return partitionCount() == that.partitionCount()
                ? null
                : differs("ragged rank", that.partitionCount(), partitionCount());
    }

    @Override
    public @Nullable TypeSpec commonSupertype(TypeSpec other) {
        if (!(other instanceof ArraySpec that)) {
            return null;
        }
        StaticShape common = shape.commonWith(that.shape);
        ArraySpec general = withShape(common);
        return general.equals(that.withShape(common)) ? general : null;
    }

    @Override
    public final ArraySpec withoutSizes() {
        return withShape(unsized(shape));
    }

    @Override
    public final int nrows(Object value) {
        return nrowsOf(tensor(value).shape());
    }

    @Override
    public final Object select(Object batch, UnaryOperator<Tensor> pick) {
        return declare(pick.apply(tensor(batch)));
    }

    @Override
    public final Object sample(int variation) {
        Shape dims = sized(variation);
        Buffer values = Buffer.allocate(dtype, dims.size());
        if (dtype == DType.STRING) {
            Arrays.fill(values.objects(), Bytes.utf8("1" + " 1".repeat(variation)));
        }
        for (int i = 0; !dtype.isObject() && i < values.size(); i++) {
            values.setLong(i, variation);
        }
        return declare(Tensor.of(dims, values));
    }

    @Override
    public final Object stack(List<?> elements) {
        if (elements.isEmpty()) {
            Shape none = withShape(batched(unbatched(shape), 0)).sized(0);
            return declare(Tensor.of(none, Buffer.allocate(dtype, 0)));
        }
        List<Tensor> rows = new ArrayList<>(elements.size());
        for (Object element : elements) {
            rows.add(tensor(element));
        }
        return declare(Variants.stack(rows, partitionCount()));
    }

    /** A shape of this spec, with {@code size} for each that is unknown. */
    private Shape sized(int size) {
        int[] dims = (shape.hasRank() ? shape : StaticShape.ofRank(partitionCount() + 1)).dims();
        Arrays.setAll(dims, axis -> dims[axis] == StaticShape.NONE ? size : dims[axis]);
        return Shape.of(dims).withRaggedRank(partitionCount());
    }

    /** A value that has the partitions of this spec's values. */
    final Tensor encodable(Object value) {
        Tensor tensor = tensor(value);
        if (tensor.raggedRank() != partitionCount()) {
            throw VALUE_ERROR.of("%s", differs("ragged rank", tensor.raggedRank(), partitionCount()));
        }
        return tensor;
    }

    static Tensor tensor(Object value) {
        if (value instanceof Tensor tensor) {
            return tensor;
        } else if (Conversions.toTensorOrComposite(value) instanceof Tensor converted) {
            return converted;
        }
        throw TYPE_ERROR.of("it is a %s, but a tensor is needed", of(value));
    }
}
