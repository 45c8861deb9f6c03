package dev.deckle.distributions.continuous;

import static dev.deckle.special.Special.LOG_2;

import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Range;
import dev.deckle.distributions.Support;
import dev.deckle.distributions.Term;
import dev.deckle.distributions.scalar.Law;
import dev.deckle.distributions.scalar.Member;
import dev.deckle.distributions.scalar.Values;
import dev.deckle.tensor.TensorLike;

/** The chi-squared distribution: a gamma with shape df / 2 and rate 1/2. */
public final class Chi2 extends GammaLike {
    public static final Parameter DF = Parameter.tensor("df", Range.POSITIVE)
            .means("\\nu", "the degrees of freedom: how many squares are summed")
            .example(4, 0.5, 30);
    public static final Family<Chi2> FAMILY = Family.named("Chi2", Chi2.class, Chi2::new)
            .models("A sum of squared standard normal draws, as in tests of variance and of fit.")
            .formula("\\frac{x^{\\nu/2-1} e^{-x/2}}{2^{\\nu/2}\\,\\Gamma(\\nu/2)}")
            .support(Support.NON_NEGATIVE)
            .parameters(DF)
            .build();

    private Chi2(Parameters parameters) {
        super(parameters);
    }

    public static Chi2 of(double df) {
        return FAMILY.create(df);
    }

    public static Chi2 of(TensorLike df) {
        return FAMILY.create(df);
    }

    @Override
    protected Law law(Values values) {
        return new GammaLaw(values.get(DF) / 2, 0.5, -LOG_2);
    }

    @Override
    Term shape(Member member) {
        return member.get(DF).times(0.5);
    }

    @Override
    Term rate(Member member) {
        return Term.of(0.5);
    }

    @Override
    protected Term score(Member member, Parameter parameter, Term x) {
        return shapeScore(member, x).times(0.5);
    }

    @Override
    protected Term drift(Member member, Parameter parameter, Term x) {
        return member.numericDrift(DF, x);
    }
}
