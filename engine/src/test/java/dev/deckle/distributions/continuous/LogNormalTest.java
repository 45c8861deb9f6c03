package dev.deckle.distributions.continuous;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.ScalarFamilySuite;

class LogNormalTest extends ScalarFamilySuite {
    @Override
    protected Distribution member() {
        return LogNormal.of(around(0, 10), between(1e-3, 2));
    }

    @Override
    protected boolean hasKl() {
        return true;
    }
}
