package dev.deckle.library.distributions;

import dev.deckle.distributions.Term;
import dev.deckle.distributions.continuous.Beta;
import dev.deckle.distributions.continuous.Gamma;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.library.tensors.Operands;
import dev.deckle.ops.Logic;
import dev.deckle.ops.kernel.DTypes;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.List;

/** The regularised incomplete gamma and beta functions, which are the tails of those families. */
final class IncompleteNames {
    private IncompleteNames() {}

    static void declare(Names names) {
        names.function("tf.math.igamma(a, x, name=None)")
                .help("The lower regularised incomplete gamma function: the cdf of a Gamma(a, 1) at x.")
                .exampleCall("[0.5, 3.], 2.")
                .body(args -> gamma(args, true));
        names.function("tf.math.igammac(a, x, name=None)")
                .help("1 - igamma, accurate where it is small.")
                .exampleCall("[0.5, 3.], 2.")
                .body(args -> gamma(args, false));
        names.function("tf.math.betainc(a, b, x, name=None)")
                .help("The regularised incomplete beta function: the cdf of a Beta(a, b) at x.")
                .exampleCall("2., 3., [0.1, 0.5]")
                .body(IncompleteNames::beta);
    }

    private static Tensor gamma(Arguments args, boolean lower) {
        List<Tensor> operands = floats(args, "a", "x");
        Term a = Term.of(operands.get(0));
        Term x = Term.of(operands.get(1));
        Gamma law = Gamma.of(usable(a), Term.of(1).tensor());
        Term tail = Term.of(lower ? law.cdf(x.tensor()) : law.survivalFunction(x.tensor()));
        Term defined = Term.where(x.isBelow(0), Double.NaN, Term.where(isShape(a), tail, Double.NaN));
        return (lower ? Term.where(Logic.and(x.isEqualTo(0), Logic.not(isShape(a))), 0, defined) : defined)
                .as(operands.get(0).dtype());
    }

    private static Tensor beta(Arguments args) {
        List<Tensor> operands = floats(args, "a", "b", "x");
        Term a = Term.of(operands.get(0));
        Term b = Term.of(operands.get(1));
        Term x = Term.of(operands.get(2));
        Term tail = Term.of(Beta.of(usable(a), usable(b)).cdf(x.tensor()));
        Term defined = Term.where(Logic.and(isShape(a), isShape(b)), tail, Double.NaN);
        return Term.where(Logic.or(x.isBelow(0), x.isAbove(1)), Double.NaN, defined)
                .as(operands.get(0).dtype());
    }

    private static List<Tensor> floats(Arguments args, String... names) {
        List<Tensor> operands =
                Operands.matched(Arrays.stream(names).map(args::get).toList());
        DTypes.requireFloating(args.function(), operands.get(0));
        return operands;
    }

    private static Tensor isShape(Term shape) {
        return Logic.and(shape.isAbove(0), shape.isBelow(Double.POSITIVE_INFINITY));
    }

    /** A family refuses the shapes for which these functions give NaN, so 1 stands in for them. */
    private static Tensor usable(Term shape) {
        return Term.where(isShape(shape), shape, 1).tensor();
    }
}
