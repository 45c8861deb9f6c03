package dev.deckle.distributions.bijectors;

import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Term;

/** y = exp(x). */
public final class Exp extends Bijector {
    public static final Family<Exp> FAMILY = declare(
                    Exp.class, Exp::new, "Maps the real numbers to the positive ones.", "e^x")
            .build();

    private Exp(Parameters parameters) {
        super(parameters);
    }

    public static Exp of() {
        return FAMILY.create();
    }

    @Override
    public Term forward(Term x) {
        return x.exp();
    }

    @Override
    public Term inverse(Term y) {
        return y.log();
    }

    @Override
    Term logSlope(Term x) {
        return x;
    }
}
