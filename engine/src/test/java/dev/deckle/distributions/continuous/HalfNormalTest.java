package dev.deckle.distributions.continuous;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.ScalarFamilySuite;

class HalfNormalTest extends ScalarFamilySuite {
    @Override
    protected Distribution member() {
        return HalfNormal.of(between(1e-6, 1e6));
    }

    @Override
    protected boolean hasKl() {
        return true;
    }
}
