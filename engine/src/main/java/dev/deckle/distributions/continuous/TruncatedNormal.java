package dev.deckle.distributions.continuous;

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
import dev.deckle.special.Tail;
import dev.deckle.tensor.TensorLike;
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
        Term z = standardize(member, x);
        return (parameter.equals(LOC)
                        ? z.minus(standardMean(member))
                        : z.square().minus(standardSquare(member)))
                .over(member.get(SCALE));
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
        return weight.apply(x)
                .minus(weight.apply(member.get(LOW)).times(drift(member, LOW, x)))
                .minus(weight.apply(member.get(HIGH)).times(drift(member, HIGH, x)));
    }

    @Override
    protected Term meanOf(Member member) {
        return member.get(LOC)
                .plus(member.get(SCALE).times(standardMean(member)))
                .withValue(member.ofEach(NormalSlice.class, NormalSlice::mean));
    }

    @Override
    protected Term varianceOf(Member member) {
        Term standard = standardSquare(member).minus(standardMean(member).square());
        return standard.withValue(member.ofEach(NormalSlice.class, NormalSlice::standardVariance))
                .times(member.get(SCALE).square());
    }

    @Override
    protected Term modeOf(Member member) {
        return member.get(LOC).max(member.get(LOW)).min(member.get(HIGH));
    }

    @Override
    protected Term entropyOf(Member member) {
        Term mode = modeOf(member);
        Term fall =
                standardSquare(member).minus(standardize(member, mode).square()).times(0.5);
        return fall.withValue(member.ofEach(NormalSlice.class, NormalSlice::meanFall))
                .minus(member.logProb(mode));
    }

    private static Term standardize(Member member, Term x) {
        return x.minus(member.get(LOC)).over(member.get(SCALE));
    }

    private static Term densityAt(Member member, Parameter end) {
        return member.logProb(member.get(end)).exp();
    }

    private static Term standardMean(Member member) {
        return densityAt(member, LOW).minus(densityAt(member, HIGH)).times(member.get(SCALE));
    }

    /** The expected square of the standardized value. */
    private static Term standardSquare(Member member) {
        Term atLow = member.get(LOW).minus(member.get(LOC)).times(densityAt(member, LOW));
        return atLow.minus(member.get(HIGH).minus(member.get(LOC)).times(densityAt(member, HIGH)))
                .plus(1);
    }
}
