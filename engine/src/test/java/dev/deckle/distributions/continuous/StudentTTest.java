package dev.deckle.distributions.continuous;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.ScalarFamilySuite;

class StudentTTest extends ScalarFamilySuite {
    @Override
    protected Distribution member() {
        return StudentT.of(between(0.3, 1e4), around(0, 1), between(0.01, 100));
    }
}
