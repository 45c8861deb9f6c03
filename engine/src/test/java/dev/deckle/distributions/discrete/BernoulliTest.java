package dev.deckle.distributions.discrete;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.ScalarFamilySuite;

class BernoulliTest extends ScalarFamilySuite {
    @Override
    protected Distribution member() {
        return sometimes() ? Bernoulli.ofProbs(between(1e-4, 0.999)) : Bernoulli.ofLogits(around(0, 8));
    }

    @Override
    protected boolean hasKl() {
        return true;
    }
}
