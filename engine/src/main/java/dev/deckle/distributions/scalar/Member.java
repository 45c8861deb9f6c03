package dev.deckle.distributions.scalar;

import static dev.deckle.distributions.Term.where;
import static dev.deckle.tensor.DType.FLOAT64;
import static java.lang.Double.NEGATIVE_INFINITY;

import dev.deckle.distributions.Checks;
import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Range;
import dev.deckle.distributions.Term;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.ops.kernel.Link;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.ops.kernel.Reduction;
import dev.deckle.ops.kernel.Rule;
import dev.deckle.special.Tail;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of a scalar distribution as they were read for one computation, with the primitives that its laws
 * give. Formulas get their terms from it.
 */
public final class Member {
    /** Below this, the logs of a tail and of the density cancel, and their slopes are equal to eight digits. */
    private static final double FAR_TAIL = -1e8;

    private final ScalarDistribution distribution;
    private final Parameter[] given;
    private final Tensor[] tensors;

    Member(ScalarDistribution distribution) {
        this.distribution = distribution;
        Parameters now = distribution.parameters().read();
        List<Parameter> declared = now.family().parameters();
        Parameter[] found = new Parameter[declared.size()];
        Tensor[] values = new Tensor[declared.size()];
        int count = 0;
        for (Parameter parameter : declared) {
            if (parameter.isTensor() && now.find(parameter) instanceof Tensor tensor) {
                found[count] = parameter;
                values[count++] = tensor;
            }
        }
        given = Arrays.copyOf(found, count);
        tensors = Arrays.copyOf(values, count);
    }

    private Member(Member source, Tensor[] tensors) {
        distribution = source.distribution;
        given = source.given;
        this.tensors = tensors;
    }

    public boolean has(Parameter parameter) {
        return Arrays.asList(given).contains(parameter);
    }

    public Term get(Parameter parameter) {
        return Term.of(tensor(parameter));
    }

    /** A parameter in its own dtype. */
    public Tensor tensor(Parameter parameter) {
        return tensors[Arrays.asList(given).indexOf(parameter)];
    }

    /** The log density at {@code x}, for a formula. */
    public Term logProb(Term x) {
        return new Term(logProb(x.tensor(), FLOAT64));
    }

    /** A tail at {@code x}, for a formula. */
    public Term tail(Term x, Tail tail) {
        return new Term(tail(x.tensor(), tail, FLOAT64));
    }

    /** The entropy of {@link CountLaw}s that have no formula for it. */
    public Term summedEntropy() {
        Function<Values, Answers> entropy = values -> x -> ((CountLaw) distribution.law(values)).entropy();
        return differenced("entropy", entropy, Term.of(0), 2, grain(Effort.SUM), null);
    }

    /**
     * A number from each law of the batch and a point, with no gradient of its own: see {@link Term#withValue} and
     * {@link #withSlopes}.
     */
    public <L extends Law> Tensor ofEach(Class<L> type, Function<L, Answers> figure, Term x) {
        return laws().ask(
                        values -> figure.apply(type.cast(distribution.law(values))),
                        x.tensor(),
                        FLOAT64,
                        grain(Effort.SEARCH));
    }

    /** A number for each member of the batch, given its derivative in each parameter. */
    public Term withSlopes(String what, Tensor statistic, Function<Parameter, Term> slope) {
        return new Term(record(
                what,
                statistic,
                Term.of(0).tensor(),
                (parameter, g) -> parameter == null ? null : Term.of(g).times(slope.apply(parameter))));
    }

    /**
     * A {@linkplain ScalarDistribution#drift drift} that has no closed form, from differences of the log tail. It is
     * good to about ten digits, for a parameter that is a shape: a positive number that acts like a count.
     */
    public Term numericDrift(Parameter shape, Term x) {
        int each = laws().pointsOfEach(x.tensor());
        boolean discrete = distribution.isDiscrete();
        Function<Values, Answers> drift = values -> {
            Answers exact =
                    Stencil.drift(near -> distribution.law(near).remembering(each / Stencil.LAWS), values, shape);
            return discrete || each < Tabulated.MANY
                    ? exact
                    : Tabulated.ofDrift(
                            distribution.law(values), exact, x.tensor().buffer(), each);
        };
        // Differentiating the cdf in the point first gives the density, whose derivatives are known.
        UnaryOperator<Term> inPoint = discrete
                ? null
                : own -> distribution
                        .score(this, shape, x)
                        .plus(own.times(distribution.slope(this, x)))
                        .negate();
        return differenced(
                "the gradient of a tail, quantile or sample in " + shape, drift, x, 1, grain(Effort.SEARCH), inPoint);
    }

    /**
     * A figure whose next {@code orders} derivatives in the parameters come from differences. Each loses three digits, so
     * asking for more is an error. {@code inPoint} gives its derivative in a continuous point from its own value.
     */
    private Term differenced(
            String what,
            Function<Values, Answers> figure,
            Term x,
            int orders,
            int grain,
            @Nullable UnaryOperator<Term> inPoint) {
        Tensor result = laws().ask(figure, x.tensor(), FLOAT64, grain);
        return new Term(record(what, result, x.tensor(), (parameter, upstream) -> {
            Term g = Term.of(upstream);
            if (parameter == null && distribution.isDiscrete()) {
                return null;
            } else if (parameter == null && inPoint != null) {
                return g.times(inPoint.apply(new Term(result)));
            } else if (parameter == null || orders == 0 || parameter.range().whole()) {
                throw distribution.noGradient(orders == 0 ? what : "the dependence of " + what + " on " + parameter);
            }
            Function<Values, Answers> slope =
                    values -> Stencil.slope(figure, values, parameter, distribution.reach(values, parameter));
            return g.times(differenced("the gradient of " + what, slope, x, orders - 1, Math.max(1, grain / 4), null));
        }));
    }

    /** The log density at the point whose distance from {@code end} is exp(growth) times that of {@code x}, very near it or far. */
    public Term logProbBeyond(Term x, Term end, Term growth) {
        Term asPower =
                logProb(x).plus(distribution.slope(this, x).times(x.minus(end)).times(growth));
        return asPower.plus(where(end.isEqualTo(0), distribution.bend(this, x, growth), 0));
    }

    Tensor logProb(Tensor x, DType dtype) {
        Tensor direct = distribution.batchShape().size() < Sweep.BLOCK
                ? null
                : Recording.unrecorded(() -> distribution.batchLogProbs(this, x, dtype));
        Tensor result =
                direct != null ? direct : laws().ask(Question.OfDensity.LOG_PROB, x, dtype, grain(Effort.DENSITY));
        return record("log_prob", result, x, (parameter, upstream) -> {
            Tensor fused = parameter != null && Recording.recorders().isEmpty()
                    ? distribution.weightedScore(this, parameter, x, upstream)
                    : null;
            return fused != null
                    ? new Term(fused)
                    : withinSupport(Term.of(upstream), result, x).times(score(parameter, Term.of(x)));
        });
    }

    /** The upstream gradient, but 0 outside the support, where the log density is -inf whatever the parameters. */
    private Term withinSupport(Term g, Tensor logProbs, Tensor x) {
        if (Checks.firstTrue(Logic.isInf(logProbs)) < 0) {
            return g;
        }
        Function<Values, Answers> isOutside = values -> {
            Law law = distribution.law(values);
            return point -> law.supports(point) || Double.isNaN(point) ? 0 : 1;
        };
        return where(offTheEdges().laws().ask(isOutside, x, DType.BOOL, grain(Effort.DENSITY)), 0, g);
    }

    Tensor prob(Tensor x, DType dtype) {
        Tensor result = laws().ask(Question.OfDensity.PROB, x, dtype, grain(Effort.DENSITY));
        return record("prob", result, x, (parameter, g) -> {
            Member inside = offTheEdges();
            Term point = Term.of(x);
            return Term.of(g).times(inside.logProb(point).exp()).times(inside.score(parameter, point));
        });
    }

    Tensor tail(Tensor x, Tail tail, DType dtype) {
        Tensor result = laws().ask(new Question.OfTail(tail), x, dtype, grain(Effort.TAIL));
        return record(
                Distribution.methodName(tail),
                result,
                x,
                (parameter, g) -> offTheEdges().tailGradient(parameter, Term.of(x), tail, Term.of(g)));
    }

    private @Nullable Term tailGradient(@Nullable Parameter parameter, Term x, Tail tail, Term g) {
        boolean discrete = distribution.isDiscrete();
        if (discrete && parameter == null) {
            return null;
        }
        Term point = discrete ? x.floor() : x;
        Term logSlope = logProb(point);
        if (tail.isLog()) {
            Term logTail = tail(point, tail);
            logSlope = logSlope.minus(logTail);
            if (!discrete && Checks.firstTrue(logTail.isBelow(FAR_TAIL)) >= 0) {
                logSlope = where(
                        logTail.isBelow(FAR_TAIL),
                        distribution.slope(this, point).abs().log(),
                        logSlope);
            }
            logSlope = where(logTail.isEqualTo(NEGATIVE_INFINITY), NEGATIVE_INFINITY, logSlope);
        }
        Term rise = g.times(logSlope.exp());
        Term lowerRise = parameter == null
                ? rise
                : rise.times(distribution.drift(this, parameter, point)).negate();
        return tail.isLower() ? lowerRise : lowerRise.negate();
    }

    Tensor quantile(Tensor probability, DType dtype) {

        Tensor result =
                laws().ask(new Question.OfQuantile(distribution.floatDType()), probability, dtype, grain(Effort.TAIL));
        if (distribution.isDiscrete()) {
            return result;
        }
        return record("quantile", result, probability, (parameter, g) -> {
            Term x = new Term(dtype == FLOAT64 ? result : quantile(probability, FLOAT64));
            return Term.of(g)
                    .times(parameter == null ? logProb(x).negate().exp() : distribution.drift(this, parameter, x));
        });
    }

    Tensor sample(Shape shape, DType dtype, long seed) {
        Tensor result = laws().draw(shape, dtype, seed);
        if (distribution.isDiscrete() || Recording.recorders().isEmpty()) {
            return result;
        }
        return record(
                "sample",
                result,
                Term.of(0).tensor(),
                (parameter, g) -> parameter == null
                        ? null
                        : Term.of(g).times(distribution.drift(this, parameter, Term.of(result))));
    }

    private Term score(@Nullable Parameter parameter, Term x) {
        return parameter == null ? distribution.slope(this, x) : distribution.score(this, parameter, x);
    }

    /**
     * Moves a probability or rate that is exactly 0 or 1 inwards by next to nothing. There a probability of 0 can still
     * have a slope, which is the limit of that probability times an infinite score.
     */
    private Member offTheEdges() {
        Tensor[] moved = tensors.clone();
        for (int k = 0; k < moved.length; k++) {
            Range range = given[k].range();
            if (range.low() == 0 && !range.whole() && (range.includesLow() || range.high() == 1)) {
                Term value = Term.of(moved[k]);
                Term inwards = where(
                        value.isEqualTo(range.high()),
                        -0x1p-53,
                        Term.of(value.isEqualTo(0)).times(0x1p-200));
                moved[k] = value.plus(inwards).tensor();
            }
        }
        return new Member(this, moved);
    }

    private Laws laws() {
        Shape batch = distribution.batchShape();
        Buffer[] columns = new Buffer[tensors.length];
        for (int k = 0; k < tensors.length; k++) {
            Tensor tensor = tensors[k];
            boolean fits = tensor.size() == 1 || tensor.shape().equals(batch);
            columns[k] = (fits ? tensor : Recording.unrecorded(() -> Reshaping.broadcastTo(tensor, batch))).buffer();
        }
        return new Laws(distribution, new Values(given, columns, 0));
    }

    private int grain(Effort effort) {
        return (effort != Effort.DENSITY && distribution.hasSlowTails(this) ? Effort.SUM : effort).grain;
    }

    private Tensor[] inputs(Tensor x) {
        Tensor[] inputs = Arrays.copyOf(tensors, tensors.length + 1);
        inputs[tensors.length] = x;
        return inputs;
    }

    private Tensor record(String op, Tensor result, Tensor x, Gradient gradient) {
        if (Recording.recorders().isEmpty()) {
            return result;
        }
        Tensor[] inputs = inputs(x);
        Rule rule = new Rule() {
            @Override
            public @Nullable Tensor gradient(int input, Tensor upstream) {
                Term full = gradient.of(input < given.length ? given[input] : null, upstream);
                Tensor operand = inputs[input];
                return full == null
                        ? null
                        : Reshaping.cast(
                                Reduction.sum(full.tensor(), link(input).map(), operand.shape()), operand.dtype());
            }

            @Override
            public Link link(int input) {
                return new Link(Link.Kind.READS, Broadcast.map(inputs[input].shape(), result.shape()));
            }
        };
        return Recording.record(op, result, rule, inputs);
    }

    /** The gradient at the result's shape, for a parameter or, given null, for the argument. */
    private interface Gradient {
        @Nullable
        Term of(@Nullable Parameter parameter, Tensor upstream);
    }

    /** How much work one point is, and so how many are worth a thread and may pass between two polls. */
    private enum Effort {
        DENSITY(1 << 14),
        TAIL(1 << 12),
        SEARCH(1 << 10),
        SUM(1 << 5);

        final int grain;

        Effort(int grain) {
            this.grain = grain;
        }
    }
}
