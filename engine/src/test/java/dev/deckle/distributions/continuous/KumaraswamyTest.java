package dev.deckle.distributions.continuous;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.ScalarFamilySuite;

class KumaraswamyTest extends ScalarFamilySuite {
    @Override
    protected Distribution member() {
        return Kumaraswamy.of(between(0.1, 100), between(0.7, 1e4));
    }
}
