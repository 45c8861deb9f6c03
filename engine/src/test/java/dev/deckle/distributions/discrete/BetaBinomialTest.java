package dev.deckle.distributions.discrete;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.ScalarFamilySuite;

class BetaBinomialTest extends ScalarFamilySuite {
    @Override
    protected Distribution member() {
        return BetaBinomial.of(Math.rint(between(1, 2000)), between(0.05, 500), between(0.05, 500));
    }
}
