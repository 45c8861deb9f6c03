package dev.deckle.interpreter.registry;

import static java.util.Objects.requireNonNull;

import dev.deckle.interpreter.value.PyIterator;
import dev.deckle.syntax.Operator;
import dev.deckle.syntax.Prefix;
import java.util.Collection;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * A key for one thing that Python's syntax or built-ins can ask of a value, such as its length.
 *
 * @param <F> the function that answers, whose first argument is the value
 */
@SuppressWarnings("UnusedTypeParameter") // PyType.hook gives the function back as an F.
public final class Hook<F> {
    public static final Hook<Function<Object, String>> REPR = new Hook<>();
    public static final Hook<Function<Object, String>> STR = new Hook<>();
    public static final Hook<BiFunction<Object, String, String>> FORMAT = new Hook<>();
    public static final Hook<Predicate<Object>> TRUTH = new Hook<>();
    public static final Hook<ToLongFunction<Object>> HASH = new Hook<>();
    public static final Hook<ToLongFunction<Object>> LENGTH = new Hook<>();
    public static final Hook<Function<Object, PyIterator>> ITERATE = new Hook<>();
    public static final Hook<BiPredicate<Object, Object>> CONTAINS = new Hook<>();
    public static final Hook<BiFunction<Object, Object, ?>> GET_ITEM = new Hook<>();
    public static final Hook<Setter<Object, Object>> SET_ITEM = new Hook<>();
    public static final Hook<BiConsumer<Object, Object>> DELETE_ITEM = new Hook<>();
    public static final Hook<BiFunction<Object, String, ?>> GET_ATTRIBUTE = new Hook<>();
    public static final Hook<Function<Object, Collection<String>>> ATTRIBUTE_NAMES = new Hook<>();
    public static final Hook<Setter<Object, String>> SET_ATTRIBUTE = new Hook<>();
    public static final Hook<ToLongFunction<Object>> INDEX = new Hook<>();
    public static final Hook<Function<Object, ?>> NUMBER = new Hook<>();
    public static final Hook<Function<Object, ?>> ABS = new Hook<>();
    public static final Hook<BiFunction<Object, Object, ?>> ROUND = new Hook<>();
    public static final Hook<Function<Object, ?>> ENTER = new Hook<>();
    public static final Hook<Consumer<Object>> EXIT = new Hook<>();

    private static final Map<Prefix, Hook<Function<Object, ?>>> UNARY = forEach(Prefix.class);
    private static final Map<Operator, Hook<BiFunction<Object, Object, ?>>> BINARY = forEach(Operator.class);
    private static final Map<Operator, Hook<BiFunction<Object, Object, ?>>> REFLECTED = forEach(Operator.class);
    private static final Map<Operator, Hook<BiFunction<Object, Object, ?>>> IN_PLACE = forEach(Operator.class);

    /** Assigns to an item or attribute. */
    public interface Setter<T, K> {
        void set(T self, K key, Object value);
    }

    private Hook() {}

    private static <E extends Enum<E>, F> Map<E, Hook<F>> forEach(Class<E> operators) {
        Map<E, Hook<F>> hooks = new EnumMap<>(operators);
        for (E operator : operators.getEnumConstants()) {
            hooks.put(operator, new Hook<>());
        }
        return hooks;
    }

    public static Hook<Function<Object, ?>> unary(Prefix operator) {
        return requireNonNull(UNARY.get(operator));
    }

    public static Hook<BiFunction<Object, Object, ?>> binary(Operator operator) {
        return requireNonNull(BINARY.get(operator));
    }

    public static Hook<BiFunction<Object, Object, ?>> reflected(Operator operator) {
        return requireNonNull(REFLECTED.get(operator));
    }

    public static Hook<BiFunction<Object, Object, ?>> inPlace(Operator operator) {
        return requireNonNull(IN_PLACE.get(operator));
    }
}
