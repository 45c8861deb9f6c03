package dev.deckle.distributions.bijectors;

import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Term;

/** y = x. */
public final class Identity extends Bijector {
    public static final Family<Identity> FAMILY = declare(
                    Identity.class, Identity::new, "Leaves a value as it is.", "x")
            .build();

    private Identity(Parameters parameters) {
        super(parameters);
    }

    public static Identity of() {
        return FAMILY.create();
    }

    @Override
    public Term forward(Term x) {
        return x;
    }

    @Override
    public Term inverse(Term y) {
        return y;
    }

    @Override
    Term logSlope(Term x) {
        return Term.of(0);
    }

    @Override
    public boolean is(Trait trait) {
        return true;
    }
}
