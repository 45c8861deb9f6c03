package dev.deckle.runtime;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the memory that is reachable from some roots. It reads the fields of Deckle's own objects, lambdas among
 * them, by reflection, so a new type cannot forget to be counted; the JDK's collections are read through their API.
 */
public final class Census {
    /** Marks what all evaluations share, such as the built-in functions. A census does not look inside it. */
    public interface Shared {}

    private static final int HEADER = 16;
    private static final int REFERENCE = 4;
    private static final int MAP_ENTRY = 48;
    /** Below this size, counting a shared leaf twice costs less than remembering it. */
    private static final int SMALL_LEAF = 64;

    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            List<Field> fields = new ArrayList<>();
            for (Class<?> c = type; c != null && c.getName().startsWith("dev.deckle."); c = c.getSuperclass()) {
                for (Field field : c.getDeclaredFields()) {
                    if (!Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
                        fields.add(field);
                    }
                }
            }
            return List.copyOf(fields);
        }
    };

    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Deque<Object> pending = new ArrayDeque<>();
    private long bytes;

    private Census() {}

    public static long measure(Object root) {
        Census census = new Census();
        census.reach(root);
        Budget budget = Budget.current();
        while (!census.pending.isEmpty()) {
            budget.poll();
            census.open(census.pending.pop());
        }
        return census.bytes;
    }

    private void reach(@Nullable Object value) {
        if (value == null || value instanceof Shared || value instanceof Enum || value instanceof Boolean) {
            return;
        }
        long leaf = leafBytes(value);
        if (leaf < 0) {
            if (seen.add(value)) {
                pending.push(value);
            }
        } else if (leaf <= SMALL_LEAF || seen.add(value)) {
            bytes += leaf;
        }
    }

    /** The size of a value that refers to no other, or -1. */
    private static long leafBytes(Object value) {
        if (value instanceof BigInteger big) {
            return 3L * HEADER + big.bitLength() / 8;
        } else if (value instanceof Number) {
            return HEADER;
        } else if (value instanceof CharSequence text) {
            return 2 * HEADER + (long) text.length();
        } else if (value instanceof Bytes text) {
            return 2 * HEADER + (long) text.length();
        }
        Class<?> element = value.getClass().getComponentType();
        if (element == null || !element.isPrimitive()) {
            return -1;
        }
        long width = element == long.class || element == double.class ? 8 : element == byte.class ? 1 : 4;
        return HEADER + width * Array.getLength(value);
    }

    private void open(Object value) {
        List<Field> fields = FIELDS.get(value.getClass());
        bytes += HEADER + (long) REFERENCE * fields.size();
        if (!fields.isEmpty()) {
            fields.forEach(field -> reachField(value, field));
        } else if (value instanceof Object[] array) {
            bytes += (long) REFERENCE * array.length;
            for (Object item : array) {
                reach(item);
            }
        } else if (value instanceof Collection<?> items) {
            bytes += (long) (items instanceof Set ? MAP_ENTRY : REFERENCE) * items.size();
            items.forEach(this::reach);
        } else if (value instanceof Map<?, ?> map) {
            bytes += (long) MAP_ENTRY * map.size();
            map.forEach((key, item) -> {
                reach(key);
                reach(item);
            });
        }
    }

    private void reachField(Object owner, Field field) {
        try {
            if (!field.getType().isPrimitive()) {
                reach(field.get(owner));
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
