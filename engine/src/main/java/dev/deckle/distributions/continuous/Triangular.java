package dev.deckle.distributions.continuous;

import static dev.deckle.distributions.Term.where;
import static dev.deckle.special.Special.LOG_2;

import dev.deckle.distributions.Checks;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Range;
import dev.deckle.distributions.Support;
import dev.deckle.distributions.Term;
import dev.deckle.distributions.scalar.Law;
import dev.deckle.distributions.scalar.Member;
import dev.deckle.distributions.scalar.Question;
import dev.deckle.distributions.scalar.ScalarDistribution;
import dev.deckle.distributions.scalar.Values;
import dev.deckle.ops.Logic;
import dev.deckle.special.Special;
import dev.deckle.special.Tail;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;

/** The triangular distribution. */
public final class Triangular extends ScalarDistribution {
    public static final Parameter LOW = Parameter.tensor("low", Range.REAL)
            .orElse(0.0)
            .means("a", "the least value")
            .example(0, -5, 0.4);
    public static final Parameter HIGH = Parameter.tensor("high", Range.REAL)
            .orElse(1.0)
            .means("b", "the greatest value")
            .example(4, 3.1, 8);
    public static final Parameter PEAK = Parameter.tensor("peak", Range.REAL)
            .orElse(0.5)
            .means("c", "the most likely value")
            .example(1, 0.5, 3);
    public static final Family<Triangular> FAMILY = Family.named("Triangular", Triangular.class, Triangular::new)
            .models("A rough estimate from a least, a most likely and a greatest value, such as a task's duration.")
            .formula("\\frac{2}{b-a} \\min\\left(\\frac{x-a}{c-a}, \\frac{b-x}{b-c}\\right)")
            .support(Support.continuous("from low to high", "a \\le x \\le b"))
            .parameters(LOW, HIGH, PEAK)
            .check(parameters -> {
                Checks.below(parameters, LOW, HIGH);
                Checks.atMost(parameters, LOW, PEAK);
                Checks.atMost(parameters, PEAK, HIGH);
            })
            .build();

    private Triangular(Parameters parameters) {
        super(parameters);
    }

    public static Triangular of(double low, double high, double peak) {
        return FAMILY.create(low, high, peak);
    }

    public static Triangular of(TensorLike low, TensorLike high, TensorLike peak) {
        return FAMILY.create(low, high, peak);
    }

    @Override
    protected Law law(Values values) {
        return new Roof(values.get(LOW), values.get(HIGH), values.get(PEAK));
    }

    @Override
    protected Term slope(Member member, Term x) {
        return x.minus(new Side(member, x).foot).reciprocal();
    }

    @Override
    protected Term score(Member member, Parameter parameter, Term x) {
        Side side = new Side(member, x);
        Term ofFoot = side.base.reciprocal().plus(side.run.reciprocal()).minus(slope(member, x));
        return side.select(
                parameter,
                ofFoot,
                side.base.reciprocal().negate(),
                side.run.reciprocal().negate());
    }

    @Override
    protected Term drift(Member member, Parameter parameter, Term x) {
        Side side = new Side(member, x);
        Term half = x.minus(side.foot).times(0.5);
        Term ofOtherEnd = half.over(side.base);
        Term ofPeak = half.over(side.run);
        return side.select(parameter, ofOtherEnd.plus(ofPeak).complement(), ofOtherEnd, ofPeak);
    }

    @Override
    protected Term meanOf(Member member) {
        return member.get(LOW).plus(member.get(HIGH)).plus(member.get(PEAK)).over(3);
    }

    @Override
    protected Term varianceOf(Member member) {
        Term rise = member.get(PEAK).minus(member.get(LOW));
        Term fall = member.get(HIGH).minus(member.get(PEAK));
        return rise.square().plus(rise.times(fall)).plus(fall.square()).over(18);
    }

    @Override
    protected Term modeOf(Member member) {
        return member.get(PEAK);
    }

    @Override
    protected Term entropyOf(Member member) {
        return member.get(HIGH).minus(member.get(LOW)).log().plus(0.5 - LOG_2);
    }

    /** The side of the triangle that each point is under, with signed lengths from its foot. */
    private static final class Side {
        private final Tensor rising;
        private final Term foot;
        private final Term base;
        private final Term run;

        Side(Member member, Term x) {
            rising = Logic.and(member.get(PEAK).isAbove(member.get(LOW)), Logic.not(x.isAbove(member.get(PEAK))));
            foot = where(rising, member.get(LOW), member.get(HIGH));
            base = where(rising, member.get(HIGH), member.get(LOW)).minus(foot);
            run = member.get(PEAK).minus(foot);
        }

        Term select(Parameter parameter, Term ofFoot, Term ofOtherEnd, Term ofPeak) {
            if (parameter.equals(PEAK)) {
                return ofPeak;
            }
            return parameter.equals(LOW) ? where(rising, ofFoot, ofOtherEnd) : where(rising, ofOtherEnd, ofFoot);
        }
    }

    private static final class Roof extends Law {
        private final double peak;
        private final double width;
        private final double rise;
        private final double fall;

        Roof(double low, double high, double peak) {
            super(low, high);
            this.peak = peak;
            width = high - low;
            rise = peak - low;
            fall = high - peak;
        }

        @Override
        protected boolean isCostly(Question question) {
            return false;
        }

        @Override
        public double logDensity(double x) {
            double height = x == peak ? 1 : x < peak ? (x - low()) / rise : (high() - x) / fall;
            return Special.logRatio(2 * height, width);
        }

        @Override
        public double tail(double x, Tail tail) {
            return x <= peak
                    ? tail(x - low(), peak - x, rise, fall, tail)
                    : tail(high() - x, x - peak, fall, rise, tail.mirror());
        }

        /** For a point on the side of length {@code run}, counting that side's end as the lower one. */
        private double tail(double fromFoot, double toPeak, double run, double otherRun, Tail tail) {
            double near = fromFoot / run * (fromFoot / width);
            if (near < Double.MIN_NORMAL) {
                return tail.ofLogLower(Special.logRatio(fromFoot, run) + Special.logRatio(fromFoot, width));
            }
            return tail.of(near, (otherRun + toPeak * (1 + fromFoot / run)) / width);
        }

        @Override
        protected double invert(double p) {
            return p * width <= rise
                    ? invert(p, 1 - p, rise, fall, low(), high())
                    : invert(1 - p, p, fall, rise, high(), low());
        }

        /** Measures from whichever end is nearer. */
        private double invert(double near, double far, double run, double otherRun, double foot, double otherEnd) {
            double share = Math.sqrt(near) * Math.sqrt(run / width);
            double base = otherEnd - foot;
            return share <= 0.5
                    ? foot + base * share
                    : otherEnd - base * (far + near * (otherRun / width)) / (1 + share);
        }
    }
}
