package dev.deckle.distributions.discrete;

import static dev.deckle.distributions.Term.where;
import static dev.deckle.tensor.DType.INT64;
import static java.lang.Double.NaN;

import dev.deckle.distributions.Checks;
import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Range;
import dev.deckle.distributions.Support;
import dev.deckle.distributions.Term;
import dev.deckle.ops.Analytic;
import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Creation;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.special.Tail;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.function.Function;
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
    public DType dtype() {
        return parameters().dtypeOf(LOC);
    }

    /** An integer loc is compared with integers as they are, since float64 would round the largest. */
    @Override
    protected Tensor accept(TensorLike value) {
        Tensor x = value.toTensor();
        return dtype().isInteger() && x.dtype().isInteger() ? x : super.accept(value.isFlexible() ? value : x);
    }

    @Override
    protected Tensor computeLogProb(Tensor x) {
        return Analytic.log(computeProb(x));
    }

    @Override
    protected Tensor computeProb(Tensor x) {
        return constant(x, now -> {
            Term gap = gap(now, x);
            return Logic.not(gap.abs().isAbove(slack(now)));
        });
    }

    @Override
    protected Tensor computeTail(Tensor x, Tail tail) {
        Tensor mass = constant(x, now -> {
            Tensor below = gap(now, x).isBelow(slack(now).negate());
            return tail.isLower() ? Logic.not(below) : below;
        });
        return tail.isLog() ? Analytic.log(mass) : mass;
    }

    /** 1 where the test holds and 0 where it does not, with no gradient; NaN stays NaN. */
    private Tensor constant(Tensor x, Function<Parameters, Tensor> test) {
        return Recording.unrecorded(() -> where(
                        Logic.isNan(Term.of(x).tensor()),
                        NaN,
                        Term.of(test.apply(parameters().read())))
                .as(floatDType()));
    }

    private static Term gap(Parameters now, Tensor x) {
        Tensor loc = now.tensor(LOC);
        if (x.dtype().isInteger()) {
            Tensor left = Reshaping.cast(x, INT64);
            Tensor right = Reshaping.cast(loc, INT64);
            Term rough = Term.of(left).minus(Term.of(right));
            return where(rough.abs().isBelow(0x1p53), Term.of(Arithmetic.subtract(left, right)), rough);
        }
        return where(
                Logic.equal(Term.of(x).tensor(), Term.of(loc).tensor()),
                0,
                Term.of(x).minus(Term.of(loc)));
    }

    private static Term slack(Parameters now) {
        return now.term(ATOL).plus(now.term(RTOL).times(now.term(LOC).abs()));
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
        return other.eventShape().rank() == 0 ? Arithmetic.negative(other.logProb(computeMean())) : null;
    }

    private Tensor filled(Shape shape) {
        return Reshaping.identity(expand(parameters().read().tensor(LOC), shape));
    }
}
