package dev.deckle.distributions.bijectors;

import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Range;
import dev.deckle.distributions.Term;
import dev.deckle.tensor.TensorLike;

/** y = x + shift. */
public final class Shift extends Bijector {
    public static final Parameter SHIFT =
            Parameter.tensor("shift", Range.REAL).means("b", "what is added").example(1, -5, 5);
    public static final Family<Shift> FAMILY =
            declare(Shift.class, Shift::new, "Adds a constant.", "x + b", SHIFT).build();

    private Shift(Parameters parameters) {
        super(parameters);
    }

    public static Shift of(TensorLike shift) {
        return FAMILY.create(shift);
    }

    @Override
    public Term forward(Term x) {
        return x.plus(parameters().read().term(SHIFT));
    }

    @Override
    public Term inverse(Term y) {
        return y.minus(parameters().read().term(SHIFT));
    }

    @Override
    Term logSlope(Term x) {
        return Term.of(0);
    }

    @Override
    public boolean is(Trait trait) {
        return trait != Trait.REARRANGES;
    }

    @Override
    public Bijector withoutShift() {
        return Identity.of();
    }
}
