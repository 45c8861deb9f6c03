package dev.deckle.distributions.vector;

import dev.deckle.distributions.Batches;
import dev.deckle.distributions.Checks;
import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Range;
import dev.deckle.distributions.Term;
import dev.deckle.distributions.continuous.Normal;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The multivariate normal distribution whose elements are independent. */
public final class MultivariateNormalDiag extends MultivariateNormal {
    public static final Parameter SCALE_DIAG = Parameter.tensor("scale_diag", Range.REAL)
            .optional()
            .withEventRank(1)
            .means("\\sigma", "each element's standard deviation, or None for ones")
            .example("[1.0, 0.5]");
    /** From older versions of TensorFlow Probability, whose tutorials use it. It is added to the diagonal. */
    private static final Parameter MULTIPLIER =
            Parameter.tensor("scale_identity_multiplier", Range.POSITIVE).optional();

    public static final Family<MultivariateNormalDiag> FAMILY = Family.named(
                    "MultivariateNormalDiag", MultivariateNormalDiag.class, MultivariateNormalDiag::new)
            .models("A vector of independent bell-shaped quantities, such as the errors of several instruments.")
            .formula("\\prod_i \\frac{1}{\\sigma_i \\sqrt{2\\pi}} e^{-(x_i-\\mu_i)^2 / 2\\sigma_i^2}")
            .support(SUPPORT)
            .parameters(LOC, SCALE_DIAG, Parameter.VALIDATE_ARGS, Parameter.ALLOW_NAN_STATS, Parameter.KAHAN_SUM)
            .parameters(Parameter.option("name", Parameter.Kind.TEXT, "MultivariateNormalDiag"), MULTIPLIER)
            .check(parameters -> Checks.nonZero(parameters, SCALE_DIAG))
            .fits(observed -> Map.of(LOC, observed.ofVectors().mean(), SCALE_DIAG, observed.spread(observed.values())))
            .build();

    private MultivariateNormalDiag(Parameters parameters) {
        super(parameters, SCALE_DIAG);
    }

    public static MultivariateNormalDiag of(TensorLike loc, TensorLike scaleDiag) {
        return FAMILY.create(loc, scaleDiag);
    }

    private static Term scale(Parameters now) {
        Term diagonal = now.has(SCALE_DIAG) ? now.term(SCALE_DIAG) : Term.of(now.has(MULTIPLIER) ? 0 : 1);
        return (now.has(MULTIPLIER) ? diagonal.plus(Batches.padded(now.term(MULTIPLIER), 1)) : diagonal).abs();
    }

    /** The batch of its elements' distributions. */
    private Normal elements() {
        Parameters now = parameters().read();
        Tensor loc = now.has(LOC) ? now.tensor(LOC) : Tensor.scalar(floatDType(), 0.0);
        return Normal.of(expand(loc, drawShape()), scale(now).as(floatDType()));
    }

    @Override
    Term factor(Parameters now) {
        return identity().times(Batches.padded(scale(now), 1));
    }

    @Override
    protected Tensor computeLogProb(Tensor x) {
        Shape batch = Batches.without(shapeWith(x), 1);
        return expand(Batches.sumLast(logProbOf(elements(), x), 1), batch);
    }

    @Override
    protected Tensor computeSample(Shape sampleShape, long seed) {
        return elements().sample(sampleShape, seed);
    }

    @Override
    protected Tensor computeVariance() {
        return elements().variance();
    }

    @Override
    protected Tensor computeStddev() {
        return elements().stddev();
    }

    @Override
    protected Tensor computeCovariance() {
        return perPair(Batches.diagonal(Term.of(computeVariance())));
    }

    @Override
    protected Tensor computeEntropy() {
        return Batches.sumLast(elements().entropy(), 1);
    }

    @Override
    protected @Nullable Tensor computeKl(Distribution other) {
        if (!(other instanceof MultivariateNormalDiag to)) {
            return super.computeKl(other);
        }
        requireSameEvents(to);
        return Batches.sumLast(elements().klDivergence(to.elements()), 1);
    }
}
