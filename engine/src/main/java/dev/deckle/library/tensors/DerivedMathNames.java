package dev.deckle.library.tensors;

import static dev.deckle.ops.Arithmetic.multiply;
import static dev.deckle.ops.Arithmetic.subtract;

import com.google.common.collect.Lists;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.ops.Analytic;
import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Axes;
import dev.deckle.ops.Creation;
import dev.deckle.ops.Index;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Polynomials;
import dev.deckle.ops.Reductions;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.Segments;
import dev.deckle.ops.Slicing;
import dev.deckle.ops.SpecialFunctions;
import dev.deckle.ops.Statistic;
import dev.deckle.ops.kernel.DTypes;
import dev.deckle.ops.kernel.Elementwise;
import dev.deckle.ops.linalg.Norms;
import dev.deckle.special.StandardNormal;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** The functions of {@code tf.math} that are short formulas in other ops. */
final class DerivedMathNames {
    private static final Elementwise NDTRI = Elementwise.named("ndtri")
            .real(StandardNormal::quantile)
            .costly()
            .gradient((g, y, x) -> multiply(
                    multiply(g, y.like(Math.sqrt(2 * Math.PI))),
                    Analytic.exp(multiply(Arithmetic.square(y), y.like(0.5)))));

    private DerivedMathNames() {}

    static void declare(Names names) {
        unary(names, "ndtri", "[0.1, 0.6]", "The quantile of the standard normal distribution.", NDTRI::apply);
        unary(names, "erfcinv", "[0.1, 1.6]", "The inverse of erfc.", x -> {
            DTypes.requireFloating("erfcinv", x);
            return multiply(NDTRI.apply(multiply(x, x.like(0.5))), x.like(-Math.sqrt(0.5)));
        });
        unary(names, "rint", "[0.4, 1.7]", "The same as round.", Arithmetic::round);
        unary(
                names,
                "reciprocal_no_nan",
                "[0.5, 4.]",
                "1 / x, but 0 where x is 0.",
                x -> Arithmetic.divideNoNan(x.like(1), x));
        unary(
                names,
                "lbeta",
                "[[2., 3.], [0.5, 0.5]]",
                "The log of the beta function of each innermost row.",
                x -> subtract(
                        Reductions.sum(SpecialFunctions.lgamma(x), Axes.LAST),
                        SpecialFunctions.lgamma(Reductions.sum(x, Axes.LAST))));
        unary(
                names,
                "is_non_decreasing",
                "[1, 1, 3]",
                "Whether no value is less than the one before.",
                x -> isOrdered(x, Logic::lessEqual));
        unary(
                names,
                "is_strictly_increasing",
                "[1, 1, 3]",
                "Whether each value is greater than the one before.",
                x -> isOrdered(x, Logic::less));
        names.function("tf.truncatemod(x, y, name=None)")
                .help("The remainder of a division that rounds toward zero, with the sign of x.")
                .exampleCall("[7, -7], 4")
                .body(args -> {
                    List<Tensor> both = Operands.matched(args.get("x"), args.get("y"));
                    Tensor x = both.get(0);
                    return x.dtype().isInteger()
                            ? subtract(x, multiply(Arithmetic.truncateDivide(x, both.get(1)), both.get(1)))
                            : multiply(
                                    Arithmetic.sign(x),
                                    Arithmetic.floorMod(Arithmetic.abs(x), Arithmetic.abs(both.get(1))));
                });
        names.function("tf.math.polyval(coeffs, x, name=None)")
                .help("A polynomial at x, from its coefficients with the highest power's first.")
                .exampleCall("[2., 0., 1.], [0.5, 3.]")
                .body(args -> {
                    List<Tensor> all = Operands.matched(
                            Lists.asList(args.get("x"), args.asList("coeffs").toArray()));
                    return Polynomials.evaluate(all.subList(1, all.size()), all.get(0));
                });
        names.function("tf.math.reduce_euclidean_norm(input_tensor, axis=None, keepdims=False, name=None)")
                .help("The root of the sum of squares along some axes, or all of them.")
                .exampleCall("[[3., 4.], [5., 12.]], axis=1")
                .body(args -> {
                    Tensor x = Operands.tensor(args, "input_tensor");
                    DTypes.requireNumeric("reduce_euclidean_norm", x);
                    Tensor reals = x.dtype().isFloating() ? x : Reshaping.cast(x, DType.FLOAT64);
                    return Reshaping.cast(Norms.ofVectors(reals, 2, Specifiers.axes(args)), x.dtype());
                });
        names.function("tf.math.unsorted_segment_sqrt_n(data, segment_ids, num_segments, name=None)")
                .help("The sum of the rows that share each id, over the root of their number.")
                .exampleCall("[3., 1., 4.], [1, 0, 1], 2")
                .body(args -> {
                    Tensor data = Operands.tensor(args, "data");
                    Tensor ids = args.get("segment_ids", Operands::indices);
                    int count = args.get("num_segments", Specifiers::size);
                    Tensor totals = Segments.unsorted(Statistic.SUM, data, ids, count);
                    Tensor roots = Analytic.sqrt(Segments.unsorted(Statistic.SUM, Creation.onesLike(data), ids, count));
                    // An empty segment gives NaN for ragged data and 0 for dense, as its mean does.
                    return data.isRagged() ? Arithmetic.divide(totals, roots) : Arithmetic.divideNoNan(totals, roots);
                });
    }

    private static void unary(Names names, String name, String arguments, String help, UnaryOperator<Tensor> op) {
        names.function("tf.math." + name + "(x, name=None)")
                .help(help)
                .exampleCall(arguments)
                .body(args -> op.apply(Operands.tensor(args, "x")));
    }

    private static Tensor isOrdered(Tensor x, BinaryOperator<Tensor> test) {
        Tensor flat = Reshaping.reshape(x, Shape.of(x.size()));
        return Reductions.all(
                test.apply(Slicing.get(flat, Index.between(0, -1)), Slicing.get(flat, Index.between(1, x.size()))),
                Axes.ALL);
    }
}
