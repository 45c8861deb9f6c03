package dev.deckle.distributions;

import static java.lang.Double.NaN;

import dev.deckle.ops.kernel.Elementwise;
import dev.deckle.special.Special;
import dev.deckle.special.Stirling;
import java.util.function.BinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;

/** The primitives behind {@link Term}. Their gradients multiply by its rule, in which zero times anything is zero. */
final class TermOps {
    static final Elementwise TIMES = Elementwise.named("multiply")
            .reals((a, b) -> a == 0 || b == 0 ? 0 : a * b)
            .gradient(slope((a, b) -> b), slope((a, b) -> a));
    static final Elementwise OVER = Elementwise.named("divide")
            .reals((a, b) -> a == 0 ? 0 : a / b)
            .gradient(
                    (g, y, x) -> new Term(g).over(new Term(x[1])).tensor(),
                    (g, y, x) -> new Term(g)
                            .times(new Term(y))
                            .over(new Term(x[1]))
                            .negate()
                            .tensor());
    static final Elementwise SECOND =
            Elementwise.named("refine").reals((a, b) -> b).gradient((g, y, x) -> g, Elementwise.Derivative.NONE);

    static final Elementwise SQRT = unary("sqrt", Math::sqrt, x -> Term.of(0.5).over(x.sqrt()));
    static final Elementwise EXP = unary("exp", Math::exp, Term::exp);
    static final Elementwise EXPM1 = unary("expm1", Special::expm1, Term::exp);
    static final Elementwise LOG = unary("log", Math::log, Term::reciprocal);
    static final Elementwise LOG1P =
            unary("log1p", Special::log1p, x -> x.plus(1).reciprocal());
    static final Elementwise LOG1PMX =
            unary("log1pmx", Special::log1pmx, x -> x.negate().over(x.plus(1)));
    static final Elementwise LOG1MEXP =
            unary("log1mexp", Special::log1mexp, x -> x.exp().over(x.expm1()));
    static final Elementwise SIGMOID =
            unary("sigmoid", Special::sigmoid, x -> x.sigmoid().times(x.negate().sigmoid()));
    static final Elementwise SOFTPLUS = unary("softplus", Special::softplus, Term::sigmoid);
    static final Elementwise LGAMMA = unary("lgamma", Special::lgamma, Term::digamma);
    static final Elementwise LOG_MINUS_DIGAMMA = unary(
            "log_minus_digamma", Special::logMinusDigamma, x -> x.reciprocal().minus(trigamma(x)));
    static final Elementwise STIRLING_ERROR =
            unary("stirling_error", Stirling::error, x -> Term.of(0.5).over(x).minus(x.logMinusDigamma()));

    static final Elementwise LOG_RATIO = Elementwise.named("log_ratio")
            .reals(Special::logRatio)
            .gradient(
                    slope((a, b) -> a.reciprocal()),
                    slope((a, b) -> b.reciprocal().negate()));
    static final Elementwise POLYGAMMA = Elementwise.named("polygamma")
            .reals((order, x) -> Special.polygamma((int) order, x))
            .costly()
            .gradient(Elementwise.Derivative.NONE, slope((order, x) -> x.polygamma(order.plus(1))));
    static final Elementwise LOG_RISING = Elementwise.named("log_rising")
            .reals((x, d) -> x > 0 && d >= 0 ? Stirling.logRising(x, d) : NaN)
            .costly()
            .gradient(slope(Term::digammaRise), slope((x, d) -> x.plus(d).digamma()));
    static final Elementwise DIGAMMA_RISE = Elementwise.named("digamma_rise")
            .reals(Special::digammaRise)
            .costly()
            .gradient(slope((x, d) -> trigamma(x.plus(d)).minus(trigamma(x))), slope((x, d) -> trigamma(x.plus(d))));

    static final Elementwise BEND = Elementwise.named("log_gamma_bend")
            .reals((x, d) -> x > 0 && d >= 0 ? Stirling.bend(x, d, d) : NaN)
            .costly()
            .gradient(
                    slope((x, d) -> x.plus(d).digammaRise(d).minus(x.digammaRise(d))),
                    slope((x, d) -> x.plus(d).digammaRise(d).times(2)));

    private TermOps() {}

    private static Term trigamma(Term x) {
        return x.polygamma(Term.of(1));
    }

    private static Elementwise unary(String name, DoubleUnaryOperator function, UnaryOperator<Term> slope) {
        return Elementwise.named(name)
                .real(function)
                .gradient(
                        (g, y, x) -> TIMES.apply(g, slope.apply(new Term(x[0])).tensor()));
    }

    private static Elementwise.Derivative slope(BinaryOperator<Term> slope) {
        return (g, y, x) ->
                TIMES.apply(g, slope.apply(new Term(x[0]), new Term(x[1])).tensor());
    }
}
