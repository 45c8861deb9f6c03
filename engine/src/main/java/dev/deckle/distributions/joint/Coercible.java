package dev.deckle.distributions.joint;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.EventDistribution;
import dev.deckle.ops.Index;
import dev.deckle.special.Tail;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.List;
import java.util.function.Function;

/** A distribution that is also a tensor, such as one of its draws or its mean. */
public final class Coercible extends EventDistribution implements TensorLike, Coerced {
    private final Distribution distribution;
    private final Object value;

    private Coercible(Distribution distribution, Object value) {
        super(
                distribution.parameters(),
                distribution.drawShape(),
                distribution.eventShape().rank());
        this.distribution = distribution;
        this.value = TensorTuple.tracedTo(this, TensorTuple.convert(value));
    }

    /** {@code convert} is called once, now. It may give whatever {@link Conversions} knows. */
    public static Coercible of(Distribution distribution, Function<Distribution, ?> convert) {
        return new Coercible(distribution.underlying(), convert.apply(distribution.underlying()));
    }

    @Override
    public Object value() {
        return value;
    }

    @Override
    public Tensor toTensor() {
        if (value instanceof Tensor tensor) {
            return tensor;
        }
        throw TYPE_ERROR.of("this coercible %s stands for several tensors, not one; index it", family());
    }

    @Override
    public Distribution underlying() {
        return distribution;
    }

    @Override
    protected String defaultName() {
        return distribution.name();
    }

    @Override
    public DType dtype() {
        return distribution.dtype();
    }

    @Override
    public DType floatDType() {
        return distribution.floatDType();
    }

    @Override
    public boolean isReparameterized() {
        return distribution.isReparameterized();
    }

    @Override
    public boolean isDiscrete() {
        return distribution.isDiscrete();
    }

    @Override
    protected Tensor accept(TensorLike x) {
        return acceptedBy(distribution, x);
    }

    @Override
    protected Tensor computeLogProb(Tensor x) {
        return logProbOf(distribution, x);
    }

    @Override
    protected Tensor computeProb(Tensor x) {
        return distribution.prob(x);
    }

    @Override
    protected Tensor computeTail(Tensor x, Tail tail) {
        return tailOf(distribution, x, tail).as(floatDType());
    }

    @Override
    protected Tensor computeQuantile(Tensor probability) {
        return distribution.quantile(probability);
    }

    @Override
    protected Tensor computeSample(Shape sampleShape, long seed) {
        return distribution.sample(sampleShape, seed);
    }

    @Override
    protected Tensor computeMean() {
        return distribution.mean();
    }

    @Override
    protected Tensor computeVariance() {
        return distribution.variance();
    }

    @Override
    protected Tensor computeStddev() {
        return distribution.stddev();
    }

    @Override
    protected Tensor computeMode() {
        return distribution.mode();
    }

    @Override
    protected Tensor computeEntropy() {
        return distribution.entropy();
    }

    @Override
    protected Tensor computeCovariance() {
        return distribution.covariance();
    }

    @Override
    protected Distribution slice(List<Index> indices) {
        return distribution.get(indices);
    }
}
