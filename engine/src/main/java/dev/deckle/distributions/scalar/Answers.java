package dev.deckle.distributions.scalar;

/** The answers of one member of a batch to one question. Any thread may use them. */
public interface Answers {
    double at(double x);

    /** Fills another array at the same indices. An implementation overrides it where a loop of its own is faster. */
    default void atEach(double[] points, double[] results, int from, int to) {
        for (int i = from; i < to; i++) {
            results[i] = at(points[i]);
        }
    }
}
