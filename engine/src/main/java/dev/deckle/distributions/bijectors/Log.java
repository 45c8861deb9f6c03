package dev.deckle.distributions.bijectors;

import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameters;

/** y = log(x). */
public final class Log extends Reversed {
    public static final Family<Log> FAMILY = declare(
                    Log.class, Log::new, "Maps the positive numbers to all the real ones.", "\\log x")
            .build();

    private Log(Parameters parameters) {
        super(parameters, Exp.of());
    }

    public static Log of() {
        return FAMILY.create();
    }
}
