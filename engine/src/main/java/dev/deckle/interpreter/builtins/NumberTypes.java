package dev.deckle.interpreter.builtins;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.math.DoubleMath;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.number.Arithmetic;
import dev.deckle.interpreter.number.Floats;
import dev.deckle.interpreter.number.Ints;
import dev.deckle.interpreter.protocol.Containers;
import dev.deckle.interpreter.protocol.Conversions;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Hook;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.interpreter.text.Codecs;
import dev.deckle.interpreter.text.FormatSpec;
import dev.deckle.interpreter.text.NumberText;
import dev.deckle.interpreter.value.Errors;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.Bytes;
import dev.deckle.syntax.Operator;
import java.math.BigInteger;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code int}, {@code bool} and {@code float}, and the built-in functions of numbers. */
final class NumberTypes {
    private NumberTypes() {}

    static void declare(Names names) {
        var integer = names.type("int", Number.class)
                .when(number -> !(number instanceof Double))
                .alsoInstance(Boolean.class::isInstance)
                .help("A whole number of any size.")
                .example("int('42'), int(3.9)");
        integer.constructor("(x=0, /, base=10)").body(NumberTypes::newInt);
        declareIntMembers(integer);

        var bool = names.type("bool", Boolean.class)
                .extending("int")
                .help("True or False.")
                .example("bool([])");
        bool.constructor("(x=False, /)").body(args -> Py.truth(args.get(0)));
        declareIntMembers(bool);

        var real = names.type("float", Double.class)
                .format(FormatSpec::apply)
                .help("A floating-point number of 64 bits.")
                .example("float('2.5')");
        real.constructor("(x=0.0, /)").body(args -> newFloat(args.get(0)));
        real.method("is_integer()")
                .help("Whether it has no fraction.")
                .example("(2.0).is_integer()")
                .body((self, args) -> DoubleMath.isMathematicalInteger(self));
        real.method("as_integer_ratio()")
                .help("The fraction that it is exactly, in lowest terms.")
                .example("(0.75).as_integer_ratio()")
                .body((self, args) -> ratio(self));
        declareParts(real, self -> self, 0.0);
        declareFunctions(names);
    }

    private static <T> void declareIntMembers(TypeDeclaration<T> type) {
        type.format(FormatSpec::apply);
        type.method("bit_length()")
                .help("How many binary digits its magnitude has.")
                .example("(255).bit_length()")
                .body((self, args) -> Ints.bitLength(Conversions.integer(self)));
        type.method("bit_count()")
                .help("How many ones its magnitude has in binary.")
                .example("(5).bit_count()")
                .body((self, args) ->
                        Ints.big(Arithmetic.abs(Conversions.integer(self))).bitCount());
        type.method("is_integer()")
                .help("Always True.")
                .example("(2).is_integer()")
                .body((self, args) -> true);
        type.method("as_integer_ratio()")
                .help("Itself and 1.")
                .example("(3).as_integer_ratio()")
                .body((self, args) -> PyTuple.of(Conversions.integer(self), 1L));
        declareParts(type, Conversions::integer, 0L);
    }

    private static <T> void declareParts(TypeDeclaration<T> type, Function<T, Object> real, Object zero) {
        type.property("real").help("The number itself.").example("(2).real").get(real);
        type.property("imag").help("Zero.").example("(2).imag").get(self -> zero);
    }

    /** The text of a str or bytes, or null. */
    private static @Nullable String textOf(Object value) {
        return value instanceof String text ? text : value instanceof Bytes bytes ? Codecs.toLatin(bytes) : null;
    }

    private static Number newInt(Arguments args) {
        Object value = args.get(0);
        String text = textOf(value);
        if (text == null) {
            if (args.isGiven("base")) {
                throw TYPE_ERROR.of("int() can't convert non-string with explicit base");
            }
            Number number = numberFor("int", value);
            return number instanceof Double real ? Floats.truncate(real) : number;
        }
        long base = args.asLong("base");
        if (base != 0 && (base < Character.MIN_RADIX || base > Character.MAX_RADIX)) {
            throw VALUE_ERROR.of("int() base must be >= 2 and <= 36, or 0");
        }
        Number parsed = NumberText.parseInt(text, (int) base);
        if (parsed == null) {
            throw Errors.hinted(
                    VALUE_ERROR,
                    "invalid literal for int() with base " + base + ": " + Py.brief(value),
                    NumberText.parseFloat(text) == null ? "" : "for a number with a fraction, use float() first");
        }
        return parsed;
    }

    private static double newFloat(Object value) {
        String text = textOf(value);
        if (text == null) {
            return Py.toDouble(numberFor("float", value));
        }
        Double parsed = NumberText.parseFloat(text);
        if (parsed == null) {
            throw VALUE_ERROR.of("could not convert string to float: %s", Py.brief(value));
        }
        return parsed;
    }

    private static Number numberFor(String function, Object value) {
        Number number = Conversions.number(value);
        if (number == null) {
            throw Errors.hinted(
                    TYPE_ERROR,
                    function + "() argument must be a string or a real number, not '" + Py.typeName(value) + "'",
                    "it is " + Py.brief(value));
        }
        return number;
    }

    private static PyTuple ratio(double value) {
        int shift = 0;
        while (Double.isFinite(value) && !DoubleMath.isMathematicalInteger(Math.scalb(value, shift))) {
            shift++;
        }
        return PyTuple.of(Floats.truncate(Math.scalb(value, shift)), BigInteger.ONE.shiftLeft(shift));
    }

    private static void declareFunctions(Names names) {
        names.function("abs(x, /)")
                .help("The magnitude of a number.")
                .example("abs(-4)")
                .body(args -> {
                    Object x = args.get(0);
                    return Arithmetic.isNumber(x)
                            ? Arithmetic.abs(Conversions.real(x))
                            : Containers.require(x, Hook.ABS, "has no abs()").apply(x);
                });
        names.function("round(number, ndigits=None)")
                .help("The nearest int, or the nearest number with ndigits decimals; ties go to even.")
                .example("round(2.5), round(3.14159, 2)")
                .body(args -> round(args.get(0), args.get(1)));
        names.function("divmod(a, b, /)")
                .help("The pair (a // b, a % b).")
                .example("divmod(17, 5)")
                .body(args -> PyTuple.pair(
                        Py.binary(Operator.FLOOR_DIVIDE, args.get(0), args.get(1)),
                        Py.binary(Operator.MODULO, args.get(0), args.get(1))));
        names.function("pow(base, exp, mod=None)")
                .help("base ** exp, modulo mod if that is given.")
                .example("pow(2, 10, 1000)")
                .body(args -> args.isNone("mod")
                        ? Py.binary(Operator.POWER, args.get(0), args.get(1))
                        : Ints.modularPower(
                                args.get("base", Conversions::integer),
                                args.get("exp", Conversions::integer),
                                args.get("mod", Conversions::integer)));
        Map.of("bin", "#b", "oct", "#o", "hex", "#x").entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .forEach(entry -> names.function(entry.getKey() + "(number, /)")
                        .help("An int as text, in the base of the prefix 0"
                                + entry.getValue().charAt(1) + ".")
                        .example(entry.getKey() + "(200)")
                        .body(args -> FormatSpec.apply(Conversions.integer(args.get(0)), entry.getValue())));
    }

    private static @Nullable Object round(Object value, Object digits) {
        if (value instanceof Double real) {
            return digits == NONE ? Floats.truncate(Math.rint(real)) : (Object) Floats.round(real, Py.index(digits));
        } else if (Ints.isInt(value)) {
            return Ints.round(Conversions.integer(value), digits == NONE ? 0 : Py.index(digits));
        }
        return Containers.require(value, Hook.ROUND, "cannot be rounded").apply(value, digits);
    }
}
