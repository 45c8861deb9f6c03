package dev.deckle.distributions.continuous;

import static dev.deckle.distributions.Term.where;

import dev.deckle.distributions.Checks;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Range;
import dev.deckle.distributions.Support;
import dev.deckle.distributions.Term;
import dev.deckle.distributions.scalar.Law;
import dev.deckle.distributions.scalar.Member;
import dev.deckle.distributions.scalar.ScalarDistribution;
import dev.deckle.distributions.scalar.Values;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Reshaping;
import dev.deckle.special.Tail;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/** A normal distribution restricted to an interval, either end of which may be infinite. */
public final class TruncatedNormal extends ScalarDistribution {
    public static final Parameter LOC = LocationScale.loc("\\mu", "the mean before truncation");
    public static final Parameter SCALE = LocationScale.scale("\\sigma", "the standard deviation before truncation");
    public static final Parameter LOW = Parameter.tensor("low", Range.EXTENDED)
            .means("a", "the least value")
            .example(-1, -5, 0.5);
    public static final Parameter HIGH = Parameter.tensor("high", Range.EXTENDED)
            .means("b", "the greatest value")
            .example(2, 0.6, 5);
    public static final Family<TruncatedNormal> FAMILY = Family.named(
                    "TruncatedNormal", TruncatedNormal.class, TruncatedNormal::new)
            .models("A normal quantity of which only the values between two limits are kept.")
            .formula(
                    "\\frac{\\varphi\\left(\\frac{x-\\mu}{\\sigma}\\right)}"
                            + "{\\sigma\\left(\\Phi\\left(\\frac{b-\\mu}{\\sigma}\\right) - \\Phi\\left(\\frac{a-\\mu}{\\sigma}\\right)\\right)}")
            .support(Support.continuous("from low to high", "a \\le x \\le b"))
            .parameters(LOC, SCALE, LOW, HIGH)
            .check(parameters -> Checks.below(parameters, LOW, HIGH))
            .build();

    private TruncatedNormal(Parameters parameters) {
        super(parameters);
    }

    public static TruncatedNormal of(double loc, double scale, double low, double high) {
        return FAMILY.create(loc, scale, low, high);
    }

    public static TruncatedNormal of(TensorLike loc, TensorLike scale, TensorLike low, TensorLike high) {
        return FAMILY.create(loc, scale, low, high);
    }

    @Override
    protected Law law(Values values) {
        return new NormalSlice(values.get(LOC), values.get(SCALE), values.get(LOW), values.get(HIGH));
    }

    @Override
    protected Term slope(Member member, Term x) {
        return standardize(member, x).over(member.get(SCALE)).negate();
    }

    @Override
    protected Term score(Member member, Parameter parameter, Term x) {
        if (parameter.equals(LOW) || parameter.equals(HIGH)) {
            return densityAt(member, parameter).times(parameter.equals(LOW) ? 1 : -1);
        }
        Offsets offsets = new Offsets(member);
        Term t = offsets.of(x);
        return offsets.score(parameter, power -> Offsets.raised(t, power).minus(offsets.moment(power)));
    }

    /** Moving or stretching the mean and both ends together moves or stretches every quantile alike. */
    @Override
    protected Term drift(Member member, Parameter parameter, Term x) {
        if (parameter.equals(LOW) || parameter.equals(HIGH)) {
            Term farSide = member.tail(x, parameter.equals(LOW) ? Tail.LOG_UPPER : Tail.LOG_LOWER);
            return member.logProb(member.get(parameter))
                    .minus(member.logProb(x))
                    .plus(farSide)
                    .exp();
        }
        UnaryOperator<Term> weight = at -> parameter.equals(LOC) ? Term.of(1) : standardize(member, at);
        Term formula = weight.apply(x)
                .minus(weight.apply(member.get(LOW)).times(drift(member, LOW, x)))
                .minus(weight.apply(member.get(HIGH)).times(drift(member, HIGH, x)));
        // On a narrow interval those three nearly cancel.
        Tensor exact = member.ofEach(NormalSlice.class, law -> law.narrowDrift(parameter.equals(SCALE)), x);
        return where(Logic.isFinite(exact), formula.withValue(exact), formula);
    }

    @Override
    protected Term meanOf(Member member) {
        Offsets offsets = new Offsets(member);
        return offsets.origin.plus(offsets.unit.times(offsets.moment(1)));
    }

    @Override
    protected Term varianceOf(Member member) {
        Offsets offsets = new Offsets(member);
        return offsets.moment(2).minus(offsets.moment(1).square()).times(offsets.unit.square());
    }

    @Override
    protected Term modeOf(Member member) {
        return nearestLoc(member);
    }

    private static Term nearestLoc(Member member) {
        return member.get(LOC).max(member.get(LOW)).min(member.get(HIGH));
    }

    @Override
    protected Term entropyOf(Member member) {
        Offsets offsets = new Offsets(member);
        return offsets.square(offsets::moment).times(0.5).minus(member.logProb(offsets.origin));
    }

    private static Term standardize(Member member, Term x) {
        return x.minus(member.get(LOC)).over(member.get(SCALE));
    }

    private static Term densityAt(Member member, Parameter end) {
        return member.logProb(member.get(end)).exp();
    }

    /**
     * Values as distances t from the mode, in standard deviations, where the tape takes both as constants. Moments of t
     * and their derivatives, which are covariances with the score, cancel little however narrow or far out the interval.
     */
    private static final class Offsets {
        private final Member member;
        private final Term origin;
        private final Term unit;
        private final Map<Integer, Term> moments = new HashMap<>();

        Offsets(Member member) {
            this.member = member;
            origin = nearestLoc(member).map(Reshaping::stopGradient);
            unit = member.get(SCALE).map(Reshaping::stopGradient);
        }

        Term of(Term x) {
            return x.minus(origin).over(unit);
        }

        static Term raised(Term t, int power) {
            return power == 1 ? t : t.times(raised(t, power - 1));
        }

        Term moment(int power) {
            return moments.computeIfAbsent(
                    power,
                    key -> member.withSlopes(
                            "moment",
                            member.ofEach(NormalSlice.class, law -> x -> law.moment(power), Term.of(0)),
                            parameter -> new Offsets(member).slope(power, parameter)));
        }

        private Term slope(int power, Parameter parameter) {
            if (parameter.equals(LOW) || parameter.equals(HIGH)) {
                Term rise = densityAt(member, parameter)
                        .times(raised(of(member.get(parameter)), power).minus(moment(power)));
                return parameter.equals(HIGH) ? rise : rise.negate();
            }
            return score(
                    parameter,
                    other -> moment(power + other).minus(moment(power).times(moment(other))));
        }

        /** The score in the mean or the scale, which is linear in t and t², with something else in the place of each power. */
        Term score(Parameter parameter, IntFunction<Term> powers) {
            return (parameter.equals(LOC) ? ratio().times(powers.apply(1)) : square(powers)).over(member.get(SCALE));
        }

        /** Likewise, how far the square of the standardized value is above that of the mode. */
        Term square(IntFunction<Term> powers) {
            Term ofFirst = standardize(member, origin).times(2).times(powers.apply(1));
            return ratio().times(ratio().times(powers.apply(2)).plus(ofFirst));
        }

        /** It is 1, but has a gradient. */
        private Term ratio() {
            return unit.over(member.get(SCALE));
        }
    }
}
