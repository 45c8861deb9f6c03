package dev.deckle.distributions.scalar;

import static dev.deckle.runtime.ErrorKind.LOOKUP_ERROR;

import dev.deckle.distributions.Checks;
import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Term;
import dev.deckle.ops.Reshaping;
import dev.deckle.runtime.DeckleException;
import dev.deckle.special.Tail;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import org.jspecify.annotations.Nullable;

/** A family of distributions over single numbers. Everything is computed in float64 and rounded once. */
public abstract class ScalarDistribution extends Distribution {
    protected ScalarDistribution(Parameters parameters) {
        super(parameters);
    }

    protected abstract Law law(Values values);

    /** The derivative of the log density in {@code x}. */
    protected abstract Term slope(Member member, Term x);

    /** The derivative of the log density in a parameter. */
    protected abstract Term score(Member member, Parameter parameter, Term x);

    /**
     * Minus the derivative of the cdf in a parameter, over the density: how fast {@code x} moves with the parameter when
     * the probability below it is held. The gradients of all four tails, of quantiles and of samples follow from it.
     */
    protected abstract Term drift(Member member, Parameter parameter, Term x);

    protected abstract Term meanOf(Member member);

    protected abstract Term varianceOf(Member member);

    /** A family overrides this where the variance could overflow or underflow. */
    protected Term stddevOf(Member member) {
        return varianceOf(member).sqrt();
    }

    /** NaN where the density has no single highest point. */
    protected abstract Term modeOf(Member member);

    protected abstract Term entropyOf(Member member);

    /** KL(this || other), or null if it has no closed form. */
    protected @Nullable Term divergence(Member member, ScalarDistribution other) {
        return null;
    }

    /**
     * What the log density at x exp(growth) has beyond the power law that touches it at {@code x}, which is below 1e-100
     * or above 1e100. Most densities have nothing, or have vanished there.
     */
    protected Term bend(Member member, Term x, Term growth) {
        return Term.of(0);
    }

    /** How far a parameter must move to change an entropy or a drift much, which sets the step of a difference. */
    protected double reach(Values values, Parameter parameter) {
        double value = values.get(parameter);
        double room =
                Math.min(value - parameter.range().low(), parameter.range().high() - value);
        return room < Double.POSITIVE_INFINITY ? room : 1;
    }

    /**
     * The log densities of a large batch in {@code dtype}, if one kernel over the parameters is much quicker than a law for
     * each member. No tape sees it.
     */
    protected @Nullable Tensor batchLogProbs(Member member, Tensor x, DType dtype) {
        return null;
    }

    /**
     * The upstream gradient times the {@link #score}, and 0 outside the support, if one kernel gives that. It stands in for
     * the formula's many passes when no tape will differentiate it again.
     */
    protected @Nullable Tensor weightedScore(Member member, Parameter parameter, Tensor x, Tensor upstream) {
        return null;
    }

    /** Whether one tail can take far more than a microsecond. */
    protected boolean hasSlowTails(Member member) {
        return false;
    }

    /** Its parameters as they are now. */
    public final Member read() {
        return new Member(this);
    }

    /** The error for a gradient that is not built. */
    public final DeckleException noGradient(String what) {
        return LOOKUP_ERROR.of(
                "for %s, %s has no gradient; wrap it in tf.stop_gradient to treat it as constant", family(), what);
    }

    @Override
    protected final Tensor accept(TensorLike value) {
        return acceptKeepingIntegers(value);
    }

    @Override
    protected final Tensor computeLogProb(Tensor x) {
        return read().logProb(x, floatDType());
    }

    @Override
    protected final Tensor computeProb(Tensor x) {
        return read().prob(x, floatDType());
    }

    @Override
    protected final Tensor computeTail(Tensor x, Tail tail) {
        return read().tail(x, tail, floatDType());
    }

    @Override
    protected final Tensor computeQuantile(Tensor probability) {
        return read().quantile(dtype().isFloating() ? probability : Checks.probabilities(probability), dtype());
    }

    @Override
    protected final Tensor computeSample(Shape sampleShape, long seed) {
        return read().sample(withBatch(sampleShape), dtype(), seed);
    }

    @Override
    protected final Tensor computeMean() {
        return statistic(meanOf(read()), floatDType());
    }

    @Override
    protected final Tensor computeVariance() {
        return statistic(varianceOf(read()), floatDType());
    }

    @Override
    protected final Tensor computeStddev() {
        return statistic(stddevOf(read()), floatDType());
    }

    @Override
    protected final Tensor computeMode() {
        return statistic(modeOf(read()), dtype());
    }

    @Override
    protected final Tensor computeEntropy() {
        return statistic(entropyOf(read()), floatDType());
    }

    @Override
    protected final @Nullable Tensor computeKl(Distribution other) {
        Term divergence = other instanceof ScalarDistribution scalar ? divergence(read(), scalar) : null;
        return divergence == null ? null : divergence.as(floatDType());
    }

    /** A statistic such as the mean of a normal is a parameter itself, and a tape must be able to tell the two apart. */
    protected final Tensor statistic(Term formula, DType dtype) {
        return Reshaping.identity(expand(formula.as(dtype), batchShape()));
    }
}
