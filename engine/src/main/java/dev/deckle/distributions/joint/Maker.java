package dev.deckle.distributions.joint;

import dev.deckle.distributions.Distribution;
import dev.deckle.tensor.Tensor;
import java.util.List;
import java.util.function.Function;

/**
 * Makes one part of a joint distribution from the values of the parts that it depends on.
 *
 * @param arguments the names of those parts, in the order in which {@code make} takes their values
 * @param make gives a {@link Distribution} or a {@link JointDistribution}
 * @param source what it was made from, for showing the model
 */
public record Maker(List<String> arguments, Function<List<Object>, Object> make, Object source) {
    /** A part that depends on no other. */
    public static Maker of(Object distribution) {
        return new Maker(List.of(), none -> distribution, distribution);
    }

    /** A part that depends on the tensors of others. */
    public static Maker given(List<String> arguments, Function<List<Tensor>, Distribution> make) {
        return new Maker(
                arguments,
                values -> make.apply(values.stream().map(Tensor.class::cast).toList()),
                make);
    }
}
