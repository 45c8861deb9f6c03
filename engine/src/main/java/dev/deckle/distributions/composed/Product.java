package dev.deckle.distributions.composed;

import static dev.deckle.distributions.Term.where;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;

import dev.deckle.distributions.Batches;
import dev.deckle.distributions.Checks;
import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.EventDistribution;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Term;
import dev.deckle.ops.Logic;
import dev.deckle.special.Tail;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import org.jspecify.annotations.Nullable;

/** A distribution whose event is several independent draws from a batch. */
public abstract class Product extends EventDistribution {
    public static final Parameter DISTRIBUTION = Parameter.of("distribution", Parameter.Kind.NESTED)
            .means("p", "the distribution of the parts")
            .example("tfd.Normal(loc=[0.0, 1.0], scale=1.0)");

    private final Distribution distribution;

    Product(Parameters parameters, Shape drawShape, int eventRank) {
        super(parameters, drawShape, eventRank);
        distribution = Members.held(parameters, DISTRIBUTION);
    }

    public final Distribution distribution() {
        return distribution;
    }

    /** The distribution of the parts, with a batch that broadcasts to {@link #partsShape}. */
    abstract Distribution parts();

    /** The number of event dimensions along which the parts lie. */
    public final int partsRank() {
        return eventShape().rank() - distribution.eventShape().rank();
    }

    private Shape partsShape() {
        return Batches.without(drawShape(), distribution.eventShape().rank());
    }

    private Tensor sum(Tensor perPart) {
        return Batches.sumLast(Batches.widened(perPart, partsShape()), partsRank());
    }

    @Override
    public final DType dtype() {
        return distribution.dtype();
    }

    @Override
    public final DType floatDType() {
        return distribution.floatDType();
    }

    @Override
    public final boolean isReparameterized() {
        return distribution.isReparameterized();
    }

    @Override
    public final boolean isDiscrete() {
        return distribution.isDiscrete();
    }

    @Override
    protected final String defaultName() {
        return family().name() + distribution.name();
    }

    @Override
    protected final Tensor accept(TensorLike value) {
        return acceptedBy(distribution, value);
    }

    @Override
    protected final Tensor computeLogProb(Tensor x) {
        Tensor logs = Batches.widened(logProbOf(parts(), x), partsShape());
        Tensor sum = sum(logs);
        if (Checks.firstTrue(Logic.isNan(sum)) < 0) {
            return sum;
        }
        // A part outside its support rules the whole out, even beside one of infinite density.
        Term never = Term.of(sum(Logic.where(Term.of(logs).isEqualTo(POSITIVE_INFINITY), logs.like(0), logs)));
        return where(never.isEqualTo(NEGATIVE_INFINITY), never, Term.of(sum)).as(floatDType());
    }

    /** The cdf is the chance that every part is at most its value. */
    @Override
    protected final Tensor computeTail(Tensor x, Tail tail) {
        if (partsRank() == 0) {
            return tailOf(parts(), x, tail).as(floatDType());
        }
        Term logLower = tailOf(parts(), x, Tail.LOG_LOWER).map(this::sum);
        Term result = switch (tail) {
            case LOWER -> logLower.exp();
            case UPPER -> Term.of(0).minus(logLower.expm1());
            case LOG_LOWER -> logLower;
            case LOG_UPPER -> logLower.log1mexp();
        };
        return result.as(floatDType());
    }

    @Override
    protected final Tensor computeQuantile(Tensor probability) {
        return partsRank() == 0 ? quantileOf(parts(), probability).as(dtype()) : super.computeQuantile(probability);
    }

    @Override
    protected final Tensor computeSample(Shape sampleShape, long seed) {
        return Members.drawAs(parts(), sampleShape, partsShape(), seed);
    }

    @Override
    protected final Tensor computeMean() {
        return expand(parts().mean(), drawShape());
    }

    @Override
    protected final Tensor computeVariance() {
        return expand(parts().variance(), drawShape());
    }

    @Override
    protected final Tensor computeStddev() {
        return expand(parts().stddev(), drawShape());
    }

    @Override
    protected final Tensor computeMode() {
        return expand(parts().mode(), drawShape());
    }

    @Override
    protected final Tensor computeCovariance() {
        if (partsRank() == 0) {
            return parts().covariance();
        } else if (eventShape().rank() != 1) {
            return super.computeCovariance();
        }
        return perPair(Batches.diagonal(Term.of(computeVariance())));
    }

    @Override
    protected final Tensor computeEntropy() {
        return sum(parts().entropy());
    }

    @Override
    protected final @Nullable Tensor computeKl(Distribution other) {
        if (!(other instanceof Product to)) {
            return null;
        }
        requireSameEvents(to);
        return partsRank() == to.partsRank() ? sum(parts().klDivergence(to.parts())) : null;
    }
}
