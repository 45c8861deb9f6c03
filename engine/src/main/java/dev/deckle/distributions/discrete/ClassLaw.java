package dev.deckle.distributions.discrete;

import dev.deckle.distributions.scalar.CountLaw;
import dev.deckle.special.Inversion;
import dev.deckle.special.Tail;

/** The law of one categorical distribution, over its row of running sums that the whole batch shares. */
final class ClassLaw extends CountLaw {
    private final int start;
    private final double[] lower;
    private final double[] upper;

    /** The classes are {@code lower[start]} onwards; {@code upper} holds the probability above each. */
    ClassLaw(double[] lower, double[] upper, int start, int classes) {
        super(lastPossible(upper, start, classes));
        this.start = start;
        this.lower = lower;
        this.upper = upper;
    }

    private static int lastPossible(double[] upper, int start, int classes) {
        return (int) Inversion.leastCount(k -> upper[start + (int) k] == 0, classes - 1, classes - 1);
    }

    @Override
    public double logDensity(double k) {
        return Math.log(lower[start + (int) k] - (k == 0 ? 0 : lower[start + (int) k - 1]));
    }

    @Override
    public double tail(double k, Tail tail) {
        return tail.of(lower[start + (int) k], upper[start + (int) k]);
    }

    @Override
    protected double guess(double p) {
        return p * high();
    }
}
