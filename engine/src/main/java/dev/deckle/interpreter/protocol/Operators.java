package dev.deckle.interpreter.protocol;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.number.Arithmetic;
import dev.deckle.interpreter.registry.Hook;
import dev.deckle.interpreter.value.Errors;
import dev.deckle.interpreter.value.PyCallable;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.runtime.DeckleException;
import dev.deckle.syntax.Operator;
import dev.deckle.syntax.Prefix;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Arithmetic: numbers directly, and anything else by asking the left operand and then the right. */
public final class Operators {
    private Operators() {}

    public static Object binary(Operator operator, Object left, Object right) {
        Object result = attempt(operator, left, right);
        if (result == null) {
            throw unsupported(operator.symbol(), left, right);
        }
        return result;
    }

    public static Object inPlace(Operator operator, Object left, Object right) {
        Object result = left instanceof Number ? null : ask(left, Hook.inPlace(operator), right);
        result = result != null ? result : attempt(operator, left, right);
        if (result == null) {
            throw unsupported(operator.symbol() + "=", left, right);
        }
        return result;
    }

    private static @Nullable Object attempt(Operator operator, Object left, Object right) {
        if (Arithmetic.isNumber(left) && Arithmetic.isNumber(right)) {
            return Arithmetic.apply(operator, left, right);
        }
        Object result = ask(left, Hook.binary(operator), right);
        return result != null ? result : ask(right, Hook.reflected(operator), left);
    }

    /** What the hook of {@code self} answers, or null when it has none or declines. */
    static @Nullable Object ask(Object self, Hook<BiFunction<Object, Object, ?>> hook, Object other) {
        BiFunction<Object, Object, ?> function = Py.typeOf(self).hook(hook);
        Object result = function == null ? null : function.apply(self, other);
        return result == null ? null : Py.of(result);
    }

    private static DeckleException unsupported(String symbol, Object left, Object right) {
        String leftType = Py.typeName(left);
        String rightType = Py.typeName(right);
        String message = symbol.startsWith("+") && (left instanceof String || left instanceof PySequence)
                ? "can only concatenate " + leftType + " (not \"" + rightType + "\") to " + leftType
                : "unsupported operand type(s) for " + symbol + ": '" + leftType + "' and '" + rightType + "'";
        return Errors.hinted(TYPE_ERROR, message, hintFor(left, right));
    }

    static String hintFor(Object left, Object right) {
        for (Object operand : List.of(left, right)) {
            if (operand == NONE || operand instanceof PyCallable) {
                return Containers.hintFor(operand);
            }
        }
        boolean mixed = (left instanceof String && right instanceof Number)
                || (left instanceof Number && right instanceof String);
        return "the operands are " + Py.brief(left) + " and " + Py.brief(right)
                + (mixed ? ": convert one with str(), int() or float()" : "");
    }

    public static Object unary(Prefix operator, Object operand) {
        if (operator == Prefix.NOT) {
            return !Py.truth(operand);
        }
        Object result;
        if (Arithmetic.isNumber(operand)) {
            result = Arithmetic.apply(operator, Conversions.real(operand));
        } else {
            Function<Object, ?> function = Py.typeOf(operand).hook(Hook.unary(operator));
            result = function == null ? null : function.apply(operand);
        }
        if (result == null) {
            throw Errors.hinted(
                    TYPE_ERROR,
                    "bad operand type for unary " + operator.symbol() + ": '" + Py.typeName(operand) + "'",
                    Containers.hintFor(operand));
        }
        return Py.of(result);
    }
}
