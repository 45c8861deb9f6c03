package dev.deckle.distributions.continuous;

import static dev.deckle.distributions.Term.where;
import static dev.deckle.special.Special.LOG_2;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;

import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Range;
import dev.deckle.distributions.Support;
import dev.deckle.distributions.Term;
import dev.deckle.distributions.scalar.Law;
import dev.deckle.distributions.scalar.Member;
import dev.deckle.distributions.scalar.Values;
import dev.deckle.special.Chance;
import dev.deckle.special.Draws;
import dev.deckle.special.IncompleteBeta;
import dev.deckle.special.Inversion;
import dev.deckle.special.Special;
import dev.deckle.special.StandardNormal;
import dev.deckle.special.Tail;
import dev.deckle.tensor.TensorLike;

/** Student's t distribution, with a location and a scale. */
public final class StudentT extends LocationScale {
    public static final Parameter DF = Parameter.tensor(
                    "df", new Range(0, false, POSITIVE_INFINITY, true, false, "positive"))
            .means("\\nu", "the degrees of freedom; the fewer, the heavier the tails")
            .example(4, 0.5, 30);
    public static final Parameter LOC = loc("\\mu", "the median");
    public static final Parameter SCALE = scale("\\sigma", "the spread, which is less than the standard deviation");
    public static final Family<StudentT> FAMILY = Family.named("StudentT", StudentT.class, StudentT::new)
            .models("A normal whose variance is itself uncertain: the mean of a small sample, or errors with outliers.")
            .formula(
                    "\\frac{\\Gamma\\left(\\frac{\\nu+1}{2}\\right)}{\\Gamma\\left(\\frac{\\nu}{2}\\right)\\sqrt{\\nu\\pi}\\,\\sigma}"
                            + " \\left(1 + \\frac{(x-\\mu)^2}{\\nu\\sigma^2}\\right)^{-\\frac{\\nu+1}{2}}")
            .support(Support.REAL)
            .parameters(DF, LOC, SCALE)
            .build();

    /** With this many degrees of freedom it is the normal to the last digit, so this stands in for infinity. */
    private static final double MOST_DF = 1e40;

    private StudentT(Parameters parameters) {
        super(parameters, LOC, SCALE);
    }

    public static StudentT of(double df, double loc, double scale) {
        return FAMILY.create(df, loc, scale);
    }

    public static StudentT of(TensorLike df, TensorLike loc, TensorLike scale) {
        return FAMILY.create(df, loc, scale);
    }

    @Override
    protected Law law(Values values) {
        return new HeavyBell(Math.min(values.get(DF), MOST_DF), values.get(LOC), values.get(SCALE));
    }

    @Override
    Term standardSlope(Member member, Term z) {
        return z.times(df(member).plus(1)).over(z.square().plus(df(member))).negate();
    }

    @Override
    protected Term score(Member member, Parameter parameter, Term x) {
        if (!parameter.equals(DF)) {
            return super.score(member, parameter, x);
        }
        Term df = df(member);
        Term ratio = standardize(member, x).square().over(df);
        Term ofKernel = df.reciprocal().plus(1).times(ratio.over(ratio.plus(1))).minus(ratio.log1p());
        return halfStep(df).minus(df.reciprocal()).plus(ofKernel).times(0.5);
    }

    @Override
    protected Term drift(Member member, Parameter parameter, Term x) {
        return parameter.equals(DF) ? member.numericDrift(DF, x) : super.drift(member, parameter, x);
    }

    @Override
    protected double reach(Values values, Parameter parameter) {
        return super.reach(values, parameter.equals(LOC) ? SCALE : parameter);
    }

    @Override
    protected Term meanOf(Member member) {
        return where(df(member).isAbove(1), member.get(LOC), NaN);
    }

    @Override
    protected Term stddevOf(Member member) {
        Term df = df(member);
        Term finite = member.get(SCALE).times(df.over(df.minus(2)).sqrt());
        return where(df.isAbove(2), finite, where(df.isAbove(1), POSITIVE_INFINITY, Term.of(NaN)));
    }

    @Override
    protected Term entropyOf(Member member) {
        Term df = df(member);
        Term logPeak = df.times(0.5)
                .logRising(Term.of(0.5))
                .minus(df.times(Math.PI).log().times(0.5));
        return df.plus(1)
                .times(0.5)
                .times(halfStep(df))
                .minus(logPeak)
                .plus(member.get(SCALE).log());
    }

    private static Term df(Member member) {
        return member.get(DF).min(Term.of(MOST_DF));
    }

    private static Term halfStep(Term df) {
        return df.times(0.5).digammaRise(Term.of(0.5));
    }

    private static final class HeavyBell extends Standardized {
        private final double df;
        private final double rootDf;
        private final double logPeak;
        private final IncompleteBeta beta;

        HeavyBell(double df, double loc, double scale) {
            super(NEGATIVE_INFINITY, loc, scale);
            this.df = df;
            rootDf = Math.sqrt(df);
            beta = new IncompleteBeta(0.5, df / 2);
            logPeak = beta.logNormaliser() - Math.log(rootDf);
        }

        @Override
        double standardLogDensity(double z) {
            return logPeak - (df + 1) / 2 * Special.log1pSquare(z / rootDf);
        }

        @Override
        double standardTail(double z, Tail tail) {
            Tail near = z < 0 ? tail : tail.mirror();
            return near == Tail.LOG_LOWER
                    ? tailOfSize(z, Tail.LOG_UPPER) - LOG_2
                    : near.ofLower(tailOfSize(z, Tail.UPPER) / 2);
        }

        /** A tail of the absolute value. */
        private double tailOfSize(double z, Tail tail) {
            double ratio = Math.abs(z) / rootDf;
            return beta.tail(Chance.ofOdds(ratio * ratio, 2 * Special.logRatio(Math.abs(z), rootDf)), tail);
        }

        /** Inverts the absolute value, whose lower tail keeps the digits of a probability close to a half. */
        @Override
        double standardQuantile(double p) {
            double within = Math.abs(2 * p - 1);
            if (within == 0) {
                return 0;
            }
            double normal = StandardNormal.quantile(p);
            double start = rootDf * Math.sqrt(Special.expm1(normal * normal / Math.max(df - 0.5, df * 0.64)));
            double size = within < 0.5
                    ? Inversion.solve(new Size(), Tail.LOG_LOWER, Math.log(within), start)
                    : Inversion.solve(new Size(), Tail.LOG_UPPER, Math.log(2 * Math.min(p, 1 - p)), start);
            return Math.copySign(size, p - 0.5);
        }

        @Override
        double standardDraw(Draws draws) {
            double half = df / 2;
            return draws.normal()
                    * (half < 1
                            ? Math.exp((Math.log(half) - draws.logGamma(half)) / 2)
                            : Math.sqrt(half / draws.gamma(half)));
        }

        private final class Size implements Inversion.Curve {
            @Override
            public double low() {
                return 0;
            }

            @Override
            public double high() {
                return POSITIVE_INFINITY;
            }

            @Override
            public double logDensity(double x) {
                return standardLogDensity(x) + LOG_2;
            }

            @Override
            public double tail(double x, Tail tail) {
                return tailOfSize(x, tail);
            }
        }
    }
}
