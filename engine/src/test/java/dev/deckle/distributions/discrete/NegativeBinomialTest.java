package dev.deckle.distributions.discrete;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.ScalarFamilySuite;

class NegativeBinomialTest extends ScalarFamilySuite {
    @Override
    protected Distribution member() {
        double failures = between(0.05, 1e3);
        return sometimes()
                ? NegativeBinomial.ofProbs(failures, between(1e-3, 0.99))
                : NegativeBinomial.ofLogits(failures, around(0, 5));
    }
}
