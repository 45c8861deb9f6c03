package dev.deckle.notebook.kernel;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Names in order, each with a value or null. Every kept run has two, and a map would take four times the memory. */
final class Bindings {
    private static final Bindings NONE = new Bindings(Map.of());

    /** Each name, and then its value. */
    private final @Nullable Object[] pairs;

    static Bindings of(Map<String, @Nullable Object> map) {
        return map.isEmpty() ? NONE : new Bindings(map);
    }

    private Bindings(Map<String, @Nullable Object> map) {
        pairs = new Object[2 * map.size()];
        int at = 0;
        for (Map.Entry<String, @Nullable Object> entry : map.entrySet()) {
            pairs[at++] = entry.getKey();
            pairs[at++] = entry.getValue();
        }
    }

    List<String> names() {
        List<String> names = new ArrayList<>();
        forEach((name, value) -> names.add(name));
        return names;
    }

    void forEach(BiConsumer<String, @Nullable Object> action) {
        for (int at = 0; at < pairs.length; at += 2) {
            action.accept(name(at), pairs[at + 1]);
        }
    }

    private String name(int at) {
        return (String) requireNonNull(pairs[at]);
    }

    /** Whether no code could tell these values from those that the names have in {@code scope}. */
    boolean holdIn(Scope scope) {
        for (int at = 0; at < pairs.length; at += 2) {
            if (!Scope.same(pairs[at + 1], scope.get(name(at)))) {
                return false;
            }
        }
        return true;
    }
}
