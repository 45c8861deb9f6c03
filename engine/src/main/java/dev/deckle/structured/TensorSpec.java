package dev.deckle.structured;

import dev.deckle.tensor.DType;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The spec of a dense tensor, which is its own component and its own encoding. */
public final class TensorSpec extends ArraySpec {
    static final TensorSpec VARIANT = new TensorSpec(StaticShape.UNKNOWN, DType.VARIANT);

    public TensorSpec(StaticShape shape, DType dtype) {
        super(shape, dtype);
    }

    @Override
    public TensorSpec withShape(StaticShape other) {
        return new TensorSpec(other, dtype());
    }

    @Override
    int partitionCount() {
        return 0;
    }

    @Override
    public @Nullable String conflictWith(TypeSpec other) {
        return other instanceof TensorSpec ? super.conflictWith(other) : unlike(other);
    }

    @Override
    Object declare(Object value) {
        return tensor(value);
    }

    @Override
    public List<TypeSpec> componentSpecs() {
        return List.of(this);
    }

    @Override
    public List<Object> toComponents(Object value) {
        return List.of(value);
    }

    @Override
    public Object fromComponents(List<?> components) {
        requireCount(components, 1);
        return components.get(0);
    }

    @Override
    public TensorSpec batch(int size) {
        return withShape(batched(shape(), size));
    }

    @Override
    public TensorSpec unbatch() {
        return withShape(unbatched(shape()));
    }

    @Override
    public List<TensorSpec> flatTensorSpecs() {
        return List.of(this);
    }

    @Override
    public List<String> fullTypes() {
        return List.of("TFT_UNSET");
    }

    @Override
    List<Tensor> encode(Object value, boolean batched) {
        return List.of(encodable(value));
    }

    @Override
    Object decode(Iterator<Tensor> tensors) {
        return conform(tensors.next());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TensorSpec that && dtype() == that.dtype() && shape().equals(that.shape());
    }

    @Override
    public int hashCode() {
        return 31 * shape().hashCode() + dtype().toString().hashCode();
    }

    @Override
    public String toString() {
        return "TensorSpec(shape=" + shape() + ", dtype=tf." + dtype() + ", name=None)";
    }
}
