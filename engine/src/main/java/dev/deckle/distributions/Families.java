package dev.deckle.distributions;

import dev.deckle.distributions.continuous.Beta;
import dev.deckle.distributions.continuous.Normal;
import java.util.List;

/** Every family of distributions, in the order in which the manual and the explorer list them. */
public final class Families {
    private static final List<Family<? extends Distribution>> ALL = List.of(Normal.FAMILY, Beta.FAMILY);

    private Families() {}

    public static List<Family<? extends Distribution>> all() {
        return ALL;
    }
}
