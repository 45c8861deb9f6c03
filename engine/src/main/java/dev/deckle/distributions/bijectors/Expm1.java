package dev.deckle.distributions.bijectors;

import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Term;

/** y = exp(x) - 1. */
public final class Expm1 extends Bijector {
    public static final Family<Expm1> FAMILY = declare(
                    Expm1.class, Expm1::new, "Maps the real numbers to those above -1.", "e^x - 1")
            .build();

    private Expm1(Parameters parameters) {
        super(parameters);
    }

    public static Expm1 of() {
        return FAMILY.create();
    }

    @Override
    public Term forward(Term x) {
        return x.expm1();
    }

    @Override
    public Term inverse(Term y) {
        return y.log1p();
    }

    @Override
    Term logSlope(Term x) {
        return x;
    }
}
