package dev.deckle.distributions.discrete;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.ScalarFamilySuite;
import dev.deckle.ops.Reductions;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;

class CategoricalTest extends ScalarFamilySuite {
    @Override
    protected Distribution member() {
        double[] logits = new double[6];
        Arrays.setAll(logits, k -> around(0, 6));
        return sometimes()
                ? Categorical.ofLogits(Tensor.vector(logits))
                : Categorical.ofProbs(Reductions.softmax(Tensor.vector(logits), 0));
    }

    @Override
    protected boolean hasKl() {
        return true;
    }
}
