package dev.deckle.structured.data;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;

import com.google.common.math.LongMath;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Trial;
import dev.deckle.structured.TypeSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A step that chooses, repeats or reorders its input's elements, and changes none. */
abstract class Selected extends Dataset {
    final Dataset input;

    Selected(String step, Dataset input) {
        super(step, List.of(input));
        this.input = input;
    }

    @Override
    public final TypeSpec elementSpec() {
        return input.elementSpec();
    }

    @Override
    final TypeSpec stackingSpec(Object element) {
        return input.stackingSpec(element);
    }

    @Override
    public long cardinality() {
        return input.cardinality();
    }

    static final class Filter extends Selected {
        private final Predicate<Object> test;
        private final boolean endsAtFailure;

        Filter(String step, Dataset input, Predicate<Object> test, boolean endsAtFailure) {
            super(step, input);
            this.test = test;
            this.endsAtFailure = endsAtFailure;
        }

        @Override
        public long cardinality() {
            return UNKNOWN;
        }

        @Override
        public Cursor open() {
            Cursor elements = input.open();
            Picked rows = Picked.of(elements);
            return rows == null
                    ? passing(elements, test)
                    : rows.through(positions -> passing(positions, position -> test.test(rows.rowAt(position))));
        }

        private Cursor passing(Cursor elements, Predicate<Object> passes) {
            return new Cursor() {
                private boolean ended;

                @Override
                public @Nullable Object next() {
                    Budget budget = Budget.current();
                    for (Object element; !ended && (element = elements.next()) != null; ended = endsAtFailure) {
                        budget.poll();
                        if (passes.test(element)) {
                            return element;
                        }
                    }
                    return null;
                }
            };
        }
    }

    /** Skips some elements, then takes up to a limit, which is negative for none. */
    static final class Window extends Selected {
        private final long skipped;
        private final long limit;

        Window(String step, Dataset input, long skipped, long limit) {
            super(step, input);
            this.skipped = skipped;
            this.limit = limit;
        }

        @Override
        public long cardinality() {
            long all = input.cardinality();
            if (all < 0) {
                return all == INFINITE && limit >= 0 ? limit : all;
            }
            return Math.min(Math.max(all - skipped, 0), limit < 0 ? all : limit);
        }

        @Override
        public Cursor open() {
            Cursor elements = input.open();
            return new Cursor() {
                private long toSkip = skipped;
                private long left = limit < 0 ? Long.MAX_VALUE : limit;

                private Cursor reached() {
                    elements.skip(toSkip);
                    toSkip = 0;
                    return elements;
                }

                @Override
                public @Nullable Object next() {
                    if (left == 0) {
                        return null;
                    }
                    left--;
                    return reached().next();
                }

                @Override
                boolean canSlice() {
                    return elements.canSlice();
                }

                @Override
                @Nullable
                Object nextSlice(long size, TypeSpec batchSpec) {
                    Object slice = left == 0 ? null : reached().nextSlice(Math.min(size, left), batchSpec);
                    left -= slice == null ? 0 : Math.min(size, left);
                    return slice;
                }
            };
        }
    }

    static final class Shard extends Selected {
        private final long count;
        private final long index;

        Shard(Dataset input, long count, long index) {
            super("shard", input);
            if (index < 0 || index >= count) {
                throw INVALID_ARGUMENT.of("index is %d, but must be 0 or more and below num_shards, %d", index, count);
            }
            this.count = count;
            this.index = index;
        }

        @Override
        public long cardinality() {
            long all = input.cardinality();
            return all < 0 ? all : all / count + (index < all % count ? 1 : 0);
        }

        @Override
        public Cursor open() {
            Cursor elements = input.open();
            return new Cursor() {
                private long toSkip = index;

                @Override
                public @Nullable Object next() {
                    elements.skip(toSkip);
                    toSkip = count - 1;
                    return elements.next();
                }
            };
        }
    }

    static final class Repeat extends Selected {
        private final long count;

        Repeat(Dataset input, long count) {
            super("repeat", input);
            this.count = count;
        }

        @Override
        public long cardinality() {
            long once = input.cardinality();
            if (count == 0 || once == 0) {
                return 0;
            }
            return count < 0 ? INFINITE : once < 0 ? once : LongMath.saturatedMultiply(once, count);
        }

        @Override
        public Cursor open() {
            return new Cursor() {
                private long passesLeft = count < 0 ? Long.MAX_VALUE : count;
                private @Nullable Cursor pass;

                @Override
                public @Nullable Object next() {
                    Budget.current().poll();
                    Object element = pass == null ? null : pass.next();
                    if (element == null && passesLeft > 0) {
                        pass = input.open();
                        element = pass.next();
                        // A pass with nothing in it would be repeated for ever.
                        passesLeft = element == null ? 0 : passesLeft - 1;
                    }
                    return element;
                }
            };
        }
    }

    static final class Cache extends Selected {
        private @Nullable List<Object> kept;

        Cache(Dataset input) {
            super("cache", input);
        }

        @Override
        public Cursor open() {
            List<Object> all = kept;
            if (all != null) {
                return new Sources.Indexed(all.size()) {
                    @Override
                    Object at(long index) {
                        return all.get((int) index);
                    }
                };
            }
            Cursor elements = input.open();
            return new Cursor() {
                private final List<Object> seen = new ArrayList<>();

                @Override
                public @Nullable Object next() {
                    Budget budget = Budget.current();
                    try (Budget.Hold ignored = budget.hold(seen)) {
                        budget.charge(Long.BYTES);
                        Object element = elements.next();
                        if (element != null) {
                            seen.add(element);
                        } else if (kept == null && !Trial.isRunning()) {
                            kept = seen;
                        }
                        return element;
                    }
                }
            };
        }
    }
}
