package dev.deckle.distributions.joint;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import dev.deckle.ops.Reshaping;
import dev.deckle.structured.Composite;
import dev.deckle.structured.CompositeSpec;
import dev.deckle.structured.Conversions;
import dev.deckle.structured.TypeSpec;
import dev.deckle.tensor.Tensor;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tensors or composite values that may differ in shape and dtype, held as one value. */
public final class TensorTuple implements Composite {
    private final List<Object> parts;
    private final @Nullable Object source;

    private TensorTuple(List<Object> parts, @Nullable Object source) {
        this.parts = parts;
        this.source = source;
    }

    /** Each part is converted as {@link Conversions} says; a list or map of parts becomes a tuple in turn. */
    public static TensorTuple of(List<?> parts) {
        return new TensorTuple(parts.stream().map(TensorTuple::convert).toList(), null);
    }

    /** The tensor or composite value that {@code value} stands for. */
    static Object convert(Object value) {
        if (value instanceof Map<?, ?> byName) {
            return of(List.copyOf(byName.values()));
        }
        return value instanceof List<?> parts ? of(parts) : Conversions.toTensorOrComposite(value);
    }

    /** A copy of a tensor or a tuple that leads back to {@code source}. Other composite values stay as they are. */
    static Object tracedTo(Object source, Object value) {
        if (value instanceof Tensor tensor) {
            return Reshaping.identity(tensor).tracedTo(source);
        }
        return value instanceof TensorTuple tuple
                ? new TensorTuple(
                        tuple.parts.stream().map(part -> tracedTo(source, part)).toList(), source)
                : value;
    }

    /** The last tensor in a tuple, or the tensor itself. */
    public static Tensor lastOf(Object value) {
        if (value instanceof TensorTuple tuple && !tuple.parts.isEmpty()) {
            return lastOf(tuple.parts.get(tuple.parts.size() - 1));
        } else if (value instanceof Tensor tensor) {
            return tensor;
        }
        throw TYPE_ERROR.of("the value does not end in a tensor, so it has no one shape or dtype");
    }

    public List<Object> parts() {
        return parts;
    }

    /** The coercible distribution whose value it is, if any. */
    public @Nullable Object source() {
        return source;
    }

    @Override
    public TypeSpec typeSpec() {
        return new Spec(parts.stream().map(TypeSpec::of).toList());
    }

    private static final class Spec extends CompositeSpec {
        private final List<TypeSpec> components;

        Spec(List<TypeSpec> components) {
            this.components = components;
        }

        @Override
        public List<TypeSpec> componentSpecs() {
            return components;
        }

        @Override
        protected CompositeSpec withComponentSpecs(List<TypeSpec> specs) {
            return new Spec(specs);
        }

        @Override
        public List<Object> toComponents(Object value) {
            return ((TensorTuple) value).parts;
        }

        @Override
        public Object fromComponents(List<?> parts) {
            return TensorTuple.of(parts);
        }

        @Override
        public String toString() {
            return "TensorTupleSpec(" + components + ")";
        }
    }
}
