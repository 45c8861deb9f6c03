package dev.deckle.distributions.continuous;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.ScalarFamilySuite;

class LaplaceTest extends ScalarFamilySuite {
    @Override
    protected Distribution member() {
        double scale = between(1e-6, 1e6);
        return Laplace.of(around(0, 10 * scale), scale);
    }

    @Override
    protected boolean hasKl() {
        return true;
    }
}
