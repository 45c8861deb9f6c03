package dev.deckle.distributions.bijectors;

import dev.deckle.distributions.Batches;
import dev.deckle.distributions.Checks;
import dev.deckle.distributions.Classes;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Range;
import dev.deckle.distributions.Term;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.TensorLike;

/** y = diag(scale_diag) x, for vectors. */
public final class ScaleMatvecDiag extends Bijector {
    public static final Parameter SCALE_DIAG = Parameter.tensor("scale_diag", Range.REAL)
            .withEventRank(1)
            .means("a", "each element's factor, none of them 0")
            .example("[1.0, 2.0]");
    public static final Family<ScaleMatvecDiag> FAMILY = declare(
                    ScaleMatvecDiag.class,
                    ScaleMatvecDiag::new,
                    "Multiplies a vector by a diagonal matrix.",
                    "\\operatorname{diag}(a) \\, x",
                    SCALE_DIAG)
            .check(parameters -> Checks.nonZero(parameters, SCALE_DIAG))
            .build();

    private ScaleMatvecDiag(Parameters parameters) {
        super(parameters);
    }

    public static ScaleMatvecDiag of(TensorLike scaleDiag) {
        return FAMILY.create(scaleDiag);
    }

    private Term scale() {
        return parameters().read().term(SCALE_DIAG);
    }

    @Override
    public Term forward(Term x) {
        return x.times(scale());
    }

    @Override
    public Term inverse(Term y) {
        return y.over(scale());
    }

    @Override
    Term logSlope(Term x) {
        Shape shape = x.tensor().shape();
        Shape vector = shape.isRagged() ? shape : Shape.of(shape.dim(shape.rank() - 1));
        return Classes.sum(scale().abs().log().map(logs -> Batches.widened(logs, vector)));
    }

    @Override
    public int forwardMinEventRank() {
        return 1;
    }

    @Override
    public boolean is(Trait trait) {
        return trait != Trait.REARRANGES;
    }
}
