package dev.deckle.distributions.continuous;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.ScalarFamilySuite;

class GumbelTest extends ScalarFamilySuite {
    @Override
    protected Distribution member() {
        // Between very unlike scales, the KL divergence comes from further out than any integral reaches.
        double scale = between(100, 400);
        return Gumbel.of(around(0, 10 * scale), scale);
    }

    @Override
    protected boolean hasKl() {
        return true;
    }
}
