package dev.deckle.distributions.bijectors;

import dev.deckle.distributions.Checks;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Range;
import dev.deckle.distributions.Term;
import dev.deckle.tensor.TensorLike;

/** y = scale x. */
public final class Scale extends Bijector {
    public static final Parameter SCALE = Parameter.tensor("scale", Range.REAL)
            .optional()
            .means("a", "the factor, which is not 0")
            .example(2, -5, 5);
    public static final Parameter LOG_SCALE = Parameter.tensor("log_scale", Range.REAL)
            .optional()
            .means("\\log a", "the log of a positive factor")
            .example(1, -3, 3);
    public static final Family<Scale> FAMILY = declare(
                    Scale.class, Scale::new, "Multiplies by a constant.", "a x", SCALE, LOG_SCALE)
            .either(SCALE, LOG_SCALE)
            .check(parameters -> Checks.nonZero(parameters, SCALE))
            .build();

    private Scale(Parameters parameters) {
        super(parameters);
    }

    public static Scale of(TensorLike scale) {
        return FAMILY.create(scale);
    }

    private Term scale() {
        Parameters now = parameters().read();
        return now.has(SCALE) ? now.term(SCALE) : now.term(LOG_SCALE).exp();
    }

    @Override
    public Term forward(Term x) {
        return x.times(scale());
    }

    @Override
    public Term inverse(Term y) {
        return y.over(scale());
    }

    @Override
    Term logSlope(Term x) {
        return parameters().has(SCALE)
                ? scale().abs().log()
                : parameters().read().term(LOG_SCALE);
    }

    @Override
    public Term direction() {
        return scale().sign();
    }

    @Override
    public boolean is(Trait trait) {
        return trait != Trait.REARRANGES;
    }
}
