package dev.deckle.distributions.continuous;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Range;
import dev.deckle.distributions.Term;
import dev.deckle.distributions.scalar.Law;
import dev.deckle.distributions.scalar.Member;
import dev.deckle.distributions.scalar.ScalarDistribution;
import dev.deckle.special.Draws;
import dev.deckle.special.Tail;

/** A family whose members are one standard law, stretched by {@code scale} and moved to {@code loc}. */
abstract class LocationScale extends ScalarDistribution {
    private final Parameter loc;
    private final Parameter scale;

    LocationScale(Parameters parameters, Parameter loc, Parameter scale) {
        super(parameters);
        this.loc = loc;
        this.scale = scale;
    }

    static Parameter loc(String tex, String meaning) {
        return Parameter.tensor("loc", Range.REAL).means(tex, meaning).example(0, -5, 5);
    }

    static Parameter scale(String tex, String meaning) {
        return Parameter.tensor("scale", Range.POSITIVE).means(tex, meaning).example(1, 0.1, 5);
    }

    /** The derivative of the standard law's log density. */
    abstract Term standardSlope(Member member, Term z);

    final Term standardize(Member member, Term x) {
        return (member.has(loc) ? x.minus(member.get(loc)) : x).over(member.get(scale));
    }

    @Override
    protected final Term slope(Member member, Term x) {
        return standardSlope(member, standardize(member, x)).over(member.get(scale));
    }

    @Override
    protected Term score(Member member, Parameter parameter, Term x) {
        Term z = standardize(member, x);
        Term slope = standardSlope(member, z);
        return (parameter.equals(loc) ? slope : slope.times(z).plus(1))
                .over(member.get(scale).negate());
    }

    @Override
    protected Term drift(Member member, Parameter parameter, Term x) {
        return parameter.equals(loc) ? Term.of(1) : standardize(member, x);
    }

    @Override
    protected final Term varianceOf(Member member) {
        return stddevOf(member).square();
    }

    @Override
    protected abstract Term stddevOf(Member member);

    @Override
    protected Term modeOf(Member member) {
        return member.has(loc) ? member.get(loc) : Term.of(0);
    }

    /** A law that is written for a location of 0 and a scale of 1. */
    abstract static class Standardized extends Law {
        final double loc;
        final double scale;
        final double logScale;

        Standardized(double low, double loc, double scale) {
            super(low, POSITIVE_INFINITY);
            this.loc = loc;
            this.scale = scale;
            logScale = Math.log(scale);
        }

        abstract double standardLogDensity(double z);

        abstract double standardTail(double z, Tail tail);

        abstract double standardQuantile(double p);

        double standardDraw(Draws draws) {
            return standardQuantile(draws.uniform());
        }

        @Override
        public double logDensity(double x) {
            return standardLogDensity((x - loc) / scale) - logScale;
        }

        @Override
        public double tail(double x, Tail tail) {
            return standardTail((x - loc) / scale, tail);
        }

        @Override
        protected final double invert(double p) {
            return loc + scale * standardQuantile(p);
        }

        @Override
        protected final double draw(Draws draws) {
            return loc + scale * standardDraw(draws);
        }
    }
}
