package dev.deckle.distributions.continuous;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.ScalarFamilySuite;

class Chi2Test extends ScalarFamilySuite {
    @Override
    protected Distribution member() {
        return Chi2.of(between(0.1, 1e5));
    }

    @Override
    protected boolean hasKl() {
        return true;
    }
}
