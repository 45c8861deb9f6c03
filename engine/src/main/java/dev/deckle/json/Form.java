package dev.deckle.json;

import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * One {@code kind} of JSON object: which values take it, and how its other members are written and read.
 *
 * @param <T> the class of those values
 */
record Form<T>(
        String kind,
        Class<T> type,
        Predicate<T> when,
        BiConsumer<T, ValueWriter> writer,
        Function<JsonText, Object> reader) {

    static <T> Form<T> of(
            String kind, Class<T> type, BiConsumer<T, ValueWriter> writer, Function<JsonText, Object> reader) {
        return new Form<>(kind, type, value -> true, writer, reader);
    }

    boolean describes(Object value) {
        return type.isInstance(value) && when.test(type.cast(value));
    }

    void write(Object value, ValueWriter out) {
        writer.accept(type.cast(value), out);
    }
}
