package dev.deckle.structured;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.ops.Slicing;
import dev.deckle.ops.sparse.SparseTensor;
import dev.deckle.runtime.DeckleException;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a value without its data. A spec takes its values apart and puts them together, encodes them as flat
 * lists of tensors, and batches and unbatches them. For a new type, extend {@link CompositeSpec}.
 */
public abstract class TypeSpec {
    TypeSpec() {}

    /** The most specific spec of a tensor, a composite value, or a list or map of them. */
    public static TypeSpec of(Object value) {
        if (value instanceof Tensor tensor) {
            return tensor.isRagged()
                    ? RaggedTensorSpec.of(tensor)
                    : new TensorSpec(tensor.shape().toStatic(), tensor.dtype());
        } else if (value instanceof StructuredTensor records) {
            return StructuredSpec.of(records);
        } else if (value instanceof SparseTensor sparse) {
            return SparseTensorSpec.of(sparse);
        } else if (value instanceof Shape shape) {
            return new ShapeSpec(shape.toStatic(), shape.raggedRank(), shape.rowSplitsDType());
        } else if (value instanceof RowPartition rows) {
            return RowPartitionSpec.of(rows);
        } else if (value instanceof Composite composite) {
            return composite.typeSpec();
        } else if (value instanceof List<?> items) {
            return NestSpec.of(items.stream().map(TypeSpec::of).toList());
        } else if (value instanceof Map<?, ?> items) {
            return NestSpec.of(Maps.transformValues(items, TypeSpec::of));
        }
        return of(Conversions.toTensorOrComposite(value));
    }

    /** Why no value has both specs, said of {@code other}, with the path to the difference; null if some value does. */
    public abstract @Nullable String conflictWith(TypeSpec other);

    public final boolean isCompatibleWith(TypeSpec other) {
        return conflictWith(other) == null;
    }

    /** Refuses a value that this spec does not describe. */
    public final void check(Object value) {
        String conflict = conflictWith(of(value));
        if (conflict != null) {
            throw VALUE_ERROR.of("%s", conflict);
        }
    }

    /** The most specific spec that describes the values of both, or null if none does. */
    public abstract @Nullable TypeSpec commonSupertype(TypeSpec other);

    /** The same spec with every size unknown. */
    public abstract TypeSpec withoutSizes();

    /** A checked value with just the uniform dimensions that this spec declares, as it would be once decoded. */
    public final Object conform(Object value) {
        check(value);
        return declare(value);
    }

    abstract Object declare(Object value);

    /** Some value of this spec. Its unknown sizes and its numbers are {@code variation}, which is 0 or more. */
    public abstract Object sample(int variation);

    /** The specs of the components, which may be composite in turn. */
    public abstract List<TypeSpec> componentSpecs();

    public abstract List<Object> toComponents(Object value);

    public abstract Object fromComponents(List<?> components);

    /** The spec of {@code size} values together; the size may be {@link StaticShape#NONE}. */
    public abstract TypeSpec batch(int size);

    /** The spec of one row of a value. */
    public abstract TypeSpec unbatch();

    /** The number of rows of a value. */
    @CanIgnoreReturnValue
    public abstract int nrows(Object value);

    /**
     * One or more rows of {@code batch}: those that {@code pick} takes from a tensor with as many rows, all of which
     * must exist. This is the spec of the result.
     */
    public abstract Object select(Object batch, UnaryOperator<Tensor> pick);

    /** One row of {@code batch}. This is the spec of the result. */
    public final Object row(Object batch, long index) {
        return select(batch, tensor -> Slicing.row(tensor, index));
    }

    /** The batch whose rows are {@code elements}, of which there may be none. This is the spec of the result. */
    public abstract Object stack(List<?> elements);

    /** The specs of the tensors that encode a value: one for each leaf. */
    public abstract List<TensorSpec> flatTensorSpecs();

    /** For each flat tensor, what a variant holds, as TensorFlow names it: {@code TFT_RAGGED[TFT_FLOAT]}. */
    public abstract List<String> fullTypes();

    /** Dense tensors that encode a value. Stacking those of several values encodes their batch. */
    public final List<Tensor> toTensorList(Object value) {
        return encode(value, false);
    }

    /** Dense tensors that encode a value, and whose rows encode its rows. */
    public final List<Tensor> toBatchedTensorList(Object value) {
        nrows(value);
        return encode(value, true);
    }

    public final Object fromTensorList(List<Tensor> tensors) {
        List<TensorSpec> specs = flatTensorSpecs();
        if (tensors.size() != specs.size()) {
            throw VALUE_ERROR.of("the spec is encoded by %d tensors, but there are %d", specs.size(), tensors.size());
        }
        return decode(tensors.iterator());
    }

    /** Dtypes and sizes are checked when the tensors are decoded. */
    abstract List<Tensor> encode(Object value, boolean batched);

    abstract Object decode(Iterator<Tensor> tensors);

    final String differs(String what, Object theirs, Object own) {
        return "its " + what + " is " + theirs + ", but " + own + " is needed";
    }

    final String unlike(TypeSpec other) {
        return "it is a " + other + ", but a " + this + " is needed";
    }

    final void requireCount(List<?> components, int count) {
        if (components.size() != count) {
            throw VALUE_ERROR.of("%s has %d components, but there are %d", this, count, components.size());
        }
    }

    static String text(StaticShape shape) {
        return "TensorShape(" + (shape.hasRank() ? "[" + shape.toString().replaceAll("[(]|,?[)]", "") + "]" : "None")
                + ")";
    }

    static StaticShape batched(StaticShape shape, int size) {
        return StaticShape.of(size).concat(shape);
    }

    static StaticShape unbatched(StaticShape shape) {
        if (shape.hasRank() && shape.rank() == 0) {
            throw noRows();
        }
        return shape.hasRank() ? shape.slice(1, shape.rank()) : shape;
    }

    static StaticShape unsized(StaticShape shape) {
        return shape.hasRank() ? StaticShape.ofRank(shape.rank()) : shape;
    }

    static int nrowsOf(Shape shape) {
        if (shape.rank() == 0) {
            throw noRows();
        }
        return shape.nrows();
    }

    private static DeckleException noRows() {
        return VALUE_ERROR.of("a scalar has no rows, so it cannot be unbatched; a rank of 1 or more is needed");
    }
}
