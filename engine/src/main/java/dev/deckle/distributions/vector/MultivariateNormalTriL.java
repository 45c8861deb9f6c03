package dev.deckle.distributions.vector;

import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Range;
import dev.deckle.distributions.Term;
import dev.deckle.distributions.Triangles;
import dev.deckle.ops.linalg.Solvers;
import dev.deckle.tensor.TensorLike;
import java.util.Map;

/** The multivariate normal distribution, given the Cholesky factor of its covariance. */
public final class MultivariateNormalTriL extends MultivariateNormal {
    public static final Parameter SCALE_TRIL = Parameter.tensor("scale_tril", Range.REAL)
            .optional()
            .withEventRank(2)
            .means("L", "the lower triangular factor of the covariance, or None for the identity")
            .example("[[1.0, 0.0], [0.6, 0.8]]");
    public static final Family<MultivariateNormalTriL> FAMILY = Family.named(
                    "MultivariateNormalTriL", MultivariateNormalTriL.class, MultivariateNormalTriL::new)
            .models("A vector of correlated bell-shaped quantities, such as height and weight.")
            .formula("\\frac{1}{(2\\pi)^{k/2} |\\det L|} e^{-\\|L^{-1}(x-\\mu)\\|^2 / 2}")
            .support(SUPPORT)
            .parameters(LOC, SCALE_TRIL, Parameter.VALIDATE_ARGS, Parameter.ALLOW_NAN_STATS, Parameter.KAHAN_SUM)
            .check(parameters -> Triangles.checkInvertible(parameters, SCALE_TRIL))
            .fits(observed -> Map.of(
                    LOC,
                    observed.ofVectors().mean(),
                    SCALE_TRIL,
                    Triangles.each(observed.covariance(), Solvers::cholesky)))
            .build();

    private MultivariateNormalTriL(Parameters parameters) {
        super(parameters, SCALE_TRIL);
    }

    public static MultivariateNormalTriL of(TensorLike loc, TensorLike scaleTril) {
        return FAMILY.create(loc, scaleTril);
    }

    @Override
    Term factor(Parameters now) {
        return now.has(SCALE_TRIL) ? now.term(SCALE_TRIL) : identity();
    }
}
