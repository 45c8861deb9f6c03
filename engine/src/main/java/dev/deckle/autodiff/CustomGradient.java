package dev.deckle.autodiff;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.ops.Creation;
import dev.deckle.ops.Index;
import dev.deckle.ops.Joining;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.Slicing;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.ops.kernel.Rule;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Makes some tensors the results of one primitive, whose gradient the caller gives. */
public final class CustomGradient implements Rule {
    private final List<Tensor> inputs;
    private final List<Tensor> outputs;
    private final Pullback pullback;

    /** A tape asks for each input in turn, and one call of the pullback answers for all. */
    private @Nullable Tensor lastUpstream;

    private List<@Nullable Tensor> lastGradients = List.of();

    /** From a gradient for each output to one for each input, which is null where there is none. */
    public interface Pullback {
        List<@Nullable Tensor> apply(List<Tensor> upstream);
    }

    private CustomGradient(List<Tensor> inputs, List<Tensor> outputs, Pullback pullback) {
        this.inputs = inputs;
        this.outputs = outputs;
        this.pullback = pullback;
    }

    /** The values of {@code outputs}, from which gradients reach {@code inputs} by {@code pullback} and in no other way. */
    public static List<Tensor> attach(List<Tensor> inputs, List<Tensor> outputs, Pullback pullback) {
        List<Tensor> constants = outputs.stream().map(Reshaping::stopGradient).toList();
        // A primitive has one result, so the floats lie end to end in it.
        List<Tensor> floats = constants.stream()
                .filter(output -> output.dtype().isFloating())
                .map(output -> Reshaping.cast(Reshaping.reshape(output, Shape.of(output.size())), DType.FLOAT64))
                .toList();
        if (floats.isEmpty()) {
            return constants;
        }
        CustomGradient rule = new CustomGradient(inputs, constants, pullback);
        Tensor joined =
                Recording.record("custom_gradient", Joining.concat(floats, 0), rule, inputs.toArray(Tensor[]::new));
        return rule.cut(joined, UnaryOperator.identity());
    }

    /** A tensor like each output: its part of {@code joined}, or for one that is no float, {@code otherwise} of it. */
    private List<Tensor> cut(Tensor joined, UnaryOperator<Tensor> otherwise) {
        List<Tensor> parts = new ArrayList<>();
        long start = 0;
        for (Tensor output : outputs) {
            if (output.dtype().isFloating()) {
                Tensor part = Slicing.get(joined, Index.between(start, start + output.size()));
                parts.add(Reshaping.reshape(Reshaping.cast(part, output.dtype()), output.shape()));
                start += output.size();
            } else {
                parts.add(otherwise.apply(output));
            }
        }
        return parts;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Each backward pass has an upstream tensor of its own.
    public @Nullable Tensor gradient(int input, Tensor upstream) {
        if (upstream != lastUpstream) {
            lastGradients = pullback.apply(cut(upstream, Creation::zerosLike));
            lastUpstream = upstream;
        }
        Tensor gradient = lastGradients.get(input);
        Tensor wanted = inputs.get(input);
        if (gradient != null
                && (gradient.dtype() != wanted.dtype() || !gradient.shape().sameRows(wanted.shape()))) {
            throw VALUE_ERROR.of(
                    "the custom gradient for input %d is %s of the shape %s, but must be like that input: %s, with the rows of %s",
                    input, gradient.dtype(), gradient.shape(), wanted.dtype(), wanted.shape());
        }
        return gradient;
    }
}
