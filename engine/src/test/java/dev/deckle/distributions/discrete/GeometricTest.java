package dev.deckle.distributions.discrete;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.ScalarFamilySuite;

class GeometricTest extends ScalarFamilySuite {
    @Override
    protected Distribution member() {
        return sometimes() ? Geometric.ofProbs(between(1e-3, 0.999)) : Geometric.ofLogits(around(0, 5));
    }
}
