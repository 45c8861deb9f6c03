package dev.deckle.interpreter.value;

import dev.deckle.interpreter.Py;
import dev.deckle.runtime.Budget;
import java.util.Iterator;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A Python iterator. Whoever loops over one polls the budget; {@link Py#iterate} does. */
public abstract class PyIterator {
    private static final int BYTES = 48;

    private final String name;

    protected PyIterator(String name) {
        Budget.current().charge(BYTES);
        this.name = name;
    }

    /** The next value, or null when there are no more. */
    public abstract @Nullable Object next();

    /** What Python calls this kind of iterator. */
    public final String name() {
        return name;
    }

    /** Adapts a Java iterator over {@code source}, which is kept so that it still counts as live memory. */
    public static PyIterator over(Object source, Iterator<?> values) {
        return new Adapter(source, values);
    }

    /** Gives what {@code step} does until that is null. Each step counts as a call, since it may draw on other iterators. */
    public static PyIterator of(String name, Supplier<@Nullable Object> step) {
        return new PyIterator(name) {
            @Override
            public @Nullable Object next() {
                return Budget.deeper(step);
            }
        };
    }

    /** Gives {@code item} of each index below {@code length}. */
    public static PyIterator indexed(String name, long length, LongFunction<?> item) {
        return new PyIterator(name) {
            private long index;

            @Override
            public @Nullable Object next() {
                return index < length ? Py.of(item.apply(index++)) : null;
            }
        };
    }

    private static final class Adapter extends PyIterator {
        private final Iterator<?> values;
        private @Nullable Object source;

        Adapter(Object source, Iterator<?> values) {
            super("iterator");
            this.source = source;
            this.values = values;
        }

        @Override
        public @Nullable Object next() {
            if (source != null && values.hasNext()) {
                return Py.of(values.next());
            }
            source = null;
            return null;
        }
    }
}
