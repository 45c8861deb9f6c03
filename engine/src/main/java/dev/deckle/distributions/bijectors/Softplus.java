package dev.deckle.distributions.bijectors;

import dev.deckle.distributions.Checks;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Range;
import dev.deckle.distributions.Term;
import java.util.function.BinaryOperator;

/** y = low + c log(1 + exp(x / c)). */
public final class Softplus extends Bijector {
    public static final Parameter HINGE_SOFTNESS = Parameter.tensor("hinge_softness", Range.REAL)
            .optional()
            .means("c", "how gradually it bends, which is not 0; None is 1");
    public static final Parameter LOW =
            Parameter.tensor("low", Range.REAL).optional().means("a", "the value that it approaches, or None for 0");
    public static final Family<Softplus> FAMILY = declare(
                    Softplus.class,
                    Softplus::new,
                    "Maps the real numbers to the positive ones, and leaves large ones nearly as they are.",
                    "a + c \\log(1 + e^{x/c})",
                    HINGE_SOFTNESS,
                    LOW)
            .check(parameters -> Checks.nonZero(parameters, HINGE_SOFTNESS))
            .build();

    private Softplus(Parameters parameters) {
        super(parameters);
    }

    public static Softplus of() {
        return FAMILY.create();
    }

    /** {@code value} combined with a parameter, if that is given. */
    private Term with(Term value, BinaryOperator<Term> op, Parameter parameter) {
        return parameters().has(parameter) ? op.apply(value, parameters().read().term(parameter)) : value;
    }

    private Term standard(Term y) {
        return with(with(y, Term::minus, LOW), Term::over, HINGE_SOFTNESS);
    }

    @Override
    public Term forward(Term x) {
        return with(with(with(x, Term::over, HINGE_SOFTNESS).softplus(), Term::times, HINGE_SOFTNESS), Term::plus, LOW);
    }

    @Override
    public Term inverse(Term y) {
        Term z = standard(y);
        return with(z.plus(z.negate().log1mexp()), Term::times, HINGE_SOFTNESS);
    }

    @Override
    Term logSlope(Term x) {
        return with(x, Term::over, HINGE_SOFTNESS).negate().softplus().negate();
    }

    @Override
    Term inverseLogSlope(Term y, Term x) {
        return standard(y).negate().log1mexp().negate();
    }
}
