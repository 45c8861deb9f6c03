package dev.deckle.distributions.bijectors;

import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameters;

/** y = log(1 + x). */
public final class Log1p extends Reversed {
    public static final Family<Log1p> FAMILY = declare(
                    Log1p.class, Log1p::new, "Maps the numbers above -1 to all the real ones.", "\\log(1 + x)")
            .build();

    private Log1p(Parameters parameters) {
        super(parameters, Expm1.of());
    }

    public static Log1p of() {
        return FAMILY.create();
    }
}
