package dev.deckle.distributions.continuous;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.ScalarFamilySuite;

class TriangularTest extends ScalarFamilySuite {
    @Override
    protected Distribution member() {
        double low = around(0, 10);
        double width = between(0.01, 1e4);
        return Triangular.of(low, low + width, low + width * around(0.5, 0.49));
    }
}
