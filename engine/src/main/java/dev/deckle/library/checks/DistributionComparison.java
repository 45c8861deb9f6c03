package dev.deckle.library.checks;

import static dev.deckle.distributions.Distribution.bracketed;

import dev.deckle.distributions.Classes;
import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameterized;
import dev.deckle.distributions.Parameters;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Compares two distributions by their shapes, family and parameters. Where one thing can be said in several ways, as
 * by probs or by logits, it compares their log-probabilities instead.
 */
final class DistributionComparison {
    private static final int MAX_DRAWS = 256;
    private static final int MAX_DRAWN_NUMBERS = 1 << 16;

    private final Comparison values;
    private boolean saidDifferently;

    DistributionComparison(Comparison values) {
        this.values = values;
    }

    @Nullable
    Mismatch of(Distribution value, Distribution expected) {
        if (!value.batchShape().sameRows(expected.batchShape())
                || !value.eventShape().sameRows(expected.eventShape())) {
            return Comparison.differ(shapeMistake(value, expected), shapes(value), shapes(expected));
        }
        Mismatch found = parameters(value.underlying(), expected.underlying());
        if (found != null) {
            return found;
        } else if (value.dtype() != expected.dtype()) {
            return Comparison.differ(Mistake.ONLY_DTYPE, value.dtype(), expected.dtype());
        }
        return saidDifferently ? probabilities(value, expected) : null;
    }

    private static String shapes(Distribution distribution) {
        return "batch " + bracketed(distribution.batchShape()) + " and event " + bracketed(distribution.eventShape());
    }

    private static Mistake shapeMistake(Distribution value, Distribution expected) {
        Shape batch = value.batchShape();
        Shape event = value.eventShape();
        if (batch.sameRows(expected.eventShape()) && event.sameRows(expected.batchShape())) {
            return Mistake.SWAPPED_SHAPES;
        } else if (batch.append(event.dims())
                .sameRows(expected.batchShape().append(expected.eventShape().dims()))) {
            return event.rank() > expected.eventShape().rank() ? Mistake.BATCH_AS_EVENT : Mistake.EVENT_AS_BATCH;
        }
        return event.sameRows(expected.eventShape()) ? Mistake.BATCH_SHAPE : Mistake.EVENT_SHAPE;
    }

    private @Nullable Mismatch parameters(Parameterized value, Parameterized expected) {
        Family<?> family = expected.parameters().family();
        if (!value.parameters().family().equals(family)) {
            return Comparison.differ(Mistake.FAMILY, value.parameters().family().name(), family.name());
        }
        for (Parameter parameter : Comparison.meaningful(family)) {
            Mismatch found = parameter(meaning(value, parameter), meaning(expected, parameter));
            if (found != null) {
                return found.inside("parameter " + parameter.name());
            }
        }
        return null;
    }

    /** Logits of classes that differ by a constant mean the same. */
    private static @Nullable Object meaning(Parameterized made, Parameter parameter) {
        Parameters given = made.parameters();
        return parameter.equals(Classes.LOGITS) && given.has(parameter)
                ? Classes.logProbs(given.read()).as(given.floatDType())
                : given.find(parameter);
    }

    private @Nullable Mismatch parameter(@Nullable Object value, @Nullable Object expected) {
        if (value instanceof Parameterized inner && expected instanceof Parameterized wanted) {
            return parameters(inner, wanted);
        } else if (value instanceof TensorLike tensor && expected instanceof TensorLike wanted) {
            Mismatch found = values.of(tensor.toTensor(), wanted.toTensor());
            if (found == null || found.mistake() == Mistake.ONLY_DTYPE) {
                return found;
            }
            // Other shapes may broadcast to the same.
            if (tensor.toTensor().shape().sameRows(wanted.toTensor().shape())) {
                return found.as(Mistake.PARAMETERS);
            }
        }
        saidDifferently |= !Objects.deepEquals(value, expected);
        return null;
    }

    private @Nullable Mismatch probabilities(Distribution value, Distribution expected) {
        long size = Math.max(
                1, (long) expected.batchShape().size() * expected.eventShape().size());
        Shape draws = Shape.of((int) Math.max(1, Math.min(MAX_DRAWS, MAX_DRAWN_NUMBERS / size)));
        // From both, or one with a wider support could pass.
        for (Distribution source : List.of(expected, value)) {
            Tensor points = source.sample(draws, 0);
            if (values.of(value.logProb(points), expected.logProb(points)) != null) {
                return Mistake.PARAMETERS.of("the two give the same points different probabilities");
            }
        }
        return null;
    }
}
