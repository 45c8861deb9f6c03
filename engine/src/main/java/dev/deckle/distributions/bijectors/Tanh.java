package dev.deckle.distributions.bijectors;

import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Term;
import dev.deckle.ops.Trigonometry;
import dev.deckle.special.Special;

/** y = tanh(x). */
public final class Tanh extends Bijector {
    public static final Family<Tanh> FAMILY = declare(
                    Tanh.class, Tanh::new, "Maps the real numbers to those between -1 and 1.", "\\tanh x")
            .build();

    private Tanh(Parameters parameters) {
        super(parameters);
    }

    public static Tanh of() {
        return FAMILY.create();
    }

    @Override
    public Term forward(Term x) {
        return x.map(Trigonometry::tanh);
    }

    @Override
    public Term inverse(Term y) {
        return y.log1p().minus(y.negate().log1p()).times(0.5);
    }

    @Override
    Term logSlope(Term x) {
        return Term.of(2 * Special.LOG_2)
                .minus(x.times(2).softplus())
                .minus(x.times(-2).softplus());
    }
}
