package dev.deckle.distributions.scalar;

import static dev.deckle.special.Special.LOG_2;
import static java.lang.Double.NEGATIVE_INFINITY;

import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Range;
import dev.deckle.special.Tail;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;

/** What is made of a member's neighbours along one parameter, from which a derivative follows by differences. */
record Stencil<T>(T farBelow, T below, T above, T farAbove, double step) {
    /** How many laws a drift keeps. */
    static final int LAWS = 5;

    /** {@code reach} is how far the parameter must move to change much; 0 at an end of its range, where slopes are infinite. */
    private static <T> Stencil<T> of(Function<Values, T> make, Values values, Parameter parameter, double reach) {
        Range range = parameter.range();
        double value = Math.min(values.get(parameter), 1e300);
        // A power of two, so that the neighbours are spaced exactly.
        double step =
                reach == 0 ? 0x1p-52 : Math.max(Math.scalb(1.0, Math.getExponent(reach) - 9), Math.ulp(value) * 2);
        IntFunction<T> at = steps ->
                make.apply(values.with(parameter, Math.max(range.low(), Math.min(range.high(), value + steps * step))));
        return new Stencil<>(at.apply(-2), at.apply(-1), at.apply(1), at.apply(2), reach == 0 ? 0 : step);
    }

    /** The central difference of fourth order. */
    private double slope(ToDoubleFunction<T> f) {
        double rise = 8 * (f.applyAsDouble(above) - f.applyAsDouble(below))
                - (f.applyAsDouble(farAbove) - f.applyAsDouble(farBelow));
        return rise == 0 ? 0 : rise / (12 * step);
    }

    /** The derivative of a figure in a parameter. */
    static Answers slope(Function<Values, Answers> figure, Values values, Parameter parameter, double reach) {
        Stencil<Answers> stencil = of(figure, values, parameter, reach);
        return x -> stencil.slope(answers -> answers.at(x));
    }

    /** Minus the derivative of the cdf in a shape, over the density, from the log of the smaller tail. */
    static Answers drift(Function<Values, Law> laws, Values values, Parameter shape) {
        Law centre = laws.apply(values);
        double value = Math.min(values.get(shape), 1e300);
        // A shape must move by about its square root to change the law.
        Stencil<Law> stencil = of(laws, values, shape, Math.min(value, Math.sqrt(value)));
        return x -> {
            double logLower = centre.cumulative(x, Tail.LOG_LOWER);
            Tail side = logLower > -LOG_2 ? Tail.LOG_UPPER : Tail.LOG_LOWER;
            double logTail = side.isLower() ? logLower : centre.cumulative(x, side);
            if (logTail == NEGATIVE_INFINITY) {
                return 0;
            }
            double rise = stencil.slope(law -> law.cumulative(x, side));
            return (side.isLower() ? -rise : rise) * Math.exp(logTail - centre.logProb(x));
        };
    }
}
