package dev.deckle.distributions.bijectors;

import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Range;
import dev.deckle.distributions.Term;
import dev.deckle.distributions.Triangles;
import dev.deckle.tensor.TensorLike;

/** y = L x, for vectors and a lower triangular L. */
public final class ScaleMatvecTriL extends Bijector {
    public static final Parameter SCALE_TRIL = Parameter.tensor("scale_tril", Range.REAL)
            .withEventRank(2)
            .means("L", "the lower triangular matrix, with no 0 on its diagonal")
            .example("[[1.0, 0.0], [0.6, 0.8]]");
    public static final Family<ScaleMatvecTriL> FAMILY = declare(
                    ScaleMatvecTriL.class,
                    ScaleMatvecTriL::new,
                    "Multiplies a vector by a lower triangular matrix.",
                    "L x",
                    SCALE_TRIL)
            .check(parameters -> Triangles.checkInvertible(parameters, SCALE_TRIL))
            .build();

    private ScaleMatvecTriL(Parameters parameters) {
        super(parameters);
    }

    public static ScaleMatvecTriL of(TensorLike scaleTril) {
        return FAMILY.create(scaleTril);
    }

    private Term matrices() {
        return parameters().read().term(SCALE_TRIL);
    }

    @Override
    public Term forward(Term x) {
        return Triangles.times(matrices(), x);
    }

    @Override
    public Term inverse(Term y) {
        return Triangles.solve(matrices(), y);
    }

    @Override
    Term logSlope(Term x) {
        return Triangles.logAbsDeterminant(matrices());
    }

    @Override
    public int forwardMinEventRank() {
        return 1;
    }

    @Override
    public boolean is(Trait trait) {
        return trait == Trait.AFFINE;
    }
}
