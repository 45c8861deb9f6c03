package dev.deckle.special;

import static dev.deckle.special.Special.expm1;
import static dev.deckle.special.Special.log1mexp;
import static dev.deckle.special.Special.log1p;

import java.util.function.DoubleSupplier;

/**
 * The four ways to ask how much probability lies on one side of a point. A distribution works out whichever side it can
 * without cancellation and hands that to one of the {@code of} methods, so no small tail is ever found as 1 - x.
 */
public enum Tail {
    LOWER,
    UPPER,
    LOG_LOWER,
    LOG_UPPER;

    public boolean isLog() {
        return this == LOG_LOWER || this == LOG_UPPER;
    }

    public boolean isLower() {
        return this == LOWER || this == LOG_LOWER;
    }

    /** The same question about the other side. */
    public Tail mirror() {
        return switch (this) {
            case LOWER -> UPPER;
            case UPPER -> LOWER;
            case LOG_LOWER -> LOG_UPPER;
            case LOG_UPPER -> LOG_LOWER;
        };
    }

    /** The answer given the lower tail, which should not be close to 1 unless it is exact. */
    public double ofLower(double lower) {
        return switch (this) {
            case LOWER -> lower;
            case UPPER -> 1 - lower;
            case LOG_LOWER -> Math.log(lower);
            case LOG_UPPER -> log1p(0 - lower);
        };
    }

    public double ofUpper(double upper) {
        return mirror().ofLower(upper);
    }

    /** The answer given both tails, of which the smaller has more digits. */
    public double of(double lower, double upper) {
        return lower < upper ? ofLower(lower) : ofUpper(upper);
    }

    public double ofLogLower(double logLower) {
        return switch (this) {
            case LOWER -> Math.exp(logLower);
            case UPPER -> 0 - expm1(logLower);
            case LOG_LOWER -> logLower;
            case LOG_UPPER -> log1mexp(logLower);
        };
    }

    public double ofLogUpper(double logUpper) {
        return mirror().ofLogLower(logUpper);
    }

    /** The answer given a lower tail of {@code factor * exp(exponent)}, which may be too small for a double. */
    public double ofLower(double factor, double exponent) {
        if (this == LOG_LOWER) {
            return exponent + Math.log(factor);
        }
        return ofLower(Special.timesExp(factor, exponent));
    }

    public double ofUpper(double factor, double exponent) {
        return mirror().ofLower(factor, exponent);
    }

    /** The answer given an upper tail of exp(-hazard); the log stands in for a hazard that has underflowed. */
    public double ofHazard(double hazard, DoubleSupplier logHazard) {
        return this == LOG_LOWER && hazard < Double.MIN_NORMAL ? logHazard.getAsDouble() : ofLogUpper(-hazard);
    }
}
