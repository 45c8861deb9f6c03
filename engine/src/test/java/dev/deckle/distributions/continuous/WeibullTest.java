package dev.deckle.distributions.continuous;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.ScalarFamilySuite;

class WeibullTest extends ScalarFamilySuite {
    @Override
    protected Distribution member() {
        return Weibull.of(between(0.2, 100), between(1e-4, 1e4));
    }

    @Override
    protected boolean hasKl() {
        return true;
    }
}
