package dev.deckle.distributions.continuous;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.ScalarFamilySuite;

class InverseGammaTest extends ScalarFamilySuite {
    @Override
    protected Distribution member() {
        return InverseGamma.of(between(0.1, 1e5), between(1e-4, 1e4));
    }
}
