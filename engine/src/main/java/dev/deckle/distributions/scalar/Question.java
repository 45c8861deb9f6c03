package dev.deckle.distributions.scalar;

import dev.deckle.special.Tail;
import dev.deckle.tensor.DType;

/** What is asked of a law at each point of a tensor. */
public interface Question {
    Question LOG_PROB = new Question() {
        @Override
        public double at(Law law, double x) {
            return law.logProb(x);
        }

        @Override
        public void atEach(Law law, double[] points, double[] results, int count) {
            law.logProbs(points, results, count);
        }
    };

    double at(Law law, double x);

    default void atEach(Law law, double[] points, double[] results, int count) {
        for (int i = 0; i < count; i++) {
            results[i] = at(law, points[i]);
        }
    }

    /** How much probability lies on one side of the point. */
    record OfTail(Tail tail) implements Question {
        @Override
        public double at(Law law, double x) {
            return law.cumulative(x, tail);
        }

        @Override
        public void atEach(Law law, double[] points, double[] results, int count) {
            law.cumulatives(points, tail, results, count);
        }
    }

    /** The quantile of a probability that was given as {@code dtype}. */
    record OfQuantile(DType dtype) implements Question {
        @Override
        public double at(Law law, double p) {
            return law.quantile(p, dtype);
        }

        @Override
        public void atEach(Law law, double[] points, double[] results, int count) {
            law.quantiles(points, dtype, results, count);
        }
    }
}
