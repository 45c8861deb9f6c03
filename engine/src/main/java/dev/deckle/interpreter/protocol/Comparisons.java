package dev.deckle.interpreter.protocol;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.number.Arithmetic;
import dev.deckle.interpreter.registry.Hook;
import dev.deckle.interpreter.text.CodePoints;
import dev.deckle.interpreter.text.Search;
import dev.deckle.interpreter.value.Errors;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Bytes;
import dev.deckle.syntax.Operator;

/** Equality, order, identity and membership. */
public final class Comparisons {
    private Comparisons() {}

    /** The value of {@code left operator right}, which for a tensor is not a bool. */
    public static Object apply(Operator operator, Object left, Object right) {
        return switch (operator) {
            case IS -> identical(left, right);
            case IS_NOT -> !identical(left, right);
            case IN -> Containers.contains(right, left);
            case NOT_IN -> !Containers.contains(right, left);
            default -> compare(operator, left, right);
        };
    }

    /** Numbers and strings have no identity apart from their value, so that boxing and interning never show. */
    @SuppressWarnings("ReferenceEquality") // This is Python's `is`.
    private static boolean identical(Object left, Object right) {
        boolean byValue = Arithmetic.isNumber(left) || left instanceof String || left instanceof Bytes;
        return left == right
                || (byValue
                        && left.getClass() == right.getClass()
                        && (left instanceof Double ? left.equals(right) : equal(left, right)));
    }

    @SuppressWarnings("ReferenceEquality") // Containers take an object to equal itself, even NaN.
    public static boolean equal(Object left, Object right) {
        if (left instanceof String a && right instanceof String b) {
            Search.pollFor(a.length() >> 3);
            return a.equals(b);
        }
        return left == right || Py.truth(compare(Operator.EQUAL, left, right));
    }

    public static boolean less(Object left, Object right) {
        return (left instanceof Long a && right instanceof Long b)
                ? a < b
                : Py.truth(compare(Operator.LESS, left, right));
    }

    private static Object compare(Operator operator, Object left, Object right) {
        if (left instanceof Long a && right instanceof Long b) {
            return operator.holds(Long.compare(a, b));
        } else if (left instanceof Double a && right instanceof Double b) {
            return Arithmetic.compare(operator, a.doubleValue(), b.doubleValue());
        } else if (left instanceof String a && right instanceof String b) {
            return operator == Operator.EQUAL ? equal(a, b) : operator.holds(CodePoints.compare(a, b));
        } else if (Arithmetic.isNumber(left) && Arithmetic.isNumber(right)) {
            return Arithmetic.compare(operator, Conversions.real(left), Conversions.real(right));
        } else if (left instanceof PySequence a && left.getClass() == right.getClass()) {
            return compareItems(operator, a, (PySequence) right);
        }
        Object result = Operators.ask(left, Hook.binary(operator), right);
        result = result != null ? result : Operators.ask(right, Hook.binary(operator.swapped()), left);
        if (result != null) {
            return result;
        } else if (operator == Operator.NOT_EQUAL) {
            return !Py.truth(compare(Operator.EQUAL, left, right));
        } else if (operator == Operator.EQUAL) {
            return definesEquality(left) ? identical(left, right) : left.equals(right);
        }
        throw Errors.hinted(
                TYPE_ERROR,
                "'" + operator.symbol() + "' not supported between instances of '" + Py.typeName(left) + "' and '"
                        + Py.typeName(right) + "'",
                Operators.hintFor(left, right));
    }

    /** Whether Python's idea of its equality differs from Java's. */
    static boolean definesEquality(Object value) {
        return value instanceof PySequence || Py.typeOf(value).hook(Hook.binary(Operator.EQUAL)) != null;
    }

    private static Object compareItems(Operator operator, PySequence left, PySequence right) {
        boolean equality = operator == Operator.EQUAL || operator == Operator.NOT_EQUAL;
        if (equality && left.size() != right.size()) {
            return operator == Operator.NOT_EQUAL;
        }
        Budget budget = Budget.current();
        budget.enter();
        try {
            for (int i = 0; i < left.size() && i < right.size(); i++) {
                budget.poll();
                if (!equal(left.get(i), right.get(i))) {
                    return equality ? operator == Operator.NOT_EQUAL : compare(operator, left.get(i), right.get(i));
                }
            }
            return operator.holds(Integer.compare(left.size(), right.size()));
        } finally {
            budget.leave();
        }
    }
}
