package dev.deckle.distributions.vector;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;

import dev.deckle.distributions.Batches;
import dev.deckle.distributions.Checks;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Range;
import dev.deckle.distributions.Term;
import dev.deckle.distributions.Triangles;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.ops.linalg.Matrices;
import dev.deckle.ops.linalg.Solvers;
import dev.deckle.runtime.DeckleException;
import dev.deckle.tensor.TensorLike;
import java.util.Map;

/** The multivariate normal distribution, given its covariance. */
public final class MultivariateNormalFullCovariance extends MultivariateNormal {
    public static final Parameter COVARIANCE = Parameter.tensor("covariance_matrix", Range.REAL)
            .optional()
            .withEventRank(2)
            .means("\\Sigma", "the covariance, which is symmetric and positive definite, or None for the identity")
            .example("[[1.0, 0.6], [0.6, 1.0]]");
    public static final Family<MultivariateNormalFullCovariance> FAMILY = Family.named(
                    "MultivariateNormalFullCovariance",
                    MultivariateNormalFullCovariance.class,
                    MultivariateNormalFullCovariance::new)
            .models("A vector of correlated bell-shaped quantities, given by their covariance matrix.")
            .formula("\\frac{1}{\\sqrt{\\det 2\\pi\\Sigma}} e^{-(x-\\mu)^\\top \\Sigma^{-1} (x-\\mu) / 2}")
            .support(SUPPORT)
            .parameters(LOC, COVARIANCE)
            .check(MultivariateNormalFullCovariance::check)
            .fits(observed -> Map.of(LOC, observed.ofVectors().mean(), COVARIANCE, observed.covariance()))
            .build();

    /** Relative to the two standard deviations, and loose enough for a product of float32 matrices. */
    private static final double ASYMMETRY_TOLERANCE = 1e-5;

    private MultivariateNormalFullCovariance(Parameters parameters) {
        super(parameters, COVARIANCE);
    }

    public static MultivariateNormalFullCovariance of(TensorLike loc, TensorLike covariance) {
        return FAMILY.create(loc, covariance);
    }

    private static void check(Parameters parameters) {
        Triangles.checkSquare(parameters, COVARIANCE);
        if (!parameters.has(COVARIANCE)) {
            return;
        }
        int at = Recording.unrecorded(() -> {
            Term matrices = parameters.term(COVARIANCE);
            Term scales = Batches.outer(Triangles.diagonal(matrices).abs().sqrt());
            Term gaps = matrices.minus(Triangles.each(matrices, Matrices::transpose))
                    .abs();
            return Checks.firstTrue(gaps.isAbove(scales.times(ASYMMETRY_TOLERANCE)));
        });
        if (at >= 0) {
            throw INVALID_ARGUMENT.of(
                    "%s's covariance_matrix must be symmetric, but %s, unlike its mirror image",
                    parameters.family(), Checks.quote(COVARIANCE.name(), parameters.tensor(COVARIANCE), at));
        }
        Recording.unrecorded(() -> cholesky(parameters));
    }

    private static Term cholesky(Parameters now) {
        try {
            return Triangles.each(now.term(COVARIANCE), Solvers::cholesky);
        } catch (DeckleException e) {
            throw e.kind().isCatchable() ? e.within(now.family() + "'s covariance_matrix") : e;
        }
    }

    @Override
    Term factor(Parameters now) {
        return now.has(COVARIANCE) ? cholesky(now) : identity();
    }
}
