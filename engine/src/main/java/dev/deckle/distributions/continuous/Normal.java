package dev.deckle.distributions.continuous;

import static dev.deckle.special.Special.LOG_SQRT_2_PI;
import static java.lang.Double.NEGATIVE_INFINITY;

import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Support;
import dev.deckle.distributions.Term;
import dev.deckle.distributions.scalar.Answers;
import dev.deckle.distributions.scalar.Law;
import dev.deckle.distributions.scalar.Member;
import dev.deckle.distributions.scalar.Question;
import dev.deckle.distributions.scalar.ScalarDistribution;
import dev.deckle.distributions.scalar.Values;
import dev.deckle.ops.kernel.Elementwise;
import dev.deckle.ops.kernel.Lanes;
import dev.deckle.special.Draws;
import dev.deckle.special.StandardNormal;
import dev.deckle.special.Tail;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The normal, or Gaussian, distribution. */
public final class Normal extends LocationScale {
    public static final Parameter LOC = loc("\\mu", "the mean");
    public static final Parameter SCALE = scale("\\sigma", "the standard deviation");
    public static final Family<Normal> FAMILY = Family.named("Normal", Normal.class, Normal::new)
            .models("The bell curve: a sum of many small independent effects, such as the error of a measurement.")
            .formula("\\frac{1}{\\sigma\\sqrt{2\\pi}} \\exp\\left(-\\frac{(x-\\mu)^2}{2\\sigma^2}\\right)")
            .support(Support.REAL)
            .parameters(LOC, SCALE)
            .fits(observed -> Map.of(LOC, observed.mean(), SCALE, observed.spread(observed.values())))
            .build();

    private static final Elementwise LOG_PROB = Elementwise.named("log_prob")
            .reals4((x, loc, scale, logScale) -> logBell((x - loc) / scale) - logScale)
            .withoutGradient();

    private static final Elementwise LOC_SCORE = Elementwise.named("score")
            .reals4((g, x, loc, scale) -> g == 0 || Double.isInfinite(x) ? 0 : g * ((x - loc) / scale / scale))
            .withoutGradient();
    private static final Elementwise SCALE_SCORE = Elementwise.named("score")
            .reals4((g, x, loc, scale) -> {
                double z = (x - loc) / scale;
                return g == 0 || Double.isInfinite(x) ? 0 : g * ((z * z - 1) / scale);
            })
            .withoutGradient();

    private Normal(Parameters parameters) {
        super(parameters, LOC, SCALE);
    }

    public static Normal of(double loc, double scale) {
        return FAMILY.create(loc, scale);
    }

    public static Normal of(TensorLike loc, TensorLike scale) {
        return FAMILY.create(loc, scale);
    }

    @Override
    protected Law law(Values values) {
        return new Bell(values.get(LOC), values.get(SCALE));
    }

    @Override
    protected Tensor batchLogProbs(Member member, Tensor x, DType dtype) {
        return LOG_PROB.applyAs(
                dtype,
                x,
                member.tensor(LOC),
                member.tensor(SCALE),
                member.get(SCALE).log().tensor());
    }

    @Override
    protected Tensor weightedScore(Member member, Parameter parameter, Tensor x, Tensor upstream) {
        return (parameter.equals(LOC) ? LOC_SCORE : SCALE_SCORE)
                .applyAs(DType.FLOAT64, upstream, x, member.tensor(LOC), member.tensor(SCALE));
    }

    private static double logBell(double z) {
        return -0.5 * z * z - LOG_SQRT_2_PI;
    }

    @Override
    Term standardSlope(Member member, Term z) {
        return z.negate();
    }

    @Override
    protected Term meanOf(Member member) {
        return member.get(LOC);
    }

    @Override
    protected Term stddevOf(Member member) {
        return member.get(SCALE);
    }

    @Override
    protected Term entropyOf(Member member) {
        return member.get(SCALE).log().plus(0.5 + LOG_SQRT_2_PI);
    }

    @Override
    protected @Nullable Term divergence(Member member, ScalarDistribution other) {
        if (!(other instanceof Normal)) {
            return null;
        }
        Member to = other.read();
        return divergence(member.get(LOC).minus(to.get(LOC)), member.get(SCALE), to.get(SCALE));
    }

    /** The KL divergence between two normals whose means are {@code shift} apart. */
    static Term divergence(Term shift, Term scale, Term otherScale) {
        return shift.over(otherScale)
                .square()
                .plus(Divergences.expm1mx(scale.logRatio(otherScale).times(2)))
                .times(0.5);
    }

    private static final class Bell extends Standardized {
        Bell(double loc, double scale) {
            super(NEGATIVE_INFINITY, loc, scale);
        }

        @Override
        double standardLogDensity(double z) {
            return logBell(z);
        }

        @Override
        double standardTail(double z, Tail tail) {
            return StandardNormal.tail(z, tail);
        }

        @Override
        double standardQuantile(double p) {
            return StandardNormal.quantile(p);
        }

        @Override
        double standardDraw(Draws draws) {
            return draws.normal();
        }

        @Override
        protected Lanes.@Nullable FloatBlock floatLogProbs() {
            float centre = (float) loc;
            float slope = (float) (1 / (scale * StandardNormal.SQRT_2));
            float peak = (float) logDensity(loc);
            return Math.abs(logScale) > 10
                    ? null
                    : (x, results, from, to) -> {
                        for (int i = from; i < to; i++) {
                            float z = (x[i] - centre) * slope;
                            results[i] = peak - z * z;
                        }
                    };
        }

        @Override
        protected @Nullable Answers table(Question question, Buffer points, int count) {
            return question instanceof Question.OfQuantile
                    ? new Quantiles(loc, scale)
                    : super.table(question, points, count);
        }

        @Override
        protected boolean isCostly(Question question) {
            return question != Question.OfDensity.LOG_PROB;
        }
    }

    /** Vectorised, these are quicker than a table. */
    private record Quantiles(double loc, double scale) implements Answers {
        @Override
        public double at(double p) {
            return loc + scale * StandardNormal.quantile(p);
        }

        @Override
        public void atEach(double[] points, double[] results, int from, int to) {
            StandardNormal.quantiles(points, results, from, to);
            for (int i = from; i < to; i++) {
                results[i] = loc + scale * results[i];
            }
        }
    }
}
