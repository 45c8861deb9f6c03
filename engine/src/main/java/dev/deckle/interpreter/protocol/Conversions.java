package dev.deckle.interpreter.protocol;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.OVERFLOW_ERROR;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.number.Ints;
import dev.deckle.interpreter.registry.Hook;
import dev.deckle.interpreter.registry.PyType;
import dev.deckle.interpreter.value.Errors;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PySequence;
import java.lang.reflect.Array;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Values as truths and numbers, and Java's values as Python's. */
public final class Conversions {
    private enum Origin {
        PYTHON,
        INTEGER,
        FLOAT,
        LIST,
        MAP,
        ARRAY,
        OPTIONAL
    }

    private static final ClassValue<Origin> ORIGINS = new ClassValue<>() {
        @Override
        protected Origin computeValue(Class<?> type) {
            if (type.isArray()) {
                return Origin.ARRAY;
            } else if (type.getName().startsWith("dev.deckle.")) {
                return Origin.PYTHON;
            } else if (Number.class.isAssignableFrom(type)) {
                return type == Float.class ? Origin.FLOAT : Origin.INTEGER;
            } else if (Collection.class.isAssignableFrom(type)) {
                return Origin.LIST;
            }
            return Map.class.isAssignableFrom(type)
                    ? Origin.MAP
                    : type == Optional.class ? Origin.OPTIONAL : Origin.PYTHON;
        }
    };

    private Conversions() {}

    public static Object fromJava(Object value) {
        if (value instanceof Long
                || value instanceof Double
                || value instanceof String
                || value instanceof Boolean
                || value == NONE) {
            return value;
        }
        return switch (ORIGINS.get(value.getClass())) {
            case PYTHON -> value;
            case INTEGER -> value instanceof BigInteger big ? Ints.of(big) : (Object) ((Number) value).longValue();
            case FLOAT -> ((Float) value).doubleValue();
            case LIST -> PyList.from((Collection<?>) value);
            case MAP -> PyDict.from((Map<?, ?>) value);
            case OPTIONAL -> Py.of(((Optional<?>) value).orElse(null));
            case ARRAY -> {
                Object[] items = PySequence.allocate(Array.getLength(value));
                Arrays.setAll(items, i -> Py.of(Array.get(value, i)));
                yield PyList.wrap(items);
            }
        };
    }

    public static boolean truth(Object value) {
        if (value instanceof Number number) {
            return number instanceof BigInteger || number.doubleValue() != 0;
        } else if (value instanceof String text) {
            return !text.isEmpty();
        } else if (value instanceof PySequence sequence) {
            return !sequence.isEmpty();
        } else if (value == NONE) {
            return false;
        }
        PyType type = Py.typeOf(value);
        Predicate<Object> truth = type.hook(Hook.TRUTH);
        ToLongFunction<Object> length = type.hook(Hook.LENGTH);
        return truth != null ? truth.test(value) : length == null || length.applyAsLong(value) > 0;
    }

    public static long index(Object value) {
        if (value instanceof Boolean flag) {
            return flag ? 1 : 0;
        } else if (value instanceof BigInteger) {
            throw OVERFLOW_ERROR.of("%s is too large here; it must fit 64 bits", Py.brief(value));
        }
        ToLongFunction<Object> index = Py.typeOf(value).hook(Hook.INDEX);
        if (index == null) {
            throw Errors.hinted(
                    TYPE_ERROR,
                    "'" + Py.typeName(value) + "' object cannot be interpreted as an integer",
                    value instanceof Double
                            ? "it is " + Py.brief(value) + ": use int(x), or // to divide"
                            : "it is " + Py.brief(value));
        }
        return index.applyAsLong(value);
    }

    /** The int of any size that a value stands for. A float is refused. */
    public static Number integer(Object value) {
        return value instanceof BigInteger big ? big : (Number) Py.index(value);
    }

    /** The int or float that a value stands for, or null. */
    public static @Nullable Number number(Object value) {
        if (value instanceof Number number) {
            return number;
        } else if (value instanceof Boolean) {
            return index(value);
        }
        Function<Object, ?> number = Py.typeOf(value).hook(Hook.NUMBER);
        return number == null ? null : number(Py.of(number.apply(value)));
    }

    /** The int or float that a value stands for. */
    public static Number real(Object value) {
        Number number = number(value);
        if (number == null) {
            throw Errors.hinted(
                    TYPE_ERROR, "must be real number, not " + Py.typeName(value), "it is " + Py.brief(value));
        }
        return number;
    }

    public static double toDouble(Object value) {
        Number number = real(value);
        double result = number.doubleValue();
        if (number instanceof BigInteger && Double.isInfinite(result)) {
            throw OVERFLOW_ERROR.of("int too large to convert to float");
        }
        return result;
    }
}
