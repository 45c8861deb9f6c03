package dev.deckle.distributions.discrete;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.ScalarFamilySuite;

class PoissonTest extends ScalarFamilySuite {
    @Override
    protected Distribution member() {
        return sometimes() ? Poisson.of(between(1e-3, 1e6)) : Poisson.FAMILY.create(null, around(3, 9));
    }
}
