package dev.deckle.library.numpy;

import dev.deckle.ops.kernel.Elementwise;
import dev.deckle.special.Special;
import dev.deckle.tensor.Tensor;

/** Logarithms to other bases than e, which are exact at the powers of their base. Only NumPy has them. */
final class Logarithms {

    private static final Elementwise LOG10 =
            Elementwise.named("log10").real(Math::log10).withoutGradient();
    private static final Elementwise LOG2 =
            Elementwise.named("log2").real(Special::log2).withoutGradient();

    private Logarithms() {}

    static Tensor log10(Tensor x) {
        return LOG10.apply(x);
    }

    static Tensor log2(Tensor x) {
        return LOG2.apply(x);
    }
}
