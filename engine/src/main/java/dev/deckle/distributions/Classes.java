package dev.deckle.distributions;

import static dev.deckle.distributions.Term.where;
import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;

import dev.deckle.ops.Axes;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Reductions;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;

/** The probabilities of several classes, given along the last axis as {@code probs} or as {@code logits}. */
public final class Classes {
    public static final Parameter LOGITS = Parameter.tensor("logits", Range.LOGARITHM)
            .optional()
            .withEventRank(1)
            .means("\\ell", "the log of each class's probability, up to a constant")
            .example("[0.0, 1.0, 0.5]");
    public static final Parameter PROBS = Parameter.tensor("probs", Range.PROBABILITY)
            .optional()
            .withEventRank(1)
            .means("p", "each class's probability; they sum to 1")
            .example("[0.2, 0.5, 0.3]");

    /** Loose enough for float32 sums and for probabilities that were rounded to six decimals. */
    public static final double SUM_TOLERANCE = 1e-5;

    private Classes() {}

    /** For {@link Family.Builder#check}: probabilities sum to 1, and some class is possible. */
    public static void check(Parameters parameters) {
        Recording.unrecorded(() -> {
            boolean byProbs = parameters.has(PROBS);
            Tensor summary = byProbs
                    ? Reductions.sum(parameters.term(PROBS).tensor(), Axes.LAST)
                    : Reductions.max(parameters.tensor(LOGITS), Axes.LAST);
            for (int i = 0; i < summary.size(); i++) {
                double value = summary.buffer().getDouble(i);
                if (byProbs && Math.abs(value - 1) > SUM_TOLERANCE) {
                    throw INVALID_ARGUMENT.of(
                            "%s's probs must sum to 1 along the last axis, but the sum of %s is %s; divide by the sum",
                            parameters.family(), Checks.place("probs", summary.shape(), i), (float) value);
                } else if (value == NEGATIVE_INFINITY) {
                    throw INVALID_ARGUMENT.of(
                            "%s's logits must leave some class possible, but %s has none above -inf",
                            parameters.family(), Checks.place("logits", summary.shape(), i));
                }
            }
            return summary;
        });
    }

    /** Whichever of the two parameters was given. */
    public static Parameter given(Parameters parameters) {
        return parameters.has(PROBS) ? PROBS : LOGITS;
    }

    public static Term probs(Parameters parameters) {
        return parameters.has(PROBS)
                ? parameters.term(PROBS).over(total(parameters.term(PROBS)))
                : Softmax.probs(parameters.tensor(LOGITS));
    }

    /** The log of each probability, with all its digits even for a class that is nearly certain. */
    public static Term logProbs(Parameters parameters) {
        if (parameters.has(PROBS)) {
            return parameters
                    .term(PROBS)
                    .log()
                    .minus(total(parameters.term(PROBS)).log());
        }
        return Softmax.logProbs(parameters.tensor(LOGITS));
    }

    static Tensor probsParameter(Parameters parameters) {
        return parameters.has(PROBS)
                ? parameters.tensor(PROBS)
                : probs(parameters).as(parameters.floatDType());
    }

    /** What {@code logits_parameter()} gives. */
    public static Term logits(Parameters parameters) {
        return parameters.has(PROBS) ? parameters.term(PROBS).log() : parameters.term(LOGITS);
    }

    public static Term entropy(Parameters parameters) {
        return sum(probs(parameters).times(logProbs(parameters))).negate();
    }

    /** The KL divergence of one draw. */
    public static Term divergence(Parameters from, Parameters to) {
        Term logs = logProbs(from);
        Term otherLogs = logProbs(to);
        Shape shape = logs.tensor().shape();
        Shape otherShape = otherLogs.tensor().shape();
        if (differInCount(shape, otherShape)) {
            throw VALUE_ERROR.of(
                    "one distribution's classes have the shape %s and the other's %s; they need as many in each row",
                    shape, otherShape);
        }
        return sum(divergence(probs(from), logs, otherLogs));
    }

    /** Whether the last dimensions differ in a way that broadcasting may hide, as when it repeats a single class. */
    public static boolean differInCount(Shape one, Shape other) {
        RowPartition these = one.level(one.rank() - 1);
        RowPartition those = other.level(other.rank() - 1);
        if (these.isUniform() && those.isUniform()) {
            return these.uniformLength() != those.uniformLength();
        }
        return (these.uniformLength() == 1 && those.maxLength() > 1)
                || (those.uniformLength() == 1 && these.maxLength() > 1);
    }

    /** One class's part of a KL divergence. A class whose probability underflows is still possible. */
    public static Term divergence(Term prob, Term logProb, Term otherLogProb) {
        Tensor missed = Logic.and(otherLogProb.isEqualTo(NEGATIVE_INFINITY), logProb.isAbove(NEGATIVE_INFINITY));
        return where(missed, POSITIVE_INFINITY, prob.times(logProb.minus(otherLogProb)));
    }

    /** The sum over the classes. */
    public static Term sum(Term perClass) {
        return perClass.map(x -> Reductions.sum(x, Axes.LAST));
    }

    static Term total(Term perClass) {
        return perClass.map(x -> Reductions.sum(x, Axes.LAST.keepDims()));
    }
}
