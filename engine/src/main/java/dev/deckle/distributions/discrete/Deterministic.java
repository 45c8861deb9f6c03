package dev.deckle.distributions.discrete;

import static dev.deckle.distributions.Term.where;
import static dev.deckle.tensor.DType.FLOAT32;
import static dev.deckle.tensor.DType.INT64;
import static java.lang.Double.NEGATIVE_INFINITY;

import dev.deckle.distributions.Checks;
import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Range;
import dev.deckle.distributions.Support;
import dev.deckle.distributions.Term;
import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Creation;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.ops.kernel.Elementwise;
import dev.deckle.special.Tail;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import org.jspecify.annotations.Nullable;

/** The distribution that always gives one value. */
public final class Deterministic extends Distribution {
    public static final Parameter LOC = Parameter.of("loc", Parameter.Kind.ANY_TENSOR)
            .means("\\mu", "the value")
            .example(1, -5, 5);
    public static final Parameter ATOL = Parameter.tensor("atol", Range.NON_NEGATIVE)
            .orElse(0.0)
            .means("\\epsilon", "how far from loc a value still counts as equal");
    public static final Parameter RTOL = Parameter.tensor("rtol", Range.NON_NEGATIVE)
            .orElse(0.0)
            .means("\\delta", "what is added to that distance, as a share of |loc|");
    public static final Family<Deterministic> FAMILY = Family.named(
                    "Deterministic", Deterministic.class, Deterministic::new)
            .models("A value that is known for certain, to stand where a distribution is needed.")
            .formula("\\mathbf{1}[x = \\mu]")
            .support(Support.discrete("loc alone", "x = \\mu"))
            .parameters(LOC, ATOL, RTOL)
            .build();

    private static final Elementwise SIDE = Elementwise.named("side")
            .reals3((x, loc, slack) -> x == loc || Math.abs(x - loc) <= slack ? 0 : Math.signum(x - loc))
            .stepwise();
    private static final Elementwise PICK = Elementwise.named("pick")
            .reals4((side, below, at, above) -> side < 0 ? below : side == 0 ? at : side > 0 ? above : side)
            .stepwise();

    private Deterministic(Parameters parameters) {
        super(parameters);
    }

    public static Deterministic of(double loc) {
        return FAMILY.create(loc);
    }

    public static Deterministic of(TensorLike loc) {
        return FAMILY.create(loc);
    }

    @Override
    public boolean isReparameterized() {
        return dtype().isFloating();
    }

    @Override
    public DType dtype() {
        return parameters().dtypeOf(LOC);
    }

    @Override
    protected Tensor accept(TensorLike value) {
        return acceptKeepingIntegers(value);
    }

    @Override
    protected Tensor computeLogProb(Tensor x) {
        return bySide(x, NEGATIVE_INFINITY, 0, NEGATIVE_INFINITY);
    }

    @Override
    protected Tensor computeProb(Tensor x) {
        return bySide(x, 0, 1, 0);
    }

    @Override
    protected Tensor computeTail(Tensor x, Tail tail) {
        return bySide(x, tail.ofLower(0), tail.ofUpper(0), tail.ofUpper(0));
    }

    private Tensor bySide(Tensor x, double below, double at, double above) {
        Parameters now = parameters().read();
        Tensor loc = now.tensor(LOC);
        Tensor slack =
                now.term(ATOL).plus(now.term(RTOL).times(now.term(LOC).abs())).tensor();
        Tensor side = x.dtype().isInteger() && loc.dtype().isInteger()
                ? SIDE.applyAs(FLOAT32, exactGap(x, loc), slack.like(0), slack)
                : SIDE.applyAs(FLOAT32, x, loc, slack);
        return PICK.applyAs(floatDType(), side, slack.like(below), slack.like(at), slack.like(above));
    }

    /** Subtracts before it rounds, since float64 cannot tell the largest integers apart. */
    private static Tensor exactGap(Tensor x, Tensor loc) {
        Term rough = Term.of(x).minus(Term.of(loc));
        Term exact = Term.of(Arithmetic.subtract(Reshaping.cast(x, INT64), Reshaping.cast(loc, INT64)));
        return where(rough.abs().isBelow(0x1p53), exact, rough).tensor();
    }

    @Override
    protected Tensor computeQuantile(Tensor probability) {
        return filled(Broadcast.shape(Checks.probabilities(probability).shape(), batchShape()));
    }

    @Override
    protected Tensor computeSample(Shape sampleShape, long seed) {
        return filled(withBatch(sampleShape));
    }

    @Override
    protected Tensor computeMean() {
        return filled(batchShape());
    }

    @Override
    protected Tensor computeMode() {
        return computeMean();
    }

    @Override
    protected Tensor computeVariance() {
        return Creation.zeros(batchShape(), dtype());
    }

    @Override
    protected Tensor computeStddev() {
        return computeVariance();
    }

    @Override
    protected Tensor computeEntropy() {
        return Creation.zeros(batchShape(), floatDType());
    }

    @Override
    protected @Nullable Tensor computeKl(Distribution other) {
        return other.eventShape().rank() == 0
                ? Term.of(other.logProb(computeMean())).negate().as(floatDType())
                : null;
    }

    private Tensor filled(Shape shape) {
        return Reshaping.identity(expand(parameters().read().tensor(LOC), shape));
    }
}
