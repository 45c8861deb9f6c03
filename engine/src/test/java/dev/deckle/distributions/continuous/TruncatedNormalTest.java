package dev.deckle.distributions.continuous;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.ScalarFamilySuite;

class TruncatedNormalTest extends ScalarFamilySuite {
    @Override
    protected Distribution member() {
        double loc = around(0, 5);
        double scale = between(0.01, 100);
        double low = loc + scale * around(0, sometimes() ? 2 : 30);
        return TruncatedNormal.of(loc, scale, low, low + scale * between(1e-4, 50));
    }
}
