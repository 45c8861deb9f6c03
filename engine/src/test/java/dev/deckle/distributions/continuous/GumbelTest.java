package dev.deckle.distributions.continuous;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.ScalarFamilySuite;

class GumbelTest extends ScalarFamilySuite {
    @Override
    protected Distribution member() {
        double scale = between(1e-3, 1e3);
        return Gumbel.of(around(0, 10 * scale), scale);
    }

    @Override
    protected boolean hasKl() {
        return true;
    }
}
