package dev.deckle.distributions.composed;

import static dev.deckle.distributions.Term.where;
import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;

import dev.deckle.distributions.Batches;
import dev.deckle.distributions.Classes;
import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.EventDistribution;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Rows;
import dev.deckle.distributions.Support;
import dev.deckle.distributions.Term;
import dev.deckle.distributions.discrete.Categorical;
import dev.deckle.ops.Axes;
import dev.deckle.ops.Index;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Reductions;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.ops.kernel.BroadcastMismatch;
import dev.deckle.runtime.RandomState;
import dev.deckle.special.Tail;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.List;
import java.util.Locale;

/** A weighted choice among the distributions along the last axis of a batch. */
public final class MixtureSameFamily extends EventDistribution {
    public static final Parameter MIXTURE = Parameter.of("mixture_distribution", Parameter.Kind.NESTED)
            .means("w", "the Categorical that chooses a component")
            .example("tfd.Categorical(logits=[0.0, 1.0])");
    public static final Parameter COMPONENTS = Parameter.of("components_distribution", Parameter.Kind.NESTED)
            .means("p_k", "the components, along the last axis of its batch")
            .example("tfd.Normal(loc=[-2.0, 1.0], scale=[0.5, 1.0])");
    private static final Parameter REPARAMETERIZE = Parameter.option("reparameterize", Parameter.Kind.FLAG, false);
    public static final Family<MixtureSameFamily> FAMILY = Family.named(
                    "MixtureSameFamily", MixtureSameFamily.class, MixtureSameFamily::new)
            .models("A population made of several groups, where it is not known which one a draw comes from.")
            .formula("\\sum_k w_k \\, p_k(x)")
            .support(Support.continuous("that of any component", "x \\in \\bigcup_k \\operatorname{supp} p_k"))
            .parameters(MIXTURE, COMPONENTS, REPARAMETERIZE)
            .build();

    private final Distribution chooser;
    private final Distribution components;

    private MixtureSameFamily(Parameters parameters) {
        this(parameters, Members.held(parameters, MIXTURE), Members.held(parameters, COMPONENTS));
    }

    private MixtureSameFamily(Parameters parameters, Distribution chooser, Distribution components) {
        super(
                parameters,
                drawShape(chooser, components),
                components.eventShape().rank());
        this.chooser = chooser;
        this.components = components;
        if (parameters.get(REPARAMETERIZE, Boolean.class)
                && (isDiscrete() || eventShape().rank() > 0)) {
            throw NOT_SUPPORTED.of("reparameterize=True is built only for continuous components with a scalar event");
        }
    }

    public static MixtureSameFamily of(Categorical weights, Distribution components) {
        return FAMILY.create(weights, components);
    }

    private static Shape drawShape(Distribution chooser, Distribution components) {
        if (!components.declaredEventShape().isFullyDefined()) {
            throw VALUE_ERROR.of("a mixture's components must have one event shape, but theirs is ragged");
        }
        return Batches.without(componentsShape(chooser, components), 1)
                .append(components.eventShape().dims());
    }

    /** The batch shape followed by the components. */
    private static Shape componentsShape(Distribution chooser, Distribution components) {
        if (!(chooser instanceof Categorical)) {
            throw VALUE_ERROR.of(
                    "MixtureSameFamily's mixture_distribution must be a Categorical, not a %s", chooser.family());
        }
        Shape weights = chooser.parameters().shapeOf(Classes.given(chooser.parameters()));
        Shape batch = components.batchShape();
        String problem = String.format(
                Locale.ROOT,
                "the mixture's weights have the shape %s and its components the batch shape %s",
                bracketed(weights),
                bracketed(batch));
        if (batch.rank() == 0 || Classes.differInCount(weights, batch)) {
            throw VALUE_ERROR.of("%s, but both must end in the number of components", problem);
        }
        try {
            return Broadcast.shape(weights, batch);
        } catch (BroadcastMismatch mismatch) {
            throw mismatch.within(problem);
        }
    }

    @Override
    public DType dtype() {
        return components.dtype();
    }

    @Override
    public DType floatDType() {
        return components.floatDType();
    }

    @Override
    public boolean isReparameterized() {
        return parameters().get(REPARAMETERIZE, Boolean.class);
    }

    @Override
    public boolean isDiscrete() {
        return components.isDiscrete();
    }

    @Override
    protected Tensor accept(TensorLike value) {
        return acceptedBy(components, value);
    }

    /** A value with an axis for the components, before its event. */
    private Tensor besideComponents(Tensor x) {
        // Checked here so that a mismatch speaks of the shapes that the caller knows.
        Broadcast.shape(x.shape(), drawShape());
        int eventRank = eventShape().rank();
        return x.rank() < eventRank ? x : Reshaping.expandDims(x, -1 - eventRank);
    }

    @Override
    protected Tensor computeLogProb(Tensor x) {
        return logOfAverage(logProbOf(components, besideComponents(x))).as(floatDType());
    }

    /** The log of the weighted average of some numbers, given their logs. */
    private Term logOfAverage(Tensor logs) {
        Parameters weights = chooser.parameters().read();
        Term logWeights = Classes.logProbs(weights);
        Shape shape = Broadcast.shape(logs.shape(), logWeights.tensor().shape());
        return new Rows(shape, logs, logWeights.tensor())
                .logProbs((row, from, to) -> logOfSum(row[0], row[1], from, to), () -> {
                    Term weighted =
                            where(logWeights.isEqualTo(NEGATIVE_INFINITY), logWeights, logWeights.plus(Term.of(logs)));
                    Term unit = weighted.map(x -> Reshaping.stopGradient(Reductions.max(x, Axes.LAST)));
                    // A weight of 0 has a finite gradient, which the way through its log would lose.
                    Term scaled = weights.has(Classes.PROBS)
                            ? Classes.probs(weights)
                                    .times(Term.of(logs)
                                            .minus(Batches.padded(unit, 1))
                                            .exp())
                            : weighted.minus(Batches.padded(unit, 1)).exp();
                    return Classes.sum(scaled).log();
                });
    }

    /** A component with no weight counts for nothing, even where its density is infinite. */
    private static double logOfSum(double[] logs, double[] logWeights, int from, int to) {
        double largest = NEGATIVE_INFINITY;
        for (int i = from; i < to; i++) {
            logs[i] = logWeights[i] == NEGATIVE_INFINITY ? NEGATIVE_INFINITY : logs[i] + logWeights[i];
            largest = Math.max(largest, logs[i]);
        }
        if (Double.isInfinite(largest)) {
            return largest;
        }
        double sum = 0;
        for (int i = from; i < to; i++) {
            sum += Math.exp(logs[i] - largest);
        }
        return largest + Math.log(sum);
    }

    /** The weighted average of a statistic that has {@code rank} dimensions for each component. */
    private Term average(Term statistic, int rank) {
        Term weights = Batches.padded(Classes.probs(chooser.parameters().read()), rank);
        return weights.times(statistic).map(x -> Reductions.sum(x, Axes.of(-1 - rank)));
    }

    /** The chance that each component gave {@code value}. */
    public Categorical posteriorMarginal(TensorLike value) {
        Term logs = Term.of(logProbOf(components, besideComponents(accept(value))));
        return Categorical.ofLogits(
                logs.plus(Classes.logProbs(chooser.parameters().read())).as(floatDType()));
    }

    @Override
    protected Tensor computeTail(Tensor x, Tail tail) {
        Tensor beside = besideComponents(x);
        Term own = tailOf(components, beside, tail);
        if (!tail.isLog()) {
            return average(own, 0).min(Term.of(1)).as(floatDType());
        }
        Term other = average(tailOf(components, beside, tail.isLower() ? Tail.UPPER : Tail.LOWER), 0);
        return where(other.isBelow(0.5), Term.of(0).minus(other).log1p(), logOfAverage(own.tensor()))
                .as(floatDType());
    }

    @Override
    protected Tensor computeQuantile(Tensor probability) {
        Term p = Term.of(probability);
        Term ends = quantileOf(components, besideComponents(probability)).map(Reshaping::stopGradient);
        Tensor possible = Classes.logProbs(chooser.parameters().read()).isAbove(NEGATIVE_INFINITY);
        Term lowest = where(possible, ends, POSITIVE_INFINITY).map(x -> Reductions.min(x, Axes.LAST));
        Term highest = where(possible, ends, NEGATIVE_INFINITY).map(x -> Reductions.max(x, Axes.LAST));
        Tensor inside = Logic.and(p.isAbove(0), p.isBelow(1));
        Term atEnd = where(p.isEqualTo(0), lowest, where(p.isEqualTo(1), highest, NaN));
        return where(inside, Quantiles.search(this, p), atEnd).as(dtype());
    }

    @Override
    protected Tensor computeSample(Shape sampleShape, long seed) {
        Shape outer = withBatch(sampleShape);
        Shape all = componentsShape(chooser, components);
        RowPartition rows = all.level(all.rank() - 1);
        Buffer chosen = Members.drawAs(chooser, sampleShape, batchShape(), RandomState.split(seed, 0))
                .buffer();
        int[] sources = Broadcast.map(components.batchShape(), all).targets();
        int[] members = Broadcast.map(batchShape(), outer).targets();
        for (int i = 0; i < members.length; i++) {
            members[i] = sources[rows.start(members[i]) + (int) chosen.getLong(i)];
        }
        Tensor draws = Members.draw(components, members, outer, RandomState.split(seed, 1));
        return parameters().get(REPARAMETERIZE, Boolean.class)
                ? Quantiles.movingWith(this, Term.of(Reshaping.stopGradient(draws)), Term.of(0))
                        .as(dtype())
                : draws;
    }

    @Override
    protected Tensor computeMean() {
        return perElement(average(Term.of(components.mean()), eventShape().rank()));
    }

    /** How far each component's mean is from the mixture's. */
    private Term offsets() {
        int rank = eventShape().rank();
        Term means = Term.of(components.mean());
        return means.minus(average(means, rank).map(x -> Reshaping.expandDims(x, -1 - rank)));
    }

    private Term variances() {
        int rank = eventShape().rank();
        Term within = average(Term.of(components.stddev()).square(), rank);
        return where(
                within.isEqualTo(POSITIVE_INFINITY),
                within,
                within.plus(average(offsets().square(), rank)));
    }

    @Override
    protected Tensor computeVariance() {
        return perElement(variances());
    }

    @Override
    protected Tensor computeStddev() {
        return perElement(variances().sqrt());
    }

    @Override
    protected Tensor computeCovariance() {
        if (eventShape().rank() != 1) {
            return super.computeCovariance();
        }
        return perPair(average(Term.of(components.covariance()).plus(Batches.outer(offsets())), 2));
    }

    @Override
    protected Distribution slice(List<Index> indices) {
        Shape ofComponents = Batches.without(components.batchShape(), 1);
        return (Distribution) parameters().rebuild((parameter, value) -> {
            if (parameter.equals(MIXTURE)) {
                return chooser.get(Batches.indicesOf(chooser.batchShape(), batchShape(), indices));
            }
            return parameter.equals(COMPONENTS)
                    ? components.get(Batches.indicesOf(ofComponents, batchShape(), indices))
                    : value;
        });
    }
}
