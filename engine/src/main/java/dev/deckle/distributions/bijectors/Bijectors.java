package dev.deckle.distributions.bijectors;

import dev.deckle.distributions.Family;
import java.util.List;

/** Every family of bijectors, in the order in which the manual lists them. */
public final class Bijectors {
    private static final List<Family<? extends Bijector>> ALL = List.of(
            Identity.FAMILY,
            Shift.FAMILY,
            Scale.FAMILY,
            Exp.FAMILY,
            Log.FAMILY,
            Expm1.FAMILY,
            Log1p.FAMILY,
            Sigmoid.FAMILY,
            Softplus.FAMILY,
            Tanh.FAMILY,
            ScaleMatvecDiag.FAMILY,
            ScaleMatvecTriL.FAMILY,
            Reshape.FAMILY,
            Chain.FAMILY,
            Invert.FAMILY);

    private Bijectors() {}

    public static List<Family<? extends Bijector>> all() {
        return ALL;
    }
}
