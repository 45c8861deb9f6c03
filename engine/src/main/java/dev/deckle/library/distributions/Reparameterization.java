package dev.deckle.library.distributions;

import dev.deckle.distributions.Distribution;
import dev.deckle.interpreter.registry.Names;

/** Whether gradients pass from a distribution's draws to its parameters. */
enum Reparameterization {
    FULLY_REPARAMETERIZED,
    NOT_REPARAMETERIZED;

    static void declare(Names names) {
        names.type("ReparameterizationType", Reparameterization.class)
                .hidden()
                .repr(self -> "<Reparameterization Type: " + self + ">");
        for (Reparameterization kind : values()) {
            names.constant(DistributionNames.MODULE + "." + kind)
                    .help("The reparameterization_type of a distribution whose draws have %s in its parameters."
                            .formatted(kind == FULLY_REPARAMETERIZED ? "gradients" : "no gradient"))
                    .example("tfd.Normal(0.0, 1.0).reparameterization_type == tfd." + kind)
                    .value(kind);
        }
    }

    static Reparameterization of(Distribution distribution) {
        return distribution.isReparameterized() ? FULLY_REPARAMETERIZED : NOT_REPARAMETERIZED;
    }
}
