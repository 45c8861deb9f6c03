package dev.deckle.distributions.scalar;

import dev.deckle.special.Tail;
import dev.deckle.tensor.DType;

/** What is asked of a law at each point of a tensor. */
public interface Question {
    double at(Law law, double x);

    /** The density or mass at the point. */
    enum OfDensity implements Question {
        LOG_PROB,
        PROB;

        @Override
        public double at(Law law, double x) {
            return this == LOG_PROB ? law.logProb(x) : law.prob(x);
        }
    }

    /** How much probability lies on one side of the point. */
    record OfTail(Tail tail) implements Question {
        @Override
        public double at(Law law, double x) {
            return law.cumulative(x, tail);
        }
    }

    /** The quantile of a probability that was given as {@code dtype}. */
    record OfQuantile(DType dtype) implements Question {
        @Override
        public double at(Law law, double p) {
            return law.quantile(p, dtype);
        }
    }
}
