package dev.deckle.distributions;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.NOT_IMPLEMENTED_ERROR;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;
import static dev.deckle.tensor.DType.FLOAT64;

import dev.deckle.ops.Analytic;
import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Index;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.Slicing;
import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.ops.kernel.BroadcastMismatch;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.Evaluation;
import dev.deckle.special.Tail;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A batch of probability distributions of one family. A value's shape is its sample shape, then the {@linkplain
 * #batchShape batch shape}, then the {@linkplain #eventShape event shape}; the first two may be ragged.
 *
 * <p>The public methods convert and check their arguments, and call the {@code compute} methods, which a family
 * overrides wherever it has an answer.
 */
public abstract class Distribution implements Parameterized {
    private final Parameters parameters;

    protected Distribution(Parameters parameters) {
        this.parameters = parameters;
    }

    @Override
    public final Parameters parameters() {
        return parameters;
    }

    public final Family<?> family() {
        return parameters.family();
    }

    /** The name that it was given, or else its {@link #defaultName}. */
    public final String name() {
        return parameters.find(family().parameter("name")) instanceof String given
                ? given.replace(' ', '_').replace('-', '_')
                : defaultName();
    }

    protected String defaultName() {
        return family().name();
    }

    /** The dtype of its samples. */
    public DType dtype() {
        return parameters.find(Parameter.DTYPE) instanceof DType chosen ? chosen : floatDType();
    }

    /** The dtype of its probabilities. */
    public DType floatDType() {
        return parameters.floatDType();
    }

    /** How its separate distributions are arranged. */
    public Shape batchShape() {
        return parameters.batchShape();
    }

    /** The batch shape followed by the event shape. */
    public Shape drawShape() {
        return batchShape().append(eventShape().dims());
    }

    /** The event shape, with no size for a dimension in which the members of the batch differ. */
    public final StaticShape declaredEventShape() {
        Shape whole = drawShape();
        return whole.toStatic().slice(batchShape().rank(), whole.rank());
    }

    /** The shape of one draw from one of them; where they differ, the smallest shape that holds each. */
    public Shape eventShape() {
        return Shape.SCALAR;
    }

    /** Whether its values are separate points, so that {@link #prob} is a probability and not a density. */
    public boolean isDiscrete() {
        return family().support().discrete();
    }

    /** Whether its draws have gradients in its parameters. */
    public boolean isReparameterized() {
        return !isDiscrete();
    }

    /** The distribution that this one only stands in for, or else itself. */
    public Distribution underlying() {
        return this;
    }

    public final Tensor logProb(TensorLike value) {
        return evaluate("log_prob", accept(value), this::computeLogProb);
    }

    public final Tensor prob(TensorLike value) {
        return evaluate("prob", accept(value), this::computeProb);
    }

    public final Tensor cdf(TensorLike value) {
        return tail(value, Tail.LOWER);
    }

    public final Tensor logCdf(TensorLike value) {
        return tail(value, Tail.LOG_LOWER);
    }

    public final Tensor survivalFunction(TensorLike value) {
        return tail(value, Tail.UPPER);
    }

    public final Tensor logSurvivalFunction(TensorLike value) {
        return tail(value, Tail.LOG_UPPER);
    }

    /** The probability of a draw at most {@code value}, or above it, or the log of either. */
    public final Tensor tail(TensorLike value, Tail tail) {
        return evaluate(methodName(tail), accept(value), x -> computeTail(x, tail));
    }

    /** The least value whose cdf is at least {@code probability}. */
    public final Tensor quantile(TensorLike probability) {
        return evaluate("quantile", asFloats(probability), this::computeQuantile);
    }

    /** Independent draws, of the shape {@code sampleShape + batchShape + eventShape}. A seed fixes them. */
    public final Tensor sample(Shape sampleShape, long seed) {
        if (sampleShape.isRagged()) {
            throw VALUE_ERROR.of(
                    "sample_shape is %s, but it cannot be ragged; give ragged parameters instead", sampleShape);
        }
        return computeSample(sampleShape, seed);
    }

    /** Draws with the next seed of the current evaluation. */
    public final Tensor sample(int... sampleShape) {
        return sample(Shape.of(sampleShape), Evaluation.current().random().nextSeed());
    }

    public final Tensor mean() {
        return defined("mean", computeMean());
    }

    public final Tensor variance() {
        return defined("variance", computeVariance());
    }

    public final Tensor stddev() {
        return defined("stddev", computeStddev());
    }

    public final Tensor mode() {
        return defined("mode", computeMode());
    }

    public final Tensor entropy() {
        return computeEntropy();
    }

    public final Tensor covariance() {
        return defined("covariance", computeCovariance());
    }

    /** The Kullback-Leibler divergence KL(this || other), where it has a closed form. */
    public final Tensor klDivergence(Distribution other) {
        Distribution from = underlying();
        Distribution to = other.underlying();
        if (from.floatDType() != to.floatDType()) {
            throw TYPE_ERROR.of(
                    "one distribution is %s and the other %s; give both parameters of one dtype",
                    from.floatDType(), to.floatDType());
        }
        Shape batch;
        try {
            batch = Broadcast.shape(from.batchShape(), to.batchShape());
        } catch (BroadcastMismatch mismatch) {
            throw mismatch.within("the two batch shapes must broadcast");
        }
        Tensor divergence = from.computeKl(to);
        if (divergence == null) {
            throw NOT_IMPLEMENTED_ERROR.of(
                    "KL(%s || %s) has no closed form here; estimate it as the mean of a.log_prob(x) - b.log_prob(x)"
                            + " over x = a.sample(n)",
                    from.family(), to.family());
        }
        return expand(divergence, batch);
    }

    public final Tensor crossEntropy(Distribution other) {
        return Arithmetic.add(klDivergence(other), entropy());
    }

    /** The distributions at these indices of the batch. */
    public final Distribution get(Index... indices) {
        return get(List.of(indices));
    }

    public final Distribution get(List<Index> indices) {
        try {
            return slice(Slicing.withoutEllipsis(indices, batchShape()));
        } catch (DeckleException e) {
            throw e.kind().isCatchable() ? e.within("indexing the batch shape " + bracketed(batchShape())) : e;
        }
    }

    /** Takes a value that {@link #accept} has passed. */
    protected abstract Tensor computeLogProb(Tensor x);

    protected Tensor computeProb(Tensor x) {
        return Analytic.exp(computeLogProb(x));
    }

    protected Tensor computeTail(Tensor x, Tail tail) {
        throw undefined(methodName(tail));
    }

    protected Tensor computeQuantile(Tensor probability) {
        throw undefined("quantile");
    }

    protected abstract Tensor computeSample(Shape sampleShape, long seed);

    protected Tensor computeMean() {
        throw undefined("mean");
    }

    protected Tensor computeVariance() {
        throw undefined("variance");
    }

    protected Tensor computeStddev() {
        return Analytic.sqrt(computeVariance());
    }

    protected Tensor computeMode() {
        throw undefined("mode");
    }

    protected Tensor computeEntropy() {
        throw undefined("entropy");
    }

    protected Tensor computeCovariance() {
        throw undefined("covariance");
    }

    /** KL(this || other) in any shape that broadcasts to the two batches, or null if it knows no closed form. */
    protected @Nullable Tensor computeKl(Distribution other) {
        return null;
    }

    /** Indexes each tensor parameter. The indices fit the batch shape and have no ellipsis. */
    protected Distribution slice(List<Index> indices) {
        Parameters now = parameters.read();
        return (Distribution) now.rebuild((parameter, value) -> {
            if (!(value instanceof Tensor tensor)
                    || (tensor.rank() <= parameter.eventRank()
                            && now.batchShape().rank() > 0)) {
                return value;
            }
            Shape whole = Batches.padded(batchShape(), parameter.eventRank());
            return Slicing.get(expand(tensor, Broadcast.shape(whole, tensor.shape())), indices);
        });
    }

    /**
     * A value as it is computed with. A float distribution takes it to its own dtype, as long as no tensor is rounded.
     * Any other gets float64, so that 0.5 is never cut to 0.
     */
    protected Tensor accept(TensorLike value) {
        return dtype().isFloating() ? asFloats(value) : Reshaping.cast(numbers(value), FLOAT64);
    }

    /** For a family that computes in float64, which holds more integers than float32 does. */
    protected final Tensor acceptKeepingIntegers(TensorLike value) {
        Tensor x = numbers(value);
        return x.dtype().isInteger() || !dtype().isFloating() ? x : asFloats(value.isFlexible() ? value : x);
    }

    private Tensor asFloats(TensorLike value) {
        Tensor x = numbers(value);
        if (x.dtype() == floatDType()) {
            return x;
        }
        return value.isFlexible() && x.dtype().isFloating()
                ? Reshaping.cast(x, floatDType())
                : Checks.exactly(x, floatDType(), "value");
    }

    private Tensor numbers(TensorLike value) {
        Tensor x = value.toTensor();
        if (x.dtype().isObject()) {
            throw TYPE_ERROR.of("%s takes numbers, but the value's dtype is %s", family(), x.dtype());
        }
        return x;
    }

    private Tensor evaluate(String method, Tensor x, UnaryOperator<Tensor> computation) {
        try {
            return computation.apply(x);
        } catch (BroadcastMismatch mismatch) {
            int eventFrom = Math.max(x.rank() - eventShape().rank(), 0);
            int batchFrom = Math.max(eventFrom - batchShape().rank(), 0);
            StaticShape given = x.shape().toStatic();
            throw mismatch.within(String.format(
                    Locale.ROOT,
                    "%s.%s reads the value's shape as sample shape %s, batch shape %s and event shape %s, but the"
                            + " distribution has batch shape %s and event shape %s",
                    family(),
                    method,
                    bracketed(given.slice(0, batchFrom)),
                    bracketed(given.slice(batchFrom, eventFrom)),
                    bracketed(given.slice(eventFrom, x.rank())),
                    bracketed(batchShape()),
                    bracketed(declaredEventShape())));
        }
    }

    private Tensor defined(String statistic, Tensor result) {
        boolean strict = Boolean.FALSE.equals(parameters.find(Parameter.ALLOW_NAN_STATS));
        int at = strict && result.dtype().isFloating() ? Checks.firstTrue(Logic.isNan(result)) : -1;
        if (at >= 0) {
            throw INVALID_ARGUMENT.of(
                    "%s's %s is not defined for its parameters; with allow_nan_stats=True it is nan",
                    family(), Checks.place(statistic, result.shape(), at));
        }
        return result;
    }

    protected final DeckleException undefined(String method) {
        return NOT_IMPLEMENTED_ERROR.of(
                "%s has no %s; where one is defined, it can be estimated from sample(n)", family(), method);
    }

    /** The sample shape followed by the batch shape. */
    protected final Shape withBatch(Shape sampleShape) {
        return Batches.sampled(sampleShape, batchShape());
    }

    /** {@code x} repeated to fill {@code shape}, unless it already does. */
    protected static Tensor expand(Tensor x, Shape shape) {
        return x.shape().equals(shape) ? x : Reshaping.broadcastTo(x, shape);
    }

    public static String methodName(Tail tail) {
        return switch (tail) {
            case LOWER -> "cdf";
            case UPPER -> "survival_function";
            case LOG_LOWER -> "log_cdf";
            case LOG_UPPER -> "log_survival_function";
        };
    }

    /** A shape as a list, as in "[3, None]". */
    public static String bracketed(Shape shape) {
        return bracketed(shape.toStatic());
    }

    private static String bracketed(StaticShape shape) {
        return Arrays.toString(shape.dims()).replace(Integer.toString(StaticShape.NONE), "None");
    }

    /** As Python's {@code repr} shows it. */
    public String repr() {
        return String.format(
                Locale.ROOT,
                "<tfp.distributions.%s '%s' batch_shape=%s event_shape=%s dtype=%s>",
                family(),
                name(),
                bracketed(batchShape()),
                bracketed(declaredEventShape()),
                dtype());
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "tfp.distributions.%s(\"%s\", batch_shape=%s, event_shape=%s, dtype=%s)",
                family(),
                name(),
                bracketed(batchShape()),
                bracketed(declaredEventShape()),
                dtype());
    }
}
