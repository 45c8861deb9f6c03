package dev.deckle.distributions.discrete;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.ScalarFamilySuite;

class BinomialTest extends ScalarFamilySuite {
    @Override
    protected Distribution member() {
        double n = Math.rint(between(1, 1e6));
        return sometimes() ? Binomial.ofProbs(n, between(1e-4, 0.999)) : Binomial.ofLogits(n, around(0, 5));
    }
}
