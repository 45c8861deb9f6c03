package dev.deckle.distributions.continuous;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.ScalarFamilySuite;

class ParetoTest extends ScalarFamilySuite {
    @Override
    protected Distribution member() {
        return Pareto.of(between(0.2, 500), between(1e-4, 1e4));
    }

    @Override
    protected boolean hasKl() {
        return true;
    }
}
