package dev.deckle.distributions.continuous;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.ScalarFamilySuite;

class BetaTest extends ScalarFamilySuite {
    @Override
    protected Distribution member() {
        return Beta.of(between(0.1, 1e4), between(0.7, 1e4));
    }

    @Override
    protected boolean hasKl() {
        return true;
    }
}
