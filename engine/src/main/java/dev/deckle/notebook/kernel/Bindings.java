package dev.deckle.notebook.kernel;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Names in order, each with a value or null. Every kept run has two, and a map would take four times the memory. */
final class Bindings {
    private final String[] names;
    private final @Nullable Object[] values;

    Bindings(Map<String, @Nullable Object> map) {
        this.names = map.keySet().toArray(new String[0]);
        this.values = map.values().toArray();
    }

    List<String> names() {
        return Arrays.asList(names);
    }

    void forEach(BiConsumer<String, @Nullable Object> action) {
        for (int i = 0; i < names.length; i++) {
            action.accept(names[i], values[i]);
        }
    }

    /** Whether no code could tell these values from those that the names have in {@code scope}. */
    boolean holdIn(Scope scope) {
        for (int i = 0; i < names.length; i++) {
            if (!Scope.same(values[i], scope.get(names[i]))) {
                return false;
            }
        }
        return true;
    }
}
