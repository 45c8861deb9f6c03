package dev.deckle.structured.data;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static java.util.Objects.requireNonNull;

import com.google.common.math.LongMath;
import dev.deckle.runtime.Budget;
import dev.deckle.structured.NestSpec;
import dev.deckle.structured.TypeSpec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The steps that read several datasets. */
final class Combined {
    private Combined() {}

    static Dataset zip(Object datasets) {
        if (datasets instanceof Dataset single) {
            return single;
        } else if (datasets instanceof Map<?, ?> named) {
            return new Zipped(List.copyOf(named.keySet()), named.values());
        } else if (datasets instanceof List<?> items) {
            return new Zipped(null, items);
        }
        throw TYPE_ERROR.of("zip takes datasets, in tuples or dicts, and nothing else");
    }

    static Dataset concatenate(Dataset first, Dataset second) {
        Dataset both = new Concatenated(first, second);
        both.elementSpec();
        return both;
    }

    private static final class Zipped extends Dataset {
        /** Null for a tuple. */
        private final @Nullable List<?> keys;

        Zipped(@Nullable List<?> keys, Collection<?> datasets) {
            super("zip", datasets.stream().map(Combined::zip).toList());
            if (datasets.isEmpty()) {
                throw TYPE_ERROR.of("zip needs at least one dataset");
            }
            this.keys = keys;
        }

        private <T> Map<Object, T> named(List<?> names, List<T> items) {
            Map<Object, T> named = new LinkedHashMap<>();
            for (int i = 0; i < names.size(); i++) {
                named.put(names.get(i), items.get(i));
            }
            return named;
        }

        private TypeSpec spec(IntFunction<TypeSpec> ofInput) {
            List<TypeSpec> specs =
                    IntStream.range(0, inputs().size()).mapToObj(ofInput).toList();
            return keys == null ? NestSpec.of(specs) : NestSpec.of(named(keys, specs));
        }

        @Override
        public TypeSpec elementSpec() {
            return spec(i -> inputs().get(i).elementSpec());
        }

        @Override
        TypeSpec stackingSpec(Object element) {
            return spec(i -> inputs().get(i)
                    .stackingSpec(requireNonNull(
                            keys == null ? ((List<?>) element).get(i) : ((Map<?, ?>) element).get(keys.get(i)))));
        }

        @Override
        public long cardinality() {
            Budget.current().poll();
            long least = INFINITE;
            for (Dataset input : inputs()) {
                long own = input.cardinality();
                if (own == UNKNOWN) {
                    return UNKNOWN;
                }
                least = least == INFINITE || (own != INFINITE && own < least) ? own : least;
            }
            return least;
        }

        @Override
        public Cursor open() {
            Budget.current().charge((long) Long.BYTES * inputs().size());
            List<Cursor> cursors = inputs().stream().map(Dataset::open).toList();
            return new Cursor() {
                @Override
                public @Nullable Object next() {
                    List<Object> items = new ArrayList<>(cursors.size());
                    try (Budget.Hold ignored = Budget.current().hold(items)) {
                        for (Cursor cursor : cursors) {
                            Object item = cursor.next();
                            if (item == null) {
                                return null;
                            }
                            items.add(item);
                        }
                    }
                    return keys == null ? items : named(keys, items);
                }
            };
        }
    }

    private static final class Concatenated extends Dataset {
        private final Dataset first;
        private final Dataset second;

        Concatenated(Dataset first, Dataset second) {
            super("concatenate", List.of(first, second));
            this.first = first;
            this.second = second;
        }

        @Override
        public TypeSpec elementSpec() {
            TypeSpec one = first.elementSpec();
            TypeSpec other = second.elementSpec();
            TypeSpec common = one.commonSupertype(other);
            if (common == null) {
                throw TYPE_ERROR.of(
                        "datasets of %s and of %s cannot be concatenated; they may differ only in shape", one, other);
            }
            return common;
        }

        @Override
        public long cardinality() {
            Budget.current().poll();
            long one = first.cardinality();
            long other = second.cardinality();
            if (one == INFINITE || other == INFINITE) {
                return INFINITE;
            }
            return one == UNKNOWN || other == UNKNOWN ? UNKNOWN : LongMath.saturatedAdd(one, other);
        }

        @Override
        public Cursor open() {
            return new Cursor() {
                private Cursor current = first.open();
                private boolean onSecond;

                @Override
                public @Nullable Object next() {
                    Budget.current().poll();
                    Object element = current.next();
                    if (element != null || onSecond) {
                        return element;
                    }
                    onSecond = true;
                    current = second.open();
                    return current.next();
                }
            };
        }
    }
}
