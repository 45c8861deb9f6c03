package dev.deckle.runtime;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the memory that is reachable from some roots. It reads the fields of Deckle's own objects, lambdas among
 * them, by reflection, so a new type cannot forget to be counted; the JDK's collections are read through their API.
 */
public final class Census {
    /** Marks what all evaluations share, such as the built-in functions. A census does not look inside it. */
    public interface Shared {}

    /**
     * A type that comes by the million, and shares its arrays with nothing. It notes for itself that it has been counted,
     * which is many times quicker than a set of all that have been, and takes no memory.
     */
    public interface Marked {
        /** Stores {@code census}, and gives what was stored before. */
        int mark(int census);
    }

    /** A type that keeps count of its own memory. What it refers to must be counted by some other way to it. */
    public interface Sized {
        long bytes();
    }

    /** The size of an int or a float that is an object. */
    public static final int BOX_BYTES = 24;

    private static final int HEADER = 12;
    private static final int ARRAY_HEADER = 16;
    private static final int REFERENCE = 4;
    private static final int MAP_ENTRY = 48;

    /** Below this size, counting a shared leaf twice costs less than remembering it. */
    private static final int SMALL_LEAF = 128;

    private static final AtomicInteger TAKEN = new AtomicInteger();
    private static final ClassValue<Layout> LAYOUTS = new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
            return new Layout(type);
        }
    };

    private final int number = TAKEN.incrementAndGet();
    private final Budget budget = Budget.current();
    private final IdentitySet seen = new IdentitySet();
    private final Deque<Object> pending = new ArrayDeque<>();

    /** Small leaves by their hash, so that the keys of many records, or the zeros of a list, count only once. */
    private final @Nullable Object[] recent = new Object[512];

    private long bytes;

    /** What is the same for all objects of a class. */
    private static final class Layout {
        private final boolean free;
        private final boolean marked;
        private final boolean sized;
        private final Field[] references;
        private final int bytes;

        Layout(Class<?> type) {
            List<Field> found = new ArrayList<>();
            int size = HEADER;
            for (Class<?> c = type; c != null && c.getName().startsWith("dev.deckle."); c = c.getSuperclass()) {
                for (Field field : c.getDeclaredFields()) {
                    if (!Modifier.isStatic(field.getModifiers())) {
                        size += width(field.getType());
                        if (!field.getType().isPrimitive() && field.trySetAccessible()) {
                            found.add(field);
                        }
                    }
                }
            }
            this.free =
                    Shared.class.isAssignableFrom(type) || Enum.class.isAssignableFrom(type) || type == Boolean.class;
            this.marked = Marked.class.isAssignableFrom(type);
            this.sized = Sized.class.isAssignableFrom(type);
            this.references = found.toArray(new Field[0]);
            this.bytes = (size + 7) & -8;
        }
    }

    private Census() {}

    public static long measure(Object root) {
        return of(root).bytes;
    }

    /** With what it takes to count it all, which for the smallest objects is nearly as much again. */
    static long measureWithCensus(Object root) {
        Census census = of(root);
        return census.bytes + census.seen.bytes();
    }

    private static Census of(Object root) {
        Census census = new Census();
        census.reach(root);
        while (!census.pending.isEmpty()) {
            census.open(census.pending.pop());
        }
        return census;
    }

    /** The size of a string. Whether Java keeps a char in one byte or in two is its secret, so each counts as two. */
    public static long textBytes(long chars) {
        return 2 * chars + BOX_BYTES + ARRAY_HEADER;
    }

    private static int width(Class<?> type) {
        return type == long.class || type == double.class ? 8 : type == byte.class || type == boolean.class ? 1 : 4;
    }

    private void reach(@Nullable Object value) {
        if (value instanceof Double || value instanceof Long) {
            countCommon(value, BOX_BYTES);
        } else if (value instanceof String text) {
            countCommon(value, textBytes(text.length()));
        } else if (value != null) {
            reachRarer(value, LAYOUTS.get(value.getClass()));
        }
    }

    @SuppressWarnings("ReferenceEquality") // An equal object takes memory of its own.
    private void countCommon(Object leaf, long size) {
        int slot = size > SMALL_LEAF ? 0 : (leaf.hashCode() * 0x9E3779B9) >>> 23;
        if (recent[slot] != leaf) {
            recent[slot] = leaf;
            countLeaf(leaf, size);
        }
    }

    private void countLeaf(Object leaf, long size) {
        if (size <= SMALL_LEAF || seen.add(leaf)) {
            bytes += size;
        }
    }

    private void reachRarer(Object value, Layout layout) {
        if (layout.marked) {
            if (((Marked) value).mark(number) != number) {
                pending.push(value);
            }
        } else if (layout.sized) {
            countLeaf(value, ((Sized) value).bytes());
        } else if (value instanceof Bytes text) {
            countLeaf(value, layout.bytes + ARRAY_HEADER + (long) text.length());
        } else if (value instanceof BigInteger big) {
            countLeaf(value, 2 * BOX_BYTES + ARRAY_HEADER + big.bitLength() / 8);
        } else if (value instanceof StringBuilder text) {
            countLeaf(value, textBytes(text.capacity()));
        } else if (value.getClass().isArray() && !(value instanceof Object[])) {
            countLeaf(value, arrayBytes(value));
        } else if (!layout.free && seen.add(value)) {
            pending.push(value);
        }
    }

    /** The size of an array, without what it refers to. */
    public static long arrayBytes(Object array) {
        return (ARRAY_HEADER + (long) width(array.getClass().getComponentType()) * Array.getLength(array) + 7) & -8;
    }

    private void open(Object value) {
        budget.poll();
        if (value.getClass().isArray()) {
            openArray(value);
            return;
        }
        Layout layout = LAYOUTS.get(value.getClass());
        bytes += layout.bytes;
        for (Field field : layout.references) {
            Object part = read(field, value);
            if (layout.marked && part != null && field.getType().isArray()) {
                openArray(part);
            } else {
                reach(part);
            }
        }
        if (layout.references.length == 0) {
            openContents(value);
        }
    }

    private void openArray(Object array) {
        bytes += arrayBytes(array);
        if (array instanceof Object[] items) {
            budget.poll(items.length >> 2);
            for (Object item : items) {
                reach(item);
            }
        }
    }

    private void openContents(Object value) {
        if (value instanceof Collection<?> items) {
            bytes += BOX_BYTES + (long) (items instanceof Set ? MAP_ENTRY : REFERENCE) * items.size();
            items.forEach(this::reach);
        } else if (value instanceof Map<?, ?> map) {
            bytes += BOX_BYTES + (long) MAP_ENTRY * map.size();
            map.forEach((key, item) -> {
                reach(key);
                reach(item);
            });
        } else if (value instanceof Map.Entry<?, ?> entry) {
            reach(entry.getKey());
            reach(entry.getValue());
        } else if (value instanceof Optional<?> optional) {
            optional.ifPresent(this::reach);
        }
    }

    private static @Nullable Object read(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
