package dev.deckle.distributions.composed;

import static dev.deckle.tensor.DType.FLOAT32;

import dev.deckle.ops.kernel.Elementwise;
import dev.deckle.tensor.Tensor;
import java.util.function.DoubleBinaryOperator;

/** Steps from a float to the next one. */
final class Neighbours {
    private static final Elementwise BELOW =
            Elementwise.named("just_below").real(Math::nextDown).stepwise();
    private static final Elementwise DOUBLES_BETWEEN = between(Math::nextAfter);
    private static final Elementwise FLOATS_BETWEEN = between((x, towards) -> Math.nextAfter((float) x, towards));

    private Neighbours() {}

    static Tensor justBelow(Tensor doubles) {
        return BELOW.apply(doubles);
    }

    /** Moves the draws that were rounded onto a finite end inwards, since the density there may be 0 or infinite. */
    static Tensor between(Tensor draws, Tensor oneEnd, Tensor otherEnd) {
        return (draws.dtype() == FLOAT32 ? FLOATS_BETWEEN : DOUBLES_BETWEEN).apply(draws, oneEnd, otherEnd);
    }

    private static Elementwise between(DoubleBinaryOperator step) {
        return Elementwise.named("between")
                .reals3((x, one, other) -> (x == one || x == other) && Double.isFinite(x)
                        ? step.applyAsDouble(x, x == one ? other : one)
                        : x)
                .gradient((g, y, x) -> g, Elementwise.Derivative.NONE, Elementwise.Derivative.NONE);
    }
}
