package dev.deckle.distributions.bijectors;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.autodiff.Variable;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A bijector's image of a variable. However an optimizer moves the variable, this stays in the bijector's range. */
public final class TransformedVariable implements TensorLike {
    private final Bijector bijector;
    private final Variable source;

    public TransformedVariable(Tensor initial, Bijector bijector, boolean trainable) {
        this.bijector = bijector;
        this.source = new Variable(preimage(bijector, initial), trainable);
    }

    private static Tensor preimage(Bijector bijector, Tensor value) {
        Tensor found = Recording.unrecorded(() -> bijector.inverse(value));
        if (IntStream.range(0, found.size())
                .anyMatch(i -> !Double.isFinite(found.buffer().getDouble(i)))) {
            throw VALUE_ERROR.of("the value must lie inside the range of the bijector %s", bijector.name());
        }
        return found;
    }

    @Override
    public Tensor toTensor() {
        return bijector.forward(source);
    }

    public void assign(Tensor value) {
        source.assign(preimage(bijector, value));
    }

    public Bijector bijector() {
        return bijector;
    }

    public Variable source() {
        return source;
    }

    /** Its source, and the bijector's own. */
    public List<Variable> variables() {
        return Stream.concat(Stream.of(source), bijector.parameters().variables().stream())
                .toList();
    }
}
