package dev.deckle.distributions.composed;

import static dev.deckle.distributions.Term.where;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;
import static dev.deckle.tensor.DType.FLOAT32;
import static dev.deckle.tensor.DType.FLOAT64;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;

import dev.deckle.distributions.Batches;
import dev.deckle.distributions.Checks;
import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.EventDistribution;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Support;
import dev.deckle.distributions.Term;
import dev.deckle.distributions.Triangles;
import dev.deckle.distributions.bijectors.Bijector;
import dev.deckle.distributions.discrete.Deterministic;
import dev.deckle.distributions.scalar.ScalarDistribution;
import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Creation;
import dev.deckle.ops.Index;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Reductions;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.ops.kernel.BroadcastMismatch;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.special.Tail;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.List;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/** The distribution of a bijector applied to another distribution's draws. */
public final class TransformedDistribution extends EventDistribution {
    public static final Parameter DISTRIBUTION = Parameter.of("distribution", Parameter.Kind.NESTED)
            .means("p", "the distribution before the transformation")
            .example("tfd.Normal(loc=0.0, scale=0.5)");
    public static final Parameter BIJECTOR = Parameter.of("bijector", Parameter.Kind.NESTED)
            .means("g", "the transformation")
            .example("tfb.Exp()");
    public static final Family<TransformedDistribution> FAMILY = Family.named(
                    "TransformedDistribution", TransformedDistribution.class, TransformedDistribution::new)
            .models("An invertible function of a random quantity, such as the same measurement on a log scale.")
            .formula("p(g^{-1}(x)) \\left| \\det \\frac{\\partial g^{-1}}{\\partial x} \\right|")
            .support(Support.continuous("the image of the distribution's support", "x \\in g(\\operatorname{supp} p)"))
            .parameters(DISTRIBUTION, BIJECTOR, Parameter.VALIDATE_ARGS, Parameter.DERIVED_NAME)
            .build();

    /** Below this probability, 1 - p has lost digits that a decreasing bijector's quantile needs. */
    private static final double COMPLEMENT_FROM = 1e-4;

    private final Distribution base;
    private final Bijector bijector;

    private TransformedDistribution(Parameters parameters) {
        this(parameters, Members.held(parameters, DISTRIBUTION), parameters.get(BIJECTOR, Bijector.class));
    }

    private TransformedDistribution(Parameters parameters, Distribution base, Bijector bijector) {
        super(parameters, drawShape(base, bijector), base.eventShape().rank() + bijector.rankChange());
        this.base = base;
        this.bijector = bijector;
        DType own = bijector.dtype();
        if (own != null && own != base.floatDType()) {
            throw TYPE_ERROR.of(
                    "the distribution is %s, but the bijector's parameters are %s; give both parameters of one dtype",
                    base.floatDType(), own);
        }
    }

    public static TransformedDistribution of(Distribution distribution, Bijector bijector) {
        return FAMILY.create(distribution, bijector);
    }

    public Distribution distribution() {
        return base;
    }

    public Bijector bijector() {
        return bijector;
    }

    private static Shape drawShape(Distribution base, Bijector bijector) {
        int eventRank = base.eventShape().rank();
        if (eventRank < bijector.forwardMinEventRank()) {
            throw VALUE_ERROR.of(
                    "the bijector acts on events of %d dimensions, but the distribution has batch shape %s and event"
                            + " shape %s; tfd.Independent makes batch dimensions into event dimensions",
                    bijector.forwardMinEventRank(), bracketed(base.batchShape()), bracketed(base.eventShape()));
        }
        bijector.checkEvent(base.eventShape());
        Shape batch;
        try {
            batch = Broadcast.shape(base.batchShape(), bijector.batchShape(eventRank));
        } catch (BroadcastMismatch mismatch) {
            throw mismatch.within("the batch shapes of the distribution and the bijector must broadcast");
        }
        return bijector.forwardMinEventRank() == 0 && bijector.rankChange() == 0
                ? Broadcast.shape(Batches.padded(batch, eventRank), base.drawShape())
                : batch.append(bijector.forwardEventShape(base.eventShape()).dims());
    }

    @Override
    public DType dtype() {
        return bijector.is(Bijector.Trait.REARRANGES) ? base.dtype() : floatDType();
    }

    @Override
    public DType floatDType() {
        return base.floatDType();
    }

    @Override
    public boolean isReparameterized() {
        return base.isReparameterized();
    }

    @Override
    public boolean isDiscrete() {
        return base.isDiscrete();
    }

    @Override
    protected String defaultName() {
        return bijector.name() + base.name();
    }

    @Override
    protected Tensor accept(TensorLike value) {
        return bijector.is(Bijector.Trait.REARRANGES) ? acceptedBy(base, value) : super.accept(value);
    }

    @Override
    protected Tensor computeLogProb(Tensor value) {
        Shape shape = Broadcast.shape(value.shape(), drawShape());
        int rank = eventShape().rank();
        Term y = Term.of(rank == 0 ? value : expand(value, shape));
        Bijector.Preimage before = bijector.preimage(y, rank);
        Term x = before.x();
        Term log = isDiscrete()
                ? Term.of(logProbOf(base, nearestPoint(x, y).tensor()))
                : density(before).plus(before.logDet());
        Tensor unsettled = Logic.not(log.isBelow(POSITIVE_INFINITY));
        if (Checks.firstTrue(unsettled) >= 0) {
            log = rank == 0 && bijector.isElementwise()
                    ? where(Logic.and(unsettled, isSaturated(x)), NEGATIVE_INFINITY, log)
                    : log;
            Tensor unknown = Logic.isNan(y.tensor());
            Term outside = where(
                    rank == 0 ? unknown : Reductions.any(unknown, Batches.lastAxes(rank)),
                    NaN,
                    Term.of(NEGATIVE_INFINITY));
            log = where(
                    Logic.isNan(log.tensor()), rank == 0 && !isDiscrete() ? limitAtEdge(x, y, outside) : outside, log);
        }
        return expand(log.as(floatDType()), Batches.without(shape, rank));
    }

    /** The base's log density. A point that only the rounding of the value has put outside its support is inside. */
    private Term density(Bijector.Preimage before) {
        Term x = before.x();
        Term log = base instanceof ScalarDistribution scalar && eventShape().rank() == 0
                ? Saturation.logDensity(scalar.read(), before)
                : Term.of(logProbOf(base, x.tensor()));
        Tensor outside = log.isEqualTo(NEGATIVE_INFINITY);
        if (floatDType() == FLOAT64 || Checks.firstTrue(outside) < 0) {
            return log;
        }
        return where(outside, Term.of(logProbOf(base, x.as(floatDType()))), log);
    }

    /** Whether the inverse has rounded to a finite end that only infinity maps to. The density out there tends to 0. */
    private Tensor isSaturated(Term x) {
        return Logic.or(
                x.minus(bijector.inverse(Term.of(NEGATIVE_INFINITY))).isEqualTo(0),
                x.minus(bijector.inverse(Term.of(POSITIVE_INFINITY))).isEqualTo(0));
    }

    /** For a discrete base: the whole number, or the one value, that maps to {@code y} within rounding, if there is one. */
    private Term nearestPoint(Term x, Term y) {
        if (bijector.is(Bijector.Trait.REARRANGES)) {
            return x;
        }
        Term rounded = Term.of(x.as(floatDType()));
        Term whole = base instanceof Deterministic ? Term.of(base.mode()) : x.map(Arithmetic::round);
        Term image = bijector.forward(whole);
        double rounding = floatDType() == FLOAT32 ? 0x1p-23 : 0x1p-52;
        Term miss = where(image.minus(y).abs().isAbove(y.abs().times(rounding)), 1, Term.of(0));
        if (!bijector.isElementwise()) {
            int rank = eventShape().rank();
            miss = Batches.padded(
                    miss.map(each -> Batches.sumLast(each, rank)),
                    base.eventShape().rank());
        }
        return where(miss.isEqualTo(0), whole, rounded);
    }

    /**
     * Where a finite value comes from an infinite one, the density is 0 times infinity. Its limit shows in how its log
     * goes far out: it falls without end, rises without end, or has settled.
     */
    private Term limitAtEdge(Term x, Term y, Term otherwise) {
        Tensor edge = Logic.and(Logic.isInf(x.tensor()), Logic.isFinite(y.tensor()));
        if (Checks.firstTrue(edge) < 0 || !bijector.isElementwise()) {
            return otherwise;
        }
        return Recording.unrecorded(() -> {
            DoubleFunction<Term> logAt = distance -> {
                Term far = x.sign().times(distance);
                return Term.of(logProbOf(base, far.tensor())).minus(bijector.forwardLogDet(far, 0));
            };
            Term growth = logAt.apply(0x1p21).minus(logAt.apply(0x1p20));
            Term settled = logAt.apply(floatDType() == FLOAT32 ? 0x1p6 : 0x1p10);
            Term limit =
                    where(growth.isAbove(1), POSITIVE_INFINITY, where(growth.isAbove(-1), settled, NEGATIVE_INFINITY));
            return where(edge, limit, otherwise);
        });
    }

    @Override
    protected Tensor computeTail(Tensor value, Tail tail) {
        Term y = Term.of(value);
        Term direction = bijector.isElementwise() ? bijector.direction() : Term.of(0);
        boolean anyFalls = Checks.firstTrue(Logic.not(direction.isAbove(0))) >= 0;
        if (anyFalls && (eventShape().rank() > 0 || !bijector.isElementwise())) {
            return super.computeTail(value, tail);
        }
        Term x = isDiscrete() ? nearestPoint(bijector.inverseOrEnd(y), y) : bijector.inverseOrEnd(y);
        Term result = tailOf(base, x.tensor(), tail);
        if (anyFalls) {
            // The values at most y come from those at least x, and a discrete x has a mass of its own.
            Term from = isDiscrete() ? x.map(Neighbours::justBelow) : x;
            result = where(direction.isAbove(0), result, tailOf(base, from.tensor(), tail.mirror()));
        }
        return result.as(floatDType());
    }

    @Override
    protected Tensor computeQuantile(Tensor probability) {
        if (eventShape().rank() > 0 || !bijector.isElementwise()) {
            return super.computeQuantile(probability);
        }
        Term p = Term.of(probability);
        Tensor falls = bijector.direction().isBelow(0);
        boolean anyFalls = Checks.firstTrue(falls) >= 0;
        Term result = bijector.forward(
                quantileOf(base, anyFalls ? where(falls, p.complement(), p).tensor() : probability));
        Tensor inexact = Logic.and(falls, Logic.and(p.isAbove(0), p.isBelow(isDiscrete() ? 1 : COMPLEMENT_FROM)));
        if (Checks.firstTrue(inexact) >= 0) {
            Term found = Quantiles.search(this, p);
            found = isDiscrete() ? bijector.forward(nearestPoint(bijector.inverse(found), found)) : found;
            result = where(inexact, found, result);
        }
        return result.as(dtype());
    }

    @Override
    protected Tensor computeSample(Shape sampleShape, long seed) {
        Tensor draws = bijector.forward(Term.of(Members.drawAs(base, sampleShape, batchShape(), seed)))
                .as(dtype());
        if (isDiscrete() || !bijector.isElementwise() || bijector.is(Bijector.Trait.AFFINE)) {
            return draws;
        }
        return Neighbours.between(draws, end(NEGATIVE_INFINITY), end(POSITIVE_INFINITY));
    }

    private Tensor end(double infinity) {
        return Recording.unrecorded(
                () -> bijector.forwardOrEnd(Term.of(infinity)).as(dtype()));
    }

    private void requireAffine(String statistic) {
        if (!bijector.is(Bijector.Trait.AFFINE)) {
            throw undefined(statistic + " unless its bijector only shifts, scales or rearranges");
        }
    }

    @Override
    protected Tensor computeMean() {
        requireAffine("mean");
        return perElement(bijector.forward(Term.of(base.mean())));
    }

    @Override
    protected Tensor computeMode() {
        if (!isDiscrete()) {
            requireAffine("mode");
        }
        return expand(bijector.forward(Term.of(base.mode())).as(dtype()), drawShape());
    }

    @Override
    protected Tensor computeVariance() {
        requireAffine("variance");
        if (!bijector.is(Bijector.Trait.UNMIXED)) {
            return perElement(Triangles.diagonal(covariances()));
        }
        Bijector linear = bijector.withoutShift();
        Term ones = Term.of(Creation.ones(base.drawShape(), FLOAT64));
        return perElement(linear.forward(Term.of(base.variance())).times(linear.forward(ones)));
    }

    @Override
    protected Tensor computeStddev() {
        requireAffine("stddev");
        return bijector.is(Bijector.Trait.UNMIXED)
                ? perElement(
                        bijector.withoutShift().forward(Term.of(base.stddev())).abs())
                : super.computeStddev();
    }

    @Override
    protected Tensor computeCovariance() {
        requireAffine("covariance");
        return perPair(covariances());
    }

    /** A C Aᵀ, by applying the linear part to the rows of C and then to the columns. */
    private Term covariances() {
        if (eventShape().rank() != 1
                || base.eventShape().rank() != 1
                || drawShape().isRagged()) {
            throw undefined("covariance unless its events are vectors, in a dense batch");
        }
        Bijector linear = bijector.withoutShift();
        Tensor matrices = Batches.widened(base.covariance(), Batches.padded(batchShape(), 2));
        int last = matrices.rank() - 1;
        for (int side = 0; side < 2; side++) {
            Term rows = linear.forward(Term.of(Reshaping.moveAxis(matrices, last - 1, 0)));
            matrices = Reshaping.moveAxis(rows.tensor(), 0, last);
        }
        return new Term(matrices);
    }

    @Override
    protected Tensor computeEntropy() {
        if (isDiscrete()) {
            return expand(base.entropy(), batchShape());
        }
        requireAffine("entropy");
        Term anywhere = Term.of(Creation.zeros(base.drawShape(), FLOAT64));
        return perMember(Term.of(base.entropy())
                .plus(bijector.forwardLogDet(anywhere, base.eventShape().rank())));
    }

    @Override
    protected @Nullable Tensor computeKl(Distribution other) {
        return other instanceof TransformedDistribution to && bijector.actsLike(to.bijector)
                ? base.klDivergence(to.base)
                : null;
    }

    @Override
    protected Distribution slice(List<Index> indices) {
        return FAMILY.create(
                base.get(Batches.indicesOf(base.batchShape(), batchShape(), indices)),
                bijector.slice(batchShape(), indices, base.eventShape().rank()),
                null,
                parameters().find(Parameter.DERIVED_NAME));
    }
}
