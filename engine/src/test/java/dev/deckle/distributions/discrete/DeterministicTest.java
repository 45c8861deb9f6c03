package dev.deckle.distributions.discrete;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.ScalarFamilySuite;

class DeterministicTest extends ScalarFamilySuite {
    @Override
    protected Distribution member() {
        return Deterministic.of(Math.rint(around(0, 100)));
    }

    @Override
    protected boolean hasKl() {
        return true;
    }

    @Override
    protected boolean isSmoothIn(Parameter parameter) {
        return false;
    }
}
