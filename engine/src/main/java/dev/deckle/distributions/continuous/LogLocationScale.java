package dev.deckle.distributions.continuous;

import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Term;
import dev.deckle.distributions.scalar.Member;
import dev.deckle.distributions.scalar.ScalarDistribution;

/** A family whose members' logs are one standard law, stretched by {@code scale} and moved to {@code loc}. */
abstract class LogLocationScale extends ScalarDistribution {
    private final Parameter loc;
    private final Parameter scale;

    LogLocationScale(Parameters parameters, Parameter loc, Parameter scale) {
        super(parameters);
        this.loc = loc;
        this.scale = scale;
    }

    /** Minus the derivative of the standard law's log density. */
    abstract Term pull(Term z);

    final Term standardize(Member member, Term x) {
        return x.log().minus(member.get(loc)).over(member.get(scale));
    }

    @Override
    protected final Term slope(Member member, Term x) {
        return pull(standardize(member, x))
                .over(member.get(scale))
                .plus(1)
                .over(x)
                .negate();
    }

    @Override
    protected final Term score(Member member, Parameter parameter, Term x) {
        Term z = standardize(member, x);
        Term pull = pull(z);
        return (parameter.equals(loc) ? pull : pull.times(z).minus(1)).over(member.get(scale));
    }

    @Override
    protected final Term drift(Member member, Parameter parameter, Term x) {
        return parameter.equals(loc) ? x : x.times(standardize(member, x));
    }
}
