package dev.deckle.interpreter.value;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.deckle.runtime.ErrorKind.RUNTIME_ERROR;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import dev.deckle.interpreter.Py;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Census;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Python's {@code dict}: entries in order of insertion, found through a table of their positions. Keys compare as in
 * Python, so 1, 1.0 and True are one key.
 */
public class PyDict extends AbstractMap<Object, Object> implements Census.Marked {
    private static final int BYTES_PER_ENTRY = 20 + 2 * Census.BOX_BYTES;
    private static final int[] NO_TABLE = new int[1];

    /** One more than an entry's position, or 0 where the table is free. */
    private int[] table = NO_TABLE;

    private int[] hashes = NO_TABLE;
    /** Null where an entry has been removed. */
    private @Nullable Object[] keys = {};

    private @Nullable Object[] values = keys;
    private int first;
    private int end;
    private int tableLoad;
    private int size;
    private transient int lastCensus;

    public PyDict() {
        Budget.current().charge(BYTES_PER_ENTRY);
    }

    /** A dict of Java keys and values, each passed through {@link Py#of}. */
    public static PyDict from(Map<?, ?> map) {
        PyDict dict = new PyDict();
        map.forEach((key, value) -> dict.put(Py.of(key), Py.of(value)));
        return dict;
    }

    /**
     * A dict of the same keys, which takes over {@code newValues}. It hashes nothing, so it is the quick way to make many
     * records. No key may have been removed from this one.
     */
    public PyDict withValues(Object[] newValues) {
        checkArgument(newValues.length == size && tableLoad == size, "it needs one value for each key");
        Budget.current().charge((long) size * BYTES_PER_ENTRY);
        PyDict dict = new PyDict();
        dict.table = table.clone();
        dict.hashes = Arrays.copyOf(hashes, size);
        dict.keys = Arrays.copyOf(keys, size);
        dict.values = newValues;
        dict.end = size;
        dict.tableLoad = size;
        dict.size = size;
        return dict;
    }

    /** A dict of the same kind with nothing in it. The kinds in {@code collections} differ in this and the next two. */
    public PyDict emptyLike() {
        return new PyDict();
    }

    /** What a subscript gives for a key that it lacks. */
    public Object missing(Object key) {
        throw Errors.missingKey(key, this);
    }

    /** What its repr shows after its type's name, or null if that is only braces. */
    public @Nullable PyTuple reprArguments() {
        return null;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public boolean containsKey(Object key) {
        return find(key, hash(key)) >= 0;
    }

    @Override
    public @Nullable Object get(Object key) {
        int at = find(key, hash(key));
        return at < 0 ? null : values[at];
    }

    @Override
    public @Nullable Object put(Object key, Object value) {
        int hash = hash(key);
        int at = find(key, hash);
        if (at < 0) {
            if (tableLoad == keys.length) {
                rebuild();
            }
            append(key, hash, value);
            size++;
            return null;
        }
        Object old = values[at];
        values[at] = value;
        return old;
    }

    @Override
    public @Nullable Object remove(Object key) {
        int at = find(key, hash(key));
        if (at < 0) {
            return null;
        }
        Object old = values[at];
        keys[at] = null;
        values[at] = null;
        size--;
        // Trimming both ends keeps a dict that is used as a queue or a stack linear.
        while (end > 0 && keys[end - 1] == null) {
            end--;
        }
        first = Math.min(first, end);
        while (first < end && keys[first] == null) {
            first++;
        }
        return old;
    }

    @Override
    public void clear() {
        table = NO_TABLE;
        hashes = NO_TABLE;
        keys = new Object[0];
        values = keys;
        first = 0;
        end = 0;
        tableLoad = 0;
        size = 0;
    }

    private static int hash(Object key) {
        return (int) ((Py.hash(key) * 0x9E3779B97F4A7C15L) >>> 32);
    }

    @SuppressWarnings("ReferenceEquality") // A short way only.
    private int find(Object key, int hash) {
        int mask = table.length - 1;
        for (int slot = hash & mask, probes = 1; table[slot] != 0; slot = (slot + probes++) & mask) {
            int at = table[slot] - 1;
            Object candidate = keys[at];
            if (candidate != null && hashes[at] == hash && (candidate == key || Py.equal(candidate, key))) {
                return at;
            }
            if ((probes & 15) == 0) {
                Budget.current().poll(16);
            }
        }
        return -1;
    }

    private void append(Object key, int hash, @Nullable Object value) {
        int mask = table.length - 1;
        int slot = hash & mask;
        for (int probes = 1; table[slot] != 0; probes++) {
            slot = (slot + probes) & mask;
        }
        hashes[end] = hash;
        keys[end] = key;
        values[end] = value;
        table[slot] = ++end;
        tableLoad++;
    }

    private void rebuild() {
        long capacity = Math.max(4, Long.highestOneBit(size + (size >> 1)) << 1);
        Budget.current().charge(capacity * BYTES_PER_ENTRY - 2L * Census.BOX_BYTES * size);
        @Nullable Object[] oldKeys = keys;
        @Nullable Object[] oldValues = values;
        int[] oldHashes = hashes;
        int oldEnd = end;
        table = new int[Math.toIntExact(2 * capacity)];
        hashes = new int[(int) capacity];
        keys = new Object[(int) capacity];
        values = new Object[(int) capacity];
        first = 0;
        end = 0;
        tableLoad = 0;
        for (int i = 0; i < oldEnd; i++) {
            Object key = oldKeys[i];
            if (key != null) {
                append(key, oldHashes[i], oldValues[i]);
            }
        }
    }

    /** Walks the entries, giving what {@code view} makes of each key and value. */
    public PyIterator pyIterator(String name, boolean backwards, BinaryOperator<Object> view) {
        return new PyIterator(name) {
            private final int expectedSize = size;
            private int position = backwards ? end - 1 : first;
            private boolean done;

            @Override
            public @Nullable Object next() {
                if (!done && size != expectedSize) {
                    throw Errors.hinted(
                            RUNTIME_ERROR, "dictionary changed size during iteration", "loop over list(d) instead");
                }
                while (!done && position >= 0 && position < end) {
                    int at = position;
                    position += backwards ? -1 : 1;
                    Object key = keys[at];
                    if (key != null) {
                        return view.apply(key, requireNonNull(values[at]));
                    }
                    Budget.current().poll();
                }
                done = true;
                return null;
            }
        };
    }

    @Override
    public Set<Map.Entry<Object, Object>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return size;
            }

            @Override
            public Iterator<Map.Entry<Object, Object>> iterator() {
                return Iterators.transform(
                        Py.iterate(pyIterator("dict_itemiterator", false, Map::entry))
                                .iterator(),
                        item -> {
                            Map.Entry<?, ?> entry = (Map.Entry<?, ?>) item;
                            return Map.entry(entry.getKey(), entry.getValue());
                        });
            }
        };
    }

    @Override
    public String toString() {
        return Py.brief(this);
    }

    @Override
    public int mark(int census) {
        int earlier = lastCensus;
        lastCensus = census;
        return earlier;
    }
}
