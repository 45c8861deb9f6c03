package dev.deckle.library.numpy;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.FunctionDeclaration;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.library.tensors.NumpyArray;
import dev.deckle.library.tensors.Operands;
import dev.deckle.ops.Analytic;
import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.Trigonometry;
import dev.deckle.runtime.Bytes;
import dev.deckle.syntax.Operator;
import dev.deckle.syntax.Prefix;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** The elementwise functions and operators. */
final class ArrayMath {
    private static final String VALUES = "[0.25, 0.5]";
    private static final String PAIR = "[[1], [7]], [2, 4]";

    private final Functions np;
    private final TypeDeclaration<NumpyArray> arrays;

    private ArrayMath(Names names, Functions np) {
        this.np = np;
        arrays = names.type("np.ndarray", NumpyArray.class);
    }

    static void declare(Names names, Functions np) {
        ArrayMath math = new ArrayMath(names, np);
        math.declareOperators();
        math.declareFloatFunctions();
        math.declareOtherFunctions();
    }

    private void declareOperators() {
        arithmetic(Operator.ADD, "add", orForBool(Arithmetic::add, Logic::or));
        arithmetic(Operator.SUBTRACT, "subtract", Arithmetic::subtract);
        arithmetic(Operator.MULTIPLY, "multiply", orForBool(Arithmetic::multiply, Logic::and));
        arithmetic(Operator.DIVIDE, "divide", (x, y) -> Arithmetic.divide(Promotion.real(x), Promotion.real(y)))
                .alias("np.true_divide");
        arithmetic(Operator.FLOOR_DIVIDE, "floor_divide", Arithmetic::floorDivide);
        arithmetic(Operator.MODULO, "mod", Arithmetic::floorMod).alias("np.remainder");
        arithmetic(Operator.POWER, "power", Arithmetic::pow).alias("np.pow");
        arithmetic(Operator.AND, "bitwise_and", orForBool(Logic::bitwiseAnd, Logic::and));
        arithmetic(Operator.OR, "bitwise_or", orForBool(Logic::bitwiseOr, Logic::or));
        arithmetic(Operator.XOR, "bitwise_xor", orForBool(Logic::bitwiseXor, Logic::xor));
        arithmetic(Operator.MATMUL, "matmul", ArrayAlgebra::matmul).example("np.matmul([[1, 2], [3, 4]], [1, 10])");
        comparison(Operator.EQUAL, "equal", Logic::equal);
        comparison(Operator.NOT_EQUAL, "not_equal", Logic::notEqual);
        comparison(Operator.LESS, "less", Logic::less);
        comparison(Operator.LESS_EQUAL, "less_equal", Logic::lessEqual);
        comparison(Operator.GREATER, "greater", Logic::greater);
        comparison(Operator.GREATER_EQUAL, "greater_equal", Logic::greaterEqual);
        np.values()
                .unary(Prefix.NEGATE, self -> Functions.asNumpy(self, () -> negative(self.toTensor())))
                .unary(Prefix.PLUS, self -> new NumpyArray(self.toTensor()))
                .unary(Prefix.INVERT, self -> Functions.asNumpy(self, () -> invert(self.toTensor())))
                .abs(self -> Functions.asNumpy(self, () -> abs(self.toTensor())));
    }

    private static BinaryOperator<Tensor> orForBool(BinaryOperator<Tensor> op, BinaryOperator<Tensor> logical) {
        return (x, y) -> (x.dtype() == DType.BOOL ? logical : op).apply(x, y);
    }

    /** Whether NumPy should handle an operator with this operand. Beside a tensor, the tensor does. */
    private static boolean accepts(Object operand) {
        return Operands.isConvertible(operand) && (!(operand instanceof TensorLike) || operand instanceof NumpyArray);
    }

    private static Object apply(BinaryOperator<Tensor> op, Object left, Object right) {
        return Functions.asNumpy(left, () -> {
            List<Tensor> both = Promotion.operands(List.of(left, right));
            return op.apply(both.get(0), both.get(1));
        });
    }

    @CanIgnoreReturnValue
    private FunctionDeclaration arithmetic(Operator operator, String name, BinaryOperator<Tensor> op) {
        // An int beside a float32 array has the array's dtype, but beside small integers it need not fit for a
        // division.
        BiFunction<Object, Object, Object> apply = operator == Operator.DIVIDE
                ? (x, y) -> apply(
                        op,
                        x instanceof Long n ? (Object) n.doubleValue() : x,
                        y instanceof Long n ? (Object) n.doubleValue() : y)
                : (x, y) -> apply(op, x, y);
        np.values().operator(operator, (x, y) -> {
            if (operator == Operator.MULTIPLY && (repeats(x, y) || repeats(y, x))) {
                return repeats(x, y) ? Py.binary(operator, y, Py.index(x)) : Py.binary(operator, x, Py.index(y));
            }
            return accepts(x) && accepts(y) ? apply.apply(x, y) : null;
        });
        arrays.inPlace(operator, (self, other) -> accepts(other) ? update(self, apply.apply(self, other)) : null);
        return np.function(
                name + "(x1, x2, out=None)",
                PAIR,
                "x1 " + operator.symbol() + " x2.",
                args -> apply.apply(args.get(0), args.get(1)));
    }

    /** Whether multiplying these repeats a sequence, as an int would. */
    private static boolean repeats(Object count, Object other) {
        return count instanceof NumpyArray number
                && number.isScalar()
                && (other instanceof PySequence || other instanceof String || other instanceof Bytes);
    }

    private static NumpyArray update(NumpyArray array, Object result) {
        DType dtype = Promotion.array(result).dtype();
        if ((dtype.isFloating() && !array.dtype().isFloating()) || (dtype.isNumeric() && array.dtype() == DType.BOOL)) {
            throw TYPE_ERROR.of(
                    "the result is %s, which an array of %s cannot hold; write a = a + b, or use astype first",
                    dtype, array.dtype());
        }
        Indexing.set(array, PyTuple.EMPTY, result);
        return array;
    }

    private void comparison(Operator operator, String name, BinaryOperator<Tensor> test) {
        BiFunction<Object, Object, Object> apply =
                (x, y) -> apply((a, b) -> test.apply(ordered(a), ordered(b)), comparable(x, y), comparable(y, x));
        np.values().binary(operator, (self, other) -> {
            boolean alike = accepts(other)
                    && self.dtype().isObject()
                            == Promotion.commonDType(List.of(other)).isObject();
            return alike ? apply.apply(self, other) : null;
        });
        np.function(
                name + "(x1, x2, out=None)",
                PAIR,
                "x1 " + operator.symbol() + " x2.",
                args -> apply.apply(args.get(0), args.get(1)));
    }

    /** An int too large for the integers beside it can still be compared with them. */
    private static Object comparable(Object value, Object other) {
        return value instanceof Long number
                        && other instanceof NumpyArray array
                        && array.dtype().isInteger()
                        && (number < array.dtype().minInteger()
                                || number > array.dtype().maxInteger())
                ? new NumpyArray(Tensor.scalar(DType.INT64, (long) number))
                : value;
    }

    /** Bool values as 0 and 1, for the ops that order numbers. */
    static Tensor ordered(Tensor x) {
        return x.dtype() == DType.BOOL ? Reshaping.cast(x, DType.INT8) : x;
    }

    private void declareFloatFunctions() {
        floating("sqrt", Analytic::sqrt, "The square root.");
        floating("exp", Analytic::exp, "e to the power x.");
        floating("exp2", x -> Arithmetic.pow(x.like(2), x), "2 to the power x.");
        floating("expm1", Analytic::expm1, "exp(x) - 1, accurate near 0.");
        floating("log", Analytic::log, "The natural logarithm.");
        floating("log2", Logarithms::log2, "The logarithm to base 2.");
        floating("log10", Logarithms::log10, "The logarithm to base 10.");
        floating("log1p", Analytic::log1p, "log(1 + x), accurate near 0.");
        floating("sin", Trigonometry::sin, "The sine of radians.");
        floating("cos", Trigonometry::cos, "The cosine of radians.");
        floating("tan", Trigonometry::tan, "The tangent of radians.");
        floating("arcsin", Trigonometry::asin, "The inverse sine.");
        floating("arccos", Trigonometry::acos, "The inverse cosine.");
        floating("arctan", Trigonometry::atan, "The inverse tangent.");
        floating("sinh", Trigonometry::sinh, "The hyperbolic sine.");
        floating("cosh", Trigonometry::cosh, "The hyperbolic cosine.");
        floating("tanh", Trigonometry::tanh, "The hyperbolic tangent.");
        floating("arcsinh", Trigonometry::asinh, "The inverse hyperbolic sine.");
        floating("arccosh", Trigonometry::acosh, "The inverse hyperbolic cosine.")
                .example("np.arccosh([1, 2])");
        floating("arctanh", Trigonometry::atanh, "The inverse hyperbolic tangent.");
        floating("radians", x -> Arithmetic.multiply(x, x.like(Math.PI / 180)), "Degrees as radians.")
                .alias("np.deg2rad");
        floating("degrees", x -> Arithmetic.multiply(x, x.like(180 / Math.PI)), "Radians as degrees.")
                .alias("np.rad2deg");
        floating("rint", Arithmetic::round, "The nearest whole number; a half goes to the even one.");
        floating("isnan", Logic::isNan, "Whether each value is NaN.");
        floating("isinf", Logic::isInf, "Whether each value is infinite.");
        floating("isfinite", Logic::isFinite, "Whether each value is neither infinite nor NaN.");
        binary(
                "arctan2",
                (y, x) -> Trigonometry.atan2(Promotion.floating(y), Promotion.floating(x)),
                "The angle of the point (x2, x1).");
        binary(
                "hypot",
                (x, y) -> Trigonometry.hypot(Promotion.floating(x), Promotion.floating(y)),
                "The distance of the point (x1, x2) from the origin.");
        binary(
                "logaddexp",
                (x, y) -> Analytic.logAddExp(Promotion.floating(x), Promotion.floating(y)),
                "log(exp(x1) + exp(x2)), with no overflow.");
    }

    private void declareOtherFunctions() {
        unary("abs", ArrayMath::abs, "The absolute value.").alias("np.absolute");
        unary("negative", ArrayMath::negative, "-x.");
        unary("sign", Arithmetic::sign, "-1, 0 or 1.");
        unary("square", Arithmetic::square, "x * x.");
        unary(
                "floor",
                x -> x.dtype().isFloating() ? Arithmetic.floor(x) : x,
                "The greatest whole number that is not above x.");
        unary(
                "ceil",
                x -> x.dtype().isFloating() ? Arithmetic.ceil(x) : x,
                "The least whole number that is not below x.");
        unary("invert", ArrayMath::invert, "~x.").example("np.invert([True, False])");
        unary("logical_not", x -> Logic.not(truths(x)), "Whether each value is false or zero.");
        binary("logical_and", (x, y) -> Logic.and(truths(x), truths(y)), "Whether both are true.");
        binary("logical_or", (x, y) -> Logic.or(truths(x), truths(y)), "Whether either is true.");
        binary("logical_xor", (x, y) -> Logic.xor(truths(x), truths(y)), "Whether just one is true.");
        binary("maximum", orForBool(Arithmetic::maximum, Logic::or), "The greater of the two; NaN wins.");
        binary("minimum", orForBool(Arithmetic::minimum, Logic::and), "The lesser of the two; NaN wins.");
        np.withMethod(
                        "round(a, decimals=0)",
                        "[0.125, 2.5]",
                        "2",
                        "Rounds to some decimal places; a half goes to the even digit.",
                        (x, args) -> round(x, args.asInt("decimals")))
                .alias("np.around");
        String clipping = "Moves each value into a range, which None leaves open.";
        np.function(
                "clip(a, a_min=None, a_max=None)",
                "[-2, 0.5, 3], -1, 1",
                clipping,
                args -> clip(args.get(0), args.get(1), args.get(2)));
        np.method(
                "clip(min=None, max=None)",
                "[-2, 0.5, 3]",
                "min=0",
                clipping,
                (self, args) -> clip(self, args.get(0), args.get(1)));
        np.function(
                "where(condition, x=None, y=None)",
                "[True, False], 1, [5, 6]",
                "x where the condition holds and y elsewhere; with neither, the indices at which it holds.",
                ArrayMath::where);
        np.ofArray(
                "nan_to_num(x, *, nan=0.0, posinf=None, neginf=None)",
                "[np.nan, 1.0]",
                "Replaces NaN by zero, and infinities by the greatest finite values.",
                (x, args) -> {
                    if (!x.dtype().isFloating()) {
                        return x;
                    }
                    Tensor high = x.like(args.isNone("posinf") ? x.dtype().maxFinite() : args.asDouble("posinf"));
                    Tensor low = x.like(args.isNone("neginf") ? -x.dtype().maxFinite() : args.asDouble("neginf"));
                    Tensor bounded =
                            Logic.where(Logic.isInf(x), Logic.where(Logic.greater(x, x.like(0)), high, low), x);
                    return Logic.where(Logic.isNan(x), x.like(args.asDouble("nan")), bounded);
                });
    }

    private static Object clip(Object values, Object low, Object high) {
        Object raised =
                low == NONE ? new NumpyArray(Promotion.tensor(values)) : apply(Arithmetic::maximum, values, low);
        return high == NONE ? raised : apply(Arithmetic::minimum, raised, high);
    }

    private static Object where(Arguments args) {
        Tensor condition = truths(Promotion.tensor(args.get("condition")));
        if (args.isNone("x") != args.isNone("y")) {
            throw VALUE_ERROR.of("np.where takes both of x and y, or neither");
        }
        return args.isNone("x")
                ? ArraySearch.nonzero(condition)
                : apply((x, y) -> Logic.where(condition, x, y), args.get("x"), args.get("y"));
    }

    static Tensor truths(Tensor x) {
        return Reshaping.cast(x, DType.BOOL);
    }

    private static Tensor negative(Tensor x) {
        return x.dtype() == DType.UINT8 ? Arithmetic.subtract(x.like(0), x) : Arithmetic.negative(x);
    }

    private static Tensor abs(Tensor x) {
        return x.dtype() == DType.BOOL || x.dtype() == DType.UINT8 ? x : Arithmetic.abs(x);
    }

    private static Tensor invert(Tensor x) {
        return x.dtype() == DType.BOOL ? Logic.not(x) : Logic.invert(x);
    }

    static Tensor round(Tensor x, int decimals) {
        if (!x.dtype().isFloating()) {
            return decimals >= 0 ? x : Reshaping.cast(round(Promotion.real(x), decimals), x.dtype());
        }
        Tensor scale = x.like(Math.pow(10, Math.abs((double) decimals)));
        return decimals >= 0
                ? Arithmetic.divide(Arithmetic.round(Arithmetic.multiply(x, scale)), scale)
                : Arithmetic.multiply(Arithmetic.round(Arithmetic.divide(x, scale)), scale);
    }

    @CanIgnoreReturnValue
    private FunctionDeclaration floating(String name, UnaryOperator<Tensor> op, String help) {
        return unary(name, x -> op.apply(Promotion.floating(x)), help);
    }

    @CanIgnoreReturnValue
    private FunctionDeclaration unary(String name, UnaryOperator<Tensor> op, String help) {
        return np.ofArray(name + "(x, out=None)", VALUES, help, (x, args) -> op.apply(x));
    }

    private void binary(String name, BinaryOperator<Tensor> op, String help) {
        np.function(name + "(x1, x2, out=None)", PAIR, help, args -> apply(op, args.get(0), args.get(1)));
    }
}
