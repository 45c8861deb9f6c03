package dev.deckle.structured;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.ops.sparse.SparseTensor;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How callers' own types become tensors or composite values. A registration serves the whole process. */
public final class Conversions {
    private static final List<Conversion<?>> REGISTERED = new CopyOnWriteArrayList<>();

    private Conversions() {}

    /**
     * Makes values of {@code type} and its subtypes usable as what {@code convert} returns for them: a tensor, a
     * structured tensor or a {@link Composite}. Where several registrations fit a value, the latest wins.
     */
    @CanIgnoreReturnValue
    public static <T> Registration register(Class<T> type, Function<? super T, ?> convert) {
        Conversion<T> conversion = new Conversion<>(type, convert);
        REGISTERED.add(0, conversion);
        return () -> REGISTERED.remove(conversion);
    }

    /** The tensor or composite value that {@code value} is or stands for, or null if there is none. */
    public static @Nullable Object find(Object value) {
        if (hasSpec(value)) {
            return value;
        }
        for (Conversion<?> conversion : REGISTERED) {
            if (conversion.type.isInstance(value)) {
                return conversion.apply(value);
            }
        }
        return value instanceof TensorLike like ? like.toTensor() : null;
    }

    public static Object toTensorOrComposite(Object value) {
        Object converted = find(value);
        if (converted == null) {
            throw TYPE_ERROR.of(
                    "a %s is neither a tensor nor a composite value, and no conversion is registered for it",
                    value.getClass().getSimpleName());
        }
        return converted;
    }

    private static boolean hasSpec(@Nullable Object value) {
        return value instanceof Tensor
                || value instanceof StructuredTensor
                || value instanceof SparseTensor
                || value instanceof Shape
                || value instanceof RowPartition
                || value instanceof Composite;
    }

    /** Closing it removes the conversion. */
    public interface Registration extends AutoCloseable {
        @Override
        void close();
    }

    private record Conversion<T>(Class<T> type, Function<? super T, ?> convert) {
        Object apply(Object value) {
            Object converted = convert.apply(type.cast(value));
            if (!hasSpec(converted)) {
                throw TYPE_ERROR.of(
                        "the conversion registered for %s gave neither a tensor nor a composite value",
                        type.getSimpleName());
            }
            return converted;
        }
    }
}
