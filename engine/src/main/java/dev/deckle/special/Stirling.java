package dev.deckle.special;

import org.apache.commons.numbers.gamma.LogGamma;

/** What is left of log Γ once Stirling's large terms, which cancel in every density, are taken out. */
public final class Stirling {
    /** From here on the asymptotic series is good to the last bit. */
    static final double SERIES_FROM = 8;

    private static final double[] SERIES = {
        -174611.0 / 125400,
        43867.0 / 244188,
        -3617.0 / 122400,
        1.0 / 156,
        -691.0 / 360360,
        1.0 / 1188,
        -1.0 / 1680,
        1.0 / 1260,
        -1.0 / 360,
        1.0 / 12
    };

    private Stirling() {}

    /** log Γ(x) - ((x - 1/2) log x - x + log √(2π)), for positive {@code x}. */
    public static double error(double x) {
        if (x < SERIES_FROM) {
            return LogGamma.value(x) - ((x - 0.5) * Math.log(x) - x + Special.LOG_SQRT_2_PI);
        }
        double inverse = 1 / x;
        return inverse * Special.polynomial(SERIES, inverse * inverse);
    }
}
