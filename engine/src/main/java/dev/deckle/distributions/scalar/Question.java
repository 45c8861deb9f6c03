package dev.deckle.distributions.scalar;

import dev.deckle.special.Tail;
import dev.deckle.tensor.DType;

/** What is asked of a law at each point of a tensor. */
public sealed interface Question {
    /** The density or mass at the point. */
    enum OfDensity implements Question {
        LOG_PROB,
        PROB
    }

    /** How much probability lies on one side of the point. */
    record OfTail(Tail tail) implements Question {}

    /** The quantile of a probability that was given as {@code dtype}. */
    record OfQuantile(DType dtype) implements Question {}
}
