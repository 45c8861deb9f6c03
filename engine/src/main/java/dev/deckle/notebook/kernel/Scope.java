package dev.deckle.notebook.kernel;

import dev.deckle.notebook.Cell;
import dev.deckle.runtime.Bytes;
import dev.deckle.runtime.RandomState;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The global names as they stand between two cells. */
final class Scope {
    /** A name that code cannot spell, which a cell reads by drawing and binds by setting the seed. */
    static final String SEED = "<seed>";

    /** As {@link #SEED}, read by listing the uploaded files. */
    static final String FILES = "<files>";

    /** As {@link #SEED}, read when a misspelt name is matched against the others. */
    static final String NAMES = "<names>";

    private static final String FILE = "<file>";

    private final Map<String, Object> values;
    private final Map<String, String> binders = new LinkedHashMap<>();

    Scope(Plan plan) {
        this.values = new LinkedHashMap<>(plan.given());
    }

    /** As {@link #SEED}, read by loading this file. */
    static String file(String name) {
        return FILE + name;
    }

    /** The files whose loading some of {@code names} stand for. */
    static Set<String> files(Collection<String> names) {
        return names.stream()
                .filter(name -> name.startsWith(FILE))
                .map(name -> name.substring(FILE.length()))
                .collect(Collectors.toSet());
    }

    /** A value, a {@link Missing}, or null. */
    @Nullable
    Object get(String name) {
        return name.equals(NAMES) ? String.join(" ", new TreeSet<>(binders.keySet())) : values.get(name);
    }

    /** The cell that bound each name, for the names that code can read. */
    Map<String, String> binders() {
        return binders;
    }

    /** @param writes null where a name was deleted */
    void bind(String cell, Bindings writes) {
        writes.forEach((name, value) -> {
            values.compute(name, (key, old) -> value);
            binders.remove(name);
            if (value != null && !name.equals(SEED)) {
                binders.put(name, cell);
            }
        });
    }

    /** The start of a cell's random stream. */
    RandomState random(String cell) {
        return Cell.random((Long) Objects.requireNonNull(values.get(SEED)), cell);
    }

    /** Whether no code could tell the two apart. */
    @SuppressWarnings("ReferenceEquality") // Two equal lists differ once one of them is changed.
    static boolean same(@Nullable Object one, @Nullable Object other) {
        boolean plain = one instanceof Number
                || one instanceof String
                || one instanceof Boolean
                || one instanceof Bytes
                || one instanceof Missing;
        return one == other || (plain && Objects.equals(one, other));
    }
}
