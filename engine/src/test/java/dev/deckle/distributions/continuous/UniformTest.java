package dev.deckle.distributions.continuous;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.ScalarFamilySuite;

class UniformTest extends ScalarFamilySuite {
    @Override
    protected Distribution member() {
        double low = around(0, 10);
        return Uniform.of(low, low + between(0.01, 1e4));
    }

    @Override
    protected boolean hasKl() {
        return true;
    }
}
