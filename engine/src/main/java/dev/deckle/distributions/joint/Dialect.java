package dev.deckle.distributions.joint;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import dev.deckle.tensor.TensorLike;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * How the caller of a joint distribution writes its values.
 *
 * @param container turns a list or map of parts into the caller's own
 * @param numbers reads one part's value
 */
public record Dialect(UnaryOperator<Object> container, Function<Object, TensorLike> numbers) {
    public static final Dialect JAVA = new Dialect(UnaryOperator.identity(), value -> {
        if (value instanceof TensorLike like) {
            return like;
        }
        throw TYPE_ERROR.of("a tensor is needed, not %s", value);
    });
}
