package dev.deckle.library.tensors;

import static dev.deckle.ops.Arithmetic.abs;
import static dev.deckle.ops.Arithmetic.add;
import static dev.deckle.ops.Arithmetic.divide;
import static dev.deckle.ops.Arithmetic.square;

import dev.deckle.interpreter.registry.FunctionDeclaration;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.ops.Analytic;
import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Logic;
import dev.deckle.ops.SpecialFunctions;
import dev.deckle.ops.Trigonometry;
import dev.deckle.ops.kernel.Elementwise;
import dev.deckle.tensor.Tensor;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** The elementwise functions. Each takes dense and ragged tensors, and broadcasts them. */
final class ElementwiseNames {
    private static final String SIGNED = "[-0.6, 0.3]";
    private static final String POSITIVE = "[0.3, 4.]";
    private static final String NOT_FINITE = "[1., math.inf, math.nan]";
    private static final String PAIR = "[[0.7], [2.6]], [1.5, 4.]";
    private static final String FLAGS = "[True, False], True";
    private static final String BITS = "[12, 10], 6";

    private final Names names;

    private ElementwiseNames(Names names) {
        this.names = names;
    }

    static void declare(Names names) {
        ElementwiseNames elementwise = new ElementwiseNames(names);
        elementwise.declareUnary();
        elementwise.declareBinary();
        elementwise.declareOthers();
        Formulas.declareOperators(names);
    }

    private void declareUnary() {
        unary("tf.math.abs(x)", Arithmetic.ABS, SIGNED, "The absolute value.", "tf.abs");
        unary("tf.math.negative(x)", Arithmetic.NEGATIVE, SIGNED, "-x.", "tf.negative");
        unary("tf.math.sign(x)", Arithmetic.SIGN, SIGNED, "-1, 0 or 1.", "tf.sign");
        unary("tf.math.square(x)", Arithmetic.SQUARE, SIGNED, "x * x.", "tf.square");
        unary("tf.math.reciprocal(x)", Arithmetic::reciprocal, SIGNED, "1 / x.");
        unary(
                "tf.math.floor(x)",
                Arithmetic.FLOOR,
                SIGNED,
                "The greatest whole number that is not above x.",
                "tf.floor");
        unary("tf.math.ceil(x)", Arithmetic.CEIL, SIGNED, "The least whole number that is not below x.");
        unary(
                "tf.math.round(x)",
                Arithmetic.ROUND,
                SIGNED,
                "The nearest whole number; a half goes to the even one.",
                "tf.round");
        unary("tf.math.sqrt(x)", Analytic.SQRT, POSITIVE, "The square root.", "tf.sqrt");
        unary("tf.math.rsqrt(x)", Analytic.RSQRT, POSITIVE, "1 / sqrt(x).");
        unary("tf.math.exp(x)", Analytic.EXP, SIGNED, "e to the power x.", "tf.exp");
        unary("tf.math.expm1(x)", Analytic.EXPM1, SIGNED, "exp(x) - 1, accurate near 0.");
        unary("tf.math.log(x)", Analytic.LOG, POSITIVE, "The natural logarithm.");
        unary("tf.math.log1p(x)", Analytic.LOG1P, POSITIVE, "log(1 + x), accurate near 0.");
        unary("tf.math.sigmoid(x)", Analytic.SIGMOID, SIGNED, "1 / (1 + exp(-x)).", "tf.sigmoid", "tf.nn.sigmoid");
        unary("tf.math.log_sigmoid(x)", Analytic::logSigmoid, SIGNED, "log(sigmoid(x)), with no underflow.");
        unary("tf.math.sin(x)", Trigonometry.SIN, SIGNED, "The sine of radians.", "tf.sin");
        unary("tf.math.cos(x)", Trigonometry.COS, SIGNED, "The cosine of radians.", "tf.cos");
        unary("tf.math.tan(x)", Trigonometry.TAN, SIGNED, "The tangent of radians.", "tf.tan");
        unary("tf.math.asin(x)", Trigonometry.ASIN, SIGNED, "The inverse sine.", "tf.asin");
        unary("tf.math.acos(x)", Trigonometry.ACOS, SIGNED, "The inverse cosine.", "tf.acos");
        unary("tf.math.atan(x)", Trigonometry.ATAN, SIGNED, "The inverse tangent.", "tf.atan");
        unary("tf.math.sinh(x)", Trigonometry.SINH, SIGNED, "The hyperbolic sine.", "tf.sinh");
        unary("tf.math.cosh(x)", Trigonometry.COSH, SIGNED, "The hyperbolic cosine.", "tf.cosh");
        unary("tf.math.tanh(x)", Trigonometry.TANH, SIGNED, "The hyperbolic tangent.", "tf.tanh", "tf.nn.tanh");
        unary("tf.math.asinh(x)", Trigonometry.ASINH, SIGNED, "The inverse hyperbolic sine.", "tf.asinh");
        unary("tf.math.acosh(x)", Trigonometry.ACOSH, "[1.5, 4.]", "The inverse hyperbolic cosine.", "tf.acosh");
        unary("tf.math.atanh(x)", Trigonometry.ATANH, SIGNED, "The inverse hyperbolic tangent.", "tf.atanh");
        unary(
                "tf.math.lgamma(x)",
                SpecialFunctions.LGAMMA,
                POSITIVE,
                "The log of the absolute value of the gamma function.");
        unary("tf.math.digamma(x)", SpecialFunctions.DIGAMMA, POSITIVE, "The derivative of lgamma.");
        unary("tf.math.erf(x)", SpecialFunctions.ERF, SIGNED, "The error function.");
        unary("tf.math.erfc(x)", SpecialFunctions.ERFC, SIGNED, "1 - erf(x), accurate in the tail.");
        unary("tf.math.erfinv(x)", SpecialFunctions.ERFINV, SIGNED, "The inverse of erf.");
        unary("tf.math.is_nan(x)", Logic::isNan, NOT_FINITE, "Whether each value is NaN.");
        unary("tf.math.is_inf(x)", Logic::isInf, NOT_FINITE, "Whether each value is infinite.");
        unary("tf.math.is_finite(x)", Logic::isFinite, NOT_FINITE, "Whether each value is neither infinite nor NaN.");
        unary("tf.math.logical_not(x)", Logic::not, "[True, False]", "~x, for bool values.", "tf.logical_not");
        unary(
                "tf.math.softplus(features)",
                Analytic.SOFTPLUS,
                SIGNED,
                "log(1 + exp(x)), with no overflow.",
                "tf.nn.softplus");
        unary("tf.nn.relu(features)", Arithmetic::relu, SIGNED, "The greater of x and 0.");
        unary(
                "tf.math.softsign(features)",
                Elementwise.named("softsign")
                        .real(x -> x / (1 + Math.abs(x)))
                        .gradient((g, y, x) -> divide(g, square(add(abs(x[0]), g.like(1))))),
                SIGNED,
                "x / (1 + |x|).",
                "tf.nn.softsign");
        unary("tf.bitwise.invert(x)", Logic::invert, "[0, 5]", "~x, for integers.");
    }

    private void declareBinary() {
        binary("tf.math.add(x, y)", Arithmetic.ADD, PAIR, "x + y; strings are joined.", "tf.add");
        binary("tf.math.subtract(x, y)", Arithmetic.SUBTRACT, PAIR, "x - y.", "tf.subtract");
        binary("tf.math.multiply(x, y)", Arithmetic.MULTIPLY, PAIR, "x * y.", "tf.multiply");
        binary(
                "tf.math.divide(x, y)",
                Arithmetic::divide,
                PAIR,
                "x / y; integers give floats.",
                "tf.divide",
                "tf.truediv",
                "tf.math.truediv",
                "tf.realdiv");
        binary("tf.math.floordiv(x, y)", Arithmetic::floorDivide, PAIR, "x // y, rounded down.");
        binary("tf.math.floormod(x, y)", Arithmetic::floorMod, PAIR, "x % y, with the sign of y.", "tf.math.mod");
        binary("tf.math.pow(x, y)", Arithmetic.POW, PAIR, "x ** y.", "tf.pow");
        binary("tf.math.maximum(x, y)", Arithmetic.MAXIMUM, PAIR, "The greater of the two; NaN wins.", "tf.maximum");
        binary("tf.math.minimum(x, y)", Arithmetic.MINIMUM, PAIR, "The lesser of the two; NaN wins.", "tf.minimum");
        binary("tf.math.squared_difference(x, y)", Arithmetic::squaredDifference, PAIR, "(x - y) ** 2.");
        binary("tf.math.divide_no_nan(x, y)", Arithmetic::divideNoNan, PAIR, "x / y, but 0 where y is 0.");
        binary("tf.math.multiply_no_nan(x, y)", Arithmetic.MULTIPLY_NO_NAN, PAIR, "x * y, but 0 where y is 0.");
        binary("tf.math.xdivy(x, y)", Arithmetic.XDIVY, PAIR, "x / y, but 0 where x is 0.");
        binary("tf.math.xlogy(x, y)", Analytic.XLOGY, PAIR, "x * log(y), but 0 where x is 0.");
        binary("tf.math.xlog1py(x, y)", Analytic.XLOG1PY, PAIR, "x * log1p(y), but 0 where x is 0.");
        binary("tf.math.equal(x, y)", Logic::equal, PAIR, "x == y.", "tf.equal");
        binary("tf.math.not_equal(x, y)", Logic::notEqual, PAIR, "x != y.", "tf.not_equal");
        binary("tf.math.less(x, y)", Logic::less, PAIR, "x < y.", "tf.less");
        binary("tf.math.less_equal(x, y)", Logic::lessEqual, PAIR, "x <= y.", "tf.less_equal");
        binary("tf.math.greater(x, y)", Logic::greater, PAIR, "x > y.", "tf.greater");
        binary("tf.math.greater_equal(x, y)", Logic::greaterEqual, PAIR, "x >= y.", "tf.greater_equal");
        binary("tf.math.logical_and(x, y)", Logic::and, FLAGS, "x & y, for bool values.", "tf.logical_and");
        binary("tf.math.logical_or(x, y)", Logic::or, FLAGS, "x or y, for bool values.", "tf.logical_or");
        binary("tf.math.logical_xor(x, y)", Logic::xor, FLAGS, "x ^ y, for bool values.");
        binary("tf.math.atan2(y, x)", Trigonometry.ATAN2, PAIR, "The angle of the point (x, y).", "tf.atan2");
        binary(
                "tf.math.polygamma(a, x)",
                SpecialFunctions.POLYGAMMA,
                "1, " + POSITIVE,
                "The a-th derivative of digamma.");
        binary(
                "tf.truncatediv(x, y)",
                Arithmetic::truncateDivide,
                "[7, -7], 2",
                "Integer division, rounded toward zero.");
        binary("tf.bitwise.bitwise_and(x, y)", Logic::bitwiseAnd, BITS, "The bits that both integers have.");
        binary("tf.bitwise.bitwise_or(x, y)", Logic::bitwiseOr, BITS, "The bits that either integer has.");
        binary("tf.bitwise.bitwise_xor(x, y)", Logic::bitwiseXor, BITS, "The bits in which two integers differ.");
        binary("tf.math.scalar_mul(scalar, x)", Arithmetic.MULTIPLY, "2.5, " + SIGNED, "scalar * x.", "tf.scalar_mul");
    }

    private void declareOthers() {
        binary("tfp.math.log_add_exp(x, y)", Analytic.LOG_ADD_EXP, PAIR, "log(exp(x) + exp(y)), with no overflow.");
        function("tf.math.add_n(inputs)", "[[1., 2.], [3., 4.]]", "The sum of tensors of one shape.", "tf.add_n")
                .body(args -> Arithmetic.addN(Operands.matched(args.asList("inputs"))));
        function(
                        "tf.clip_by_value(t, clip_value_min, clip_value_max)",
                        "[-2., 0.5, 3.], -1., 1.",
                        "Moves each value into a range.")
                .body(args -> {
                    List<Tensor> operands = Operands.matched(List.of(args.get(0), args.get(1), args.get(2)));
                    return Arithmetic.clip(operands.get(0), operands.get(1), operands.get(2));
                });
        function("tf.nn.leaky_relu(features, alpha=0.2)", SIGNED, "x where it is positive, and alpha * x elsewhere.")
                .body(args -> {
                    Tensor x = Operands.tensor(args, "features");
                    Tensor damped = Arithmetic.multiply(x, Operands.tensor(args.get("alpha"), x.dtype()));
                    return Logic.where(Logic.greater(x, x.like(0)), x, damped);
                });
    }

    private void unary(String signature, Elementwise op, String arguments, String help, String... aliases) {
        unary(function(signature, arguments, help, aliases).deferring(new Formulas(op, 1)), op::apply);
    }

    private void unary(String signature, UnaryOperator<Tensor> op, String arguments, String help, String... aliases) {
        unary(function(signature, arguments, help, aliases), op);
    }

    private static void unary(FunctionDeclaration function, UnaryOperator<Tensor> op) {
        function.body(args -> op.apply(Operands.tensor(args.get(0))));
    }

    private void binary(String signature, Elementwise op, String arguments, String help, String... aliases) {
        binary(function(signature, arguments, help, aliases).deferring(new Formulas(op, 2)), op::apply);
    }

    private void binary(String signature, BinaryOperator<Tensor> op, String arguments, String help, String... aliases) {
        binary(function(signature, arguments, help, aliases), op);
    }

    private static void binary(FunctionDeclaration function, BinaryOperator<Tensor> op) {
        function.body(args -> {
            List<Tensor> operands = Operands.matched(args.get(0), args.get(1));
            return op.apply(operands.get(0), operands.get(1));
        });
    }

    private FunctionDeclaration function(String signature, String arguments, String help, String... aliases) {
        return names.function(signature.replace(")", ", name=None)"))
                .alias(aliases)
                .help(help)
                .exampleCall(arguments);
    }
}
