package dev.deckle.interpreter.builtins;

import static dev.deckle.runtime.ErrorKind.OVERFLOW_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.number.Floats;
import dev.deckle.interpreter.number.Ints;
import dev.deckle.interpreter.protocol.Conversions;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.FunctionDeclaration;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.value.Errors;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.Budget;
import dev.deckle.special.Special;
import dev.deckle.syntax.Operator;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.numbers.core.Norm;
import org.apache.commons.numbers.gamma.Gamma;

/** The functions of floats in {@code math}. Where Java gives NaN or an infinity for a finite number, Python raises. */
final class MathModule {

    private final Names names;

    private MathModule(Names names) {
        this.names = names;
    }

    static void declare(Names names) {
        names.module("math").importedAs("math").predefined().help("Functions of Python's own numbers.");
        MathModule module = new MathModule(names);
        module.declareConstants();
        module.declareCurves();
        module.declareParts();
        module.declareCombinations();
    }

    private void declareConstants() {
        constant("pi", "The ratio of a circle's circumference to its diameter.", Math.PI);
        constant("tau", "Twice pi.", 2 * Math.PI);
        constant("e", "The base of natural logarithms.", Math.E);
        constant("inf", "Infinity.", Double.POSITIVE_INFINITY);
        constant("nan", "Not a number.", Double.NaN);
    }

    private void constant(String name, String help, double value) {
        names.constant("math." + name).help(help).example("math." + name).value(value);
    }

    private FunctionDeclaration function(String name, String parameters, String help, String sample) {
        return names.function("math." + name + parameters).help(help).example("math." + name + "(" + sample + ")");
    }

    private void declareCurves() {
        curve("sqrt", "The square root.", Math::sqrt);
        curve("cbrt", "The cube root.", Math::cbrt);
        curve("exp", "e to the power x.", Math::exp);
        curve("exp2", "2 to the power x.", x -> Math.pow(2, x));
        curve("expm1", "exp(x) - 1, accurate for small x.", Math::expm1);
        curve("log1p", "log(1 + x), accurate for small x.", x -> x == -1 ? Double.NaN : Math.log1p(x));
        curve("sin", "The sine of an angle in radians.", Math::sin);
        curve("cos", "The cosine of an angle in radians.", Math::cos);
        curve("tan", "The tangent of an angle in radians.", Math::tan);
        curve("asin", "The inverse of sin.", Math::asin);
        curve("acos", "The inverse of cos.", Math::acos);
        curve("atan", "The inverse of tan.", Math::atan);
        curve("sinh", "The hyperbolic sine.", Math::sinh);
        curve("cosh", "The hyperbolic cosine.", Math::cosh);
        curve("tanh", "The hyperbolic tangent.", Math::tanh);
        curve("asinh", "The inverse of sinh.", Special::asinh);
        curve("acosh", "The inverse of cosh.", Special::acosh);
        curve(
                "atanh",
                "The inverse of tanh.",
                x -> Math.abs(x) >= 1
                        ? Double.NaN
                        : Math.copySign(Math.log1p(2 * Math.abs(x) / (1 - Math.abs(x))) / 2, x));
        curve("erf", "The error function.", Special::erf);
        curve("erfc", "1 - erf(x), accurate for large x.", Special::erfc);
        curve(
                "gamma",
                "The gamma function, which is (x - 1)! for whole x.",
                x -> isPole(x) ? Double.NaN : Gamma.value(x));
        curve(
                "lgamma",
                "The logarithm of the magnitude of gamma(x).",
                x -> Double.isInfinite(x) ? Math.abs(x) : isPole(x) ? Double.NaN : Special.lgamma(x));
        curve("fabs", "The magnitude, as a float.", Math::abs);
        curve("degrees", "An angle in radians as degrees.", x -> x * (180 / Math.PI));
        curve("radians", "An angle in degrees as radians.", x -> x * (Math.PI / 180));
        function("log", "(x, base=math.e, /)", "The logarithm, natural unless a base is given.", "8, 2")
                .body(args -> args.isGiven("base")
                        ? Py.binary(Operator.DIVIDE, log(args.get(0)), log(args.get(1)))
                        : log(args.get(0)));
        function("log2", "(x, /)", "The logarithm to base 2.", "8").body(args -> log2(args.get(0)));
        function("log10", "(x, /)", "The logarithm to base 10.", "1000").body(args -> {
            double natural = log(args.get(0));
            double value = Conversions.real(args.get(0)).doubleValue();
            return Double.isInfinite(value) ? natural / Math.log(10) : Math.log10(value);
        });
    }

    private static boolean isPole(double x) {
        return x <= 0 && x == Math.rint(x);
    }

    private void curve(String name, String help, DoubleUnaryOperator function) {
        function(name, "(x, /)", help, name.equals("acosh") ? "2.0" : "0.5").body(args -> {
            double x = Py.toDouble(args.get(0));
            return checked(function.applyAsDouble(x), args, x, 0);
        });
    }

    private static double checked(double result, Arguments args, double x, double y) {
        if (Double.isNaN(result) && !Double.isNaN(x) && !Double.isNaN(y)) {
            throw Errors.hinted(
                    VALUE_ERROR,
                    "math domain error",
                    args.function() + " is not defined for " + Py.repr(x)
                            + (args.declares("y") ? " and " + Py.repr(y) : ""));
        } else if (Double.isInfinite(result) && Double.isFinite(x) && Double.isFinite(y)) {
            throw Errors.hinted(
                    OVERFLOW_ERROR,
                    "math range error",
                    "the result of " + args.function() + " is too large for a float");
        }
        return result;
    }

    private static double log(Object value) {
        Number number = Conversions.real(value);
        if (number.doubleValue() <= 0) {
            throw Errors.hinted(
                    VALUE_ERROR, "math domain error", "a logarithm needs a number above 0, not " + Py.brief(number));
        }
        return number instanceof BigInteger big ? Ints.log(big) : Math.log(number.doubleValue());
    }

    private static double log2(Object value) {
        double natural = log(value);
        double x = Conversions.real(value).doubleValue();
        return Double.isInfinite(x) ? natural / Special.LOG_2 : Special.log2(x);
    }

    private void declareParts() {
        rounding("floor", "The greatest int that is not above x.", Math::floor);
        rounding("ceil", "The least int that is not below x.", Math::ceil);
        rounding("trunc", "x without its fraction.", x -> x);
        test("isnan", "Whether x is NaN.", Double::isNaN);
        test("isinf", "Whether x is an infinity.", Double::isInfinite);
        test("isfinite", "Whether x is neither NaN nor an infinity.", Double::isFinite);
        function("modf", "(x, /)", "The fraction and the whole part.", "2.5").body(args -> {
            double x = args.asDouble("x");
            return PyTuple.of(Double.isInfinite(x) ? Math.copySign(0, x) : x % 1, x < 0 ? Math.ceil(x) : Math.floor(x));
        });
        function("frexp", "(x, /)", "The pair (m, e) for which x is m * 2 ** e and 0.5 <= abs(m) < 1.", "12.0")
                .body(args -> {
                    double x = args.asDouble("x");
                    int exponent = x == 0 || !Double.isFinite(x)
                            ? 0
                            : Math.abs(x) < 1 ? Math.getExponent(x * 0x1p64) - 63 : Math.getExponent(x) + 1;
                    return PyTuple.of(Math.scalb(x, -exponent), exponent);
                });
        function("ldexp", "(x, i, /)", "x * 2 ** i.", "0.75, 4")
                .body(args -> checked(Math.scalb(args.asDouble("x"), args.asInt("i")), args, args.asDouble("x"), 0));
        function("ulp", "(x, /)", "The distance from x to the next float.", "1.0")
                .body(args -> Math.ulp(args.asDouble("x")));
    }

    private void rounding(String name, String help, DoubleUnaryOperator round) {
        function(name, "(x, /)", help, "-2.5").body(args -> {
            Number x = Conversions.real(args.get(0));
            return x instanceof Double real ? Floats.truncate(round.applyAsDouble(real)) : x;
        });
    }

    private void test(String name, String help, DoublePredicate test) {
        function(name, "(x, /)", help, "math.inf").body(args -> test.test(Py.toDouble(args.get(0))));
    }

    private void declareCombinations() {
        pair(
                "pow",
                "x to the power y, as a float.",
                (x, y) -> x == 0 && y < 0 && Double.isFinite(y) ? Double.NaN : Floats.pow(x, y));
        pair("atan2", "The angle of the point whose height is the first argument.", Math::atan2);
        pair("copysign", "x with the sign of y.", StrictMath::copySign);
        pair("fmod", "The remainder of x / y, with the sign of x.", (x, y) -> x % y);
        pair("remainder", "x less the nearest multiple of y.", Math::IEEEremainder);
        pair("nextafter", "The float after x, towards y.", Math::nextAfter);
        function("hypot", "(*coordinates)", "The distance from the origin.", "3, 4")
                .body(args -> norm(args.rest()));
        function("dist", "(p, q, /)", "The distance between two points.", "(0, 0), (3, 4)")
                .body(args -> {
                    List<Object> p = args.asList("p");
                    List<Object> q = args.asList("q");
                    if (p.size() != q.size()) {
                        throw VALUE_ERROR.of("both points must have the same number of dimensions");
                    }
                    Object[] differences = PySequence.allocate(p.size());
                    Arrays.setAll(differences, i -> Py.toDouble(p.get(i)) - Py.toDouble(q.get(i)));
                    return norm(PyTuple.wrap(differences));
                });
        function("fsum", "(iterable, /)", "The sum, rounded only once.", "[0.1] * 10")
                .body(args -> exactSum(args));
        function("prod", "(iterable, /, *, start=1)", "start times all the items.", "[2, 3, 4]")
                .body(args -> Aggregates.fold(Operator.MULTIPLY, args.get(1), args.get(0)));
        function(
                        "isclose",
                        "(a, b, *, rel_tol=1e-09, abs_tol=0.0)",
                        "Whether two numbers are equal within a tolerance.",
                        "0.1 + 0.2, 0.3")
                .body(args -> isClose(
                        args.asDouble("a"), args.asDouble("b"), args.asDouble("rel_tol"), args.asDouble("abs_tol")));
    }

    private void pair(String name, String help, DoubleBinaryOperator function) {
        function(name, "(x, y, /)", help, "7, 2").body(args -> {
            double x = Py.toDouble(args.get(0));
            double y = Py.toDouble(args.get(1));
            return checked(function.applyAsDouble(x, y), args, x, y);
        });
    }

    private static double norm(List<Object> coordinates) {
        Budget.current().poll(coordinates.size());
        double[] values = coordinates.stream().mapToDouble(Py::toDouble).toArray();
        if (Arrays.stream(values).anyMatch(Double::isInfinite)) {
            return Double.POSITIVE_INFINITY;
        }
        return values.length == 0 ? 0 : Norm.L2.of(values);
    }

    private static double exactSum(Arguments args) {
        BigDecimal finite = BigDecimal.ZERO;
        double others = 0;
        boolean hasNaN = false;
        for (Object item : Py.iterate(args.get(0))) {
            double x = Py.toDouble(item);
            Budget.current().poll(32);
            if (Double.isFinite(x)) {
                finite = finite.add(new BigDecimal(x));
            } else {
                others += x;
                hasNaN |= Double.isNaN(x);
            }
        }
        return hasNaN
                ? Double.NaN
                : others == 0
                        ? checked(finite.doubleValue(), args, 0, 0)
                        : checked(others, args, Double.POSITIVE_INFINITY, 0);
    }

    private static boolean isClose(double a, double b, double relative, double absolute) {
        if (relative < 0 || absolute < 0) {
            throw VALUE_ERROR.of("tolerances must be non-negative");
        }
        return a == b
                || (Double.isFinite(a)
                        && Double.isFinite(b)
                        && Math.abs(a - b) <= Math.max(relative * Math.max(Math.abs(a), Math.abs(b)), absolute));
    }
}
