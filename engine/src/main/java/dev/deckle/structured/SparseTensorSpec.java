package dev.deckle.structured;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.collect.Lists;
import dev.deckle.ops.Masking;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.sparse.SparseTensor;
import dev.deckle.runtime.Budget;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The spec of a {@link SparseTensor}. A batch is as large as its largest element in each dimension. */
public final class SparseTensorSpec extends TypeSpec {
    private static final int COMPONENTS = 3;

    /** The spec of the dense tensor that a value stands for. */
    private final TensorSpec dense;

    public SparseTensorSpec(StaticShape shape, DType dtype) {
        this.dense = new TensorSpec(shape, dtype);
    }

    public static SparseTensorSpec of(SparseTensor value) {
        return new SparseTensorSpec(value.staticShape(), value.values().dtype());
    }

    public StaticShape shape() {
        return dense.shape();
    }

    public DType dtype() {
        return dense.dtype();
    }

    private SparseTensorSpec withShape(StaticShape other) {
        return new SparseTensorSpec(other, dtype());
    }

    private SparseTensor sparse(Object value) {
        if (value instanceof SparseTensor sparse) {
            return sparse;
        }
        throw TYPE_ERROR.of("%s", unlike(of(value)));
    }

    @Override
    public @Nullable String conflictWith(TypeSpec other) {
        return other instanceof SparseTensorSpec that ? dense.conflictWith(that.dense) : unlike(other);
    }

    @Override
    public @Nullable TypeSpec commonSupertype(TypeSpec other) {
        return other instanceof SparseTensorSpec that && dtype() == that.dtype()
                ? withShape(shape().commonWith(that.shape()))
                : null;
    }

    @Override
    public TypeSpec withoutSizes() {
        return withShape(unsized(shape()));
    }

    @Override
    Object declare(Object value) {
        return sparse(value);
    }

    /** It has a value at each of its first {@code variation} places. */
    @Override
    public SparseTensor sample(int variation) {
        int[] dims = (shape().hasRank() ? shape() : StaticShape.ofRank(1)).dims();
        Arrays.setAll(dims, axis -> dims[axis] == StaticShape.NONE ? variation : dims[axis]);
        Shape corner = Shape.of(
                Arrays.stream(dims).map(dim -> Math.min(dim, variation)).toArray());
        Tensor values = (Tensor) dense.withShape(StaticShape.of(corner.size())).sample(variation);
        return new SparseTensor(Masking.coordinates(corner), values, Reshaping.cast(Tensor.vector(dims), DType.INT64));
    }

    @Override
    public List<TypeSpec> componentSpecs() {
        int rank = shape().hasRank() ? shape().rank() : StaticShape.NONE;
        return List.of(
                new TensorSpec(StaticShape.of(StaticShape.NONE, rank), DType.INT64),
                dense.withShape(StaticShape.ofRank(1)),
                new TensorSpec(StaticShape.of(rank), DType.INT64));
    }

    @Override
    public List<Object> toComponents(Object value) {
        SparseTensor sparse = sparse(value);
        return List.of(sparse.indices(), sparse.values(), sparse.denseShape());
    }

    @Override
    public SparseTensor fromComponents(List<?> components) {
        requireCount(components, COMPONENTS);
        List<Tensor> parts = Lists.transform(components, ArraySpec::tensor);
        return new SparseTensor(parts.get(0), parts.get(1), parts.get(2));
    }

    @Override
    public TypeSpec batch(int size) {
        return withShape(batched(shape(), size));
    }

    @Override
    public TypeSpec unbatch() {
        return withShape(unbatched(shape()));
    }

    @Override
    public int nrows(Object value) {
        return nrowsOf(
                sparse(value).rank() == 0
                        ? Shape.SCALAR
                        : Shape.of(sparse(value).nrows()));
    }

    @Override
    public Object select(Object batch, UnaryOperator<Tensor> pick) {
        return sparse(batch).rows(pick);
    }

    @Override
    public Object stack(List<?> elements) {
        return elements.isEmpty()
                ? withShape(batched(unbatched(shape()), 0)).sample(0)
                : SparseTensor.stack(Lists.transform(elements, this::sparse));
    }

    @Override
    public List<TensorSpec> flatTensorSpecs() {
        return List.of(TensorSpec.VARIANT);
    }

    @Override
    public List<String> fullTypes() {
        return List.of("TFT_UNSET");
    }

    /** As in TensorFlow, the last dimension of the variant holds the three components. */
    @Override
    List<Tensor> encode(Object value, boolean batched) {
        Shape shape = batched ? Shape.of(nrows(value), COMPONENTS) : Shape.of(COMPONENTS);
        Buffer parts = Buffer.allocate(DType.VARIANT, shape.size());
        try (Budget.Hold ignored = Budget.current().hold(parts)) {
            for (int at = 0; at < parts.size(); at += COMPONENTS) {
                Object[] own = toComponents(batched ? row(value, at / COMPONENTS) : value)
                        .toArray();
                System.arraycopy(own, 0, parts.objects(), at, COMPONENTS);
            }
        }
        return List.of(Tensor.of(shape, parts));
    }

    @Override
    Object decode(Iterator<Tensor> tensors) {
        Tensor variant = tensors.next();
        if (variant.dtype() != DType.VARIANT
                || variant.isRagged()
                || variant.rank() < 1
                || variant.rank() > 2
                || variant.shape().dim(variant.rank() - 1) != COMPONENTS) {
            throw VALUE_ERROR.of("a variant of the shape (3,) or (n, 3) is needed, not a %s", of(variant));
        }
        List<SparseTensor> rows = Lists.partition(Arrays.asList(variant.buffer().objects()), COMPONENTS).stream()
                .map(this::fromComponents)
                .toList();
        return conform(variant.rank() == 1 ? rows.get(0) : stack(rows));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SparseTensorSpec that && dense.equals(that.dense);
    }

    @Override
    public int hashCode() {
        return dense.hashCode();
    }

    @Override
    public String toString() {
        return "SparseTensorSpec(" + text(shape()) + ", tf." + dtype() + ")";
    }
}
