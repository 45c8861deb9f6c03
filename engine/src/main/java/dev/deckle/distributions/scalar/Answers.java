package dev.deckle.distributions.scalar;

/** The answers of one law to one question. Any thread may use them. */
public interface Answers {
    double at(double x);

    /** An implementation overrides this to give the JIT a loop of its own, in which {@link #at} is inlined. */
    default void atEach(double[] points, double[] results, int from, int to) {
        for (int i = from; i < to; i++) {
            results[i] = at(points[i]);
        }
    }
}
