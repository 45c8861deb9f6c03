package dev.deckle.distributions.continuous;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.ScalarFamilySuite;

class GammaTest extends ScalarFamilySuite {
    @Override
    protected Distribution member() {
        return sometimes()
                ? Gamma.of(between(0.05, 1e5), between(1e-4, 1e4))
                : Gamma.FAMILY.create(between(0.05, 1e5), null, around(0, 10));
    }

    @Override
    protected boolean hasKl() {
        return true;
    }
}
