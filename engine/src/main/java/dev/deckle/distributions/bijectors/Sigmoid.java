package dev.deckle.distributions.bijectors;

import static dev.deckle.distributions.Term.where;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.distributions.Checks;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Range;
import dev.deckle.distributions.Term;

/** y = low + (high - low) / (1 + exp(-x)). */
public final class Sigmoid extends Bijector {
    public static final Parameter LOW =
            Parameter.tensor("low", Range.REAL).optional().means("a", "the lower end, or None for 0");
    public static final Parameter HIGH =
            Parameter.tensor("high", Range.REAL).optional().means("b", "the upper end, or None for 1");
    public static final Family<Sigmoid> FAMILY = declare(
                    Sigmoid.class,
                    Sigmoid::new,
                    "Maps the real numbers to an interval, by default from 0 to 1.",
                    "a + \\frac{b - a}{1 + e^{-x}}",
                    LOW,
                    HIGH)
            .check(Sigmoid::check)
            .build();

    private Sigmoid(Parameters parameters) {
        super(parameters);
    }

    public static Sigmoid of() {
        return FAMILY.create();
    }

    private static void check(Parameters parameters) {
        if (parameters.has(LOW) != parameters.has(HIGH)) {
            throw VALUE_ERROR.of("Sigmoid needs both low and high, or neither");
        } else if (parameters.has(LOW)) {
            Checks.below(parameters, LOW, HIGH);
        }
    }

    private Term end(Parameter which, double otherwise) {
        return parameters().has(which) ? parameters().read().term(which) : Term.of(otherwise);
    }

    private Term width() {
        return end(HIGH, 1).minus(end(LOW, 0));
    }

    @Override
    public Term forward(Term x) {
        if (!parameters().has(LOW)) {
            return x.sigmoid();
        }
        // Measured from the nearer end, so that it never passes either.
        return where(
                x.isBelow(0),
                end(LOW, 0).plus(width().times(x.sigmoid())),
                end(HIGH, 1).minus(width().times(x.negate().sigmoid())));
    }

    @Override
    public Term inverse(Term y) {
        return y.minus(end(LOW, 0)).logRatio(end(HIGH, 1).minus(y));
    }

    @Override
    Term logSlope(Term x) {
        return width().log().minus(x.softplus()).minus(x.negate().softplus());
    }

    @Override
    Term inverseLogSlope(Term y, Term x) {
        return width().log()
                .minus(y.minus(end(LOW, 0)).log())
                .minus(end(HIGH, 1).minus(y).log());
    }
}
