package dev.deckle.notebook.kernel;

import static java.util.Objects.requireNonNull;

import dev.deckle.interpreter.eval.CompiledCode;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.interpreter.value.PySet;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.Bytes;
import dev.deckle.runtime.Census;
import dev.deckle.tensor.Tensor;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How to follow, copy and put back the state of one class's objects, one level deep. */
abstract class Layout {
    /** Never changes, and leads to nothing that does. */
    static final Layout CONSTANT = new Layout() {};

    /** Has state that cannot be read, as the JDK's iterators do. */
    static final Layout OPAQUE = new Layout() {};

    private static final Layout ELEMENTS = new Elements();

    private static final List<Class<?>> CONSTANT_TYPES = List.of(
            Census.Shared.class,
            CompiledCode.class,
            Enum.class,
            String.class,
            Boolean.class,
            Character.class,
            Bytes.class,
            OptionalInt.class,
            OptionalLong.class,
            Class.class,
            Throwable.class);

    private static final Set<Class<?>> MUTABLE_CONTAINERS = Set.of(
            ArrayList.class,
            ArrayDeque.class,
            HashSet.class,
            LinkedHashSet.class,
            TreeSet.class,
            Collections.newSetFromMap(new HashMap<>()).getClass(),
            HashMap.class,
            LinkedHashMap.class,
            IdentityHashMap.class,
            TreeMap.class);

    /** Containers that cannot be changed through themselves. Most of these classes are private. */
    private static final Pattern READ_ONLY_CONTAINER = Pattern.compile("java\\.util\\.(Optional|KeyValueHolder"
            + "|ImmutableCollections\\$.*|Collections\\$(Empty|Singleton|Copies|Unmodifiable).*)"
            + "|com\\.google\\.common\\.collect\\..*Immutable.*");

    private static final ClassValue<Layout> LAYOUTS = new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
            return describe(type);
        }
    };

    static Layout of(Object value) {
        return value instanceof Double || value instanceof Long || value instanceof String
                ? CONSTANT
                : LAYOUTS.get(value.getClass());
    }

    private static Layout describe(Class<?> type) {
        if (isConstant(type)) {
            return CONSTANT;
        } else if (type.isArray()) {
            return ELEMENTS;
        }
        boolean container = Collection.class.isAssignableFrom(type)
                || Map.class.isAssignableFrom(type)
                || Map.Entry.class.isAssignableFrom(type)
                || type == Optional.class;
        if (MUTABLE_CONTAINERS.contains(type)) {
            return new Contents(true);
        } else if (container && READ_ONLY_CONTAINER.matcher(type.getName()).matches()) {
            return new Contents(false);
        } else if (PySequence.class.isAssignableFrom(type)
                || PyDict.class.isAssignableFrom(type)
                || type == PySet.class) {
            return new PythonContainer(type);
        }
        return isJdk(type) ? OPAQUE : new Fields(type);
    }

    private static boolean isConstant(Class<?> type) {
        return type == Object.class
                || (Number.class.isAssignableFrom(type)
                        && !type.getPackageName().endsWith(".atomic"))
                // Buffers, shapes and partitions; a tensor itself can be told more of its shape.
                || (type.getPackageName().equals(Tensor.class.getPackageName())
                        && !type.isArray()
                        && type != Tensor.class)
                || CONSTANT_TYPES.stream().anyMatch(constant -> constant.isAssignableFrom(type));
    }

    private static boolean isJdk(Class<?> type) {
        return type.getModule() == Object.class.getModule();
    }

    /** Visits the objects that {@code owner} refers to. */
    void forEachPart(Object owner, Consumer<@Nullable Object> visitor) {}

    /** A copy of what can change in {@code owner} itself, or null if nothing can. */
    @Nullable
    Object copy(Object owner) {
        return null;
    }

    long bytes(Object copy) {
        return Census.arrayBytes(copy);
    }

    boolean matches(Object owner, Object copy) {
        return true;
    }

    void restore(Object owner, Object copy) {}

    @SuppressWarnings("ReferenceEquality") // An equal object in the place of another is a change.
    private static boolean identical(@Nullable Object[] these, @Nullable Object[] those) {
        for (int i = 0; i < these.length && i < those.length; i++) {
            if (these[i] != those[i]) {
                return false;
            }
        }
        return these.length == those.length;
    }

    /** An object whose fields can be read. A transient field of Deckle's is a cache, and no part of the state. */
    private static class Fields extends Layout {
        final List<Field> references = new ArrayList<>();
        private final List<Field> mutable = new ArrayList<>();

        Fields(Class<?> type) {
            for (Class<?> c = type; c != null && !isJdk(c); c = c.getSuperclass()) {
                int ignored = Modifier.STATIC | (c.getName().startsWith("dev.deckle.") ? Modifier.TRANSIENT : 0);
                for (Field field : c.getDeclaredFields()) {
                    if ((field.getModifiers() & ignored) == 0) {
                        add(field);
                    }
                }
            }
        }

        private void add(Field field) {
            field.setAccessible(true);
            if (!field.getType().isPrimitive()) {
                references.add(field);
            }
            if (!Modifier.isFinal(field.getModifiers())) {
                mutable.add(field);
            }
        }

        @Override
        void forEachPart(Object owner, Consumer<@Nullable Object> visitor) {
            for (Field field : references) {
                visitor.accept(read(field, owner));
            }
        }

        @Override
        @Nullable
        Object copy(Object owner) {
            if (mutable.isEmpty()) {
                return null;
            }
            @Nullable Object[] values = new Object[mutable.size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = read(mutable.get(i), owner);
            }
            return values;
        }

        @Override
        boolean matches(Object owner, Object copy) {
            @Nullable Object[] values = (Object[]) copy;
            for (int i = 0; i < values.length; i++) {
                Field field = mutable.get(i);
                Object now = read(field, owner);
                if (field.getType().isPrimitive() ? !Objects.equals(now, values[i]) : now != values[i]) {
                    return false;
                }
            }
            return true;
        }

        @Override
        void restore(Object owner, Object copy) {
            try {
                for (int i = 0; i < mutable.size(); i++) {
                    mutable.get(i).set(owner, ((Object[]) copy)[i]);
                }
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        }

        static @Nullable Object read(Field field, Object owner) {
            try {
                return field.get(owner);
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    /**
     * A list, dict or the like, whose arrays nothing else refers to. Taking them as part of it makes data of many small
     * containers several times cheaper to watch.
     */
    private static final class PythonContainer extends Fields {
        private final List<Field> arrays = new ArrayList<>();

        PythonContainer(Class<?> type) {
            super(type);
            references.stream().filter(field -> field.getType().isArray()).forEach(arrays::add);
            references.removeAll(arrays);
        }

        private Object array(Object owner, int index) {
            return requireNonNull(read(arrays.get(index), owner));
        }

        @Override
        void forEachPart(Object owner, Consumer<@Nullable Object> visitor) {
            super.forEachPart(owner, visitor);
            for (int i = 0; i < arrays.size(); i++) {
                ELEMENTS.forEachPart(array(owner, i), visitor);
            }
        }

        @Override
        long bytes(Object copy) {
            long bytes = Census.arrayBytes(copy);
            for (Object part : (Object[]) copy) {
                bytes += Census.arrayBytes(part);
            }
            return bytes;
        }

        /** The copy of each array, and then that of the fields. */
        @Override
        @Nullable
        Object copy(Object owner) {
            if (owner instanceof PyTuple) {
                return null;
            }
            @Nullable Object[] copies = new Object[arrays.size() + 1];
            for (int i = 0; i < arrays.size(); i++) {
                copies[i] = ELEMENTS.copy(array(owner, i));
            }
            copies[arrays.size()] = super.copy(owner);
            return copies;
        }

        @Override
        boolean matches(Object owner, Object copy) {
            Object[] copies = (Object[]) copy;
            boolean same = super.matches(owner, copies[arrays.size()]);
            for (int i = 0; same && i < arrays.size(); i++) {
                same = ELEMENTS.matches(array(owner, i), copies[i]);
            }
            return same;
        }

        @Override
        void restore(Object owner, Object copy) {
            Object[] copies = (Object[]) copy;
            super.restore(owner, copies[arrays.size()]);
            for (int i = 0; i < arrays.size(); i++) {
                ELEMENTS.restore(array(owner, i), copies[i]);
            }
        }
    }

    /** An array. */
    private static final class Elements extends Layout {
        @Override
        void forEachPart(Object owner, Consumer<@Nullable Object> visitor) {
            if (owner instanceof Object[] items) {
                for (Object item : items) {
                    visitor.accept(item);
                }
            }
        }

        @Override
        Object copy(Object owner) {
            if (owner instanceof Object[] items) {
                return items.clone();
            } else if (owner instanceof int[] numbers) {
                return numbers.clone();
            }
            int length = Array.getLength(owner);
            Object copy = Array.newInstance(owner.getClass().getComponentType(), length);
            System.arraycopy(owner, 0, copy, 0, length);
            return copy;
        }

        @Override
        boolean matches(Object owner, Object copy) {
            return owner instanceof Object[] items
                    ? identical(items, (Object[]) copy)
                    : Objects.deepEquals(owner, copy);
        }

        @Override
        void restore(Object owner, Object copy) {
            System.arraycopy(copy, 0, owner, 0, Array.getLength(owner));
        }
    }

    /** A library's container, read through its interface. */
    private static final class Contents extends Layout {
        private final boolean mutable;

        Contents(boolean mutable) {
            this.mutable = mutable;
        }

        /** A map's keys and values come in turn. */
        private static @Nullable Object[] items(Object owner) {
            if (owner instanceof Map<?, ?> map) {
                List<Object> items = new ArrayList<>(2 * map.size());
                map.forEach((key, value) -> {
                    items.add(key);
                    items.add(value);
                });
                return items.toArray();
            } else if (owner instanceof Map.Entry<?, ?> entry) {
                return new Object[] {entry.getKey(), entry.getValue()};
            }
            return owner instanceof Optional<?> optional
                    ? optional.stream().toArray()
                    : ((Collection<?>) owner).toArray();
        }

        @Override
        void forEachPart(Object owner, Consumer<@Nullable Object> visitor) {
            Arrays.asList(items(owner)).forEach(visitor);
        }

        @Override
        @Nullable
        Object copy(Object owner) {
            return mutable ? items(owner) : null;
        }

        @Override
        boolean matches(Object owner, Object copy) {
            return identical(items(owner), (Object[]) copy);
        }

        @Override
        @SuppressWarnings("unchecked") // It gets back only what it once held.
        void restore(Object owner, Object copy) {
            Object[] items = (Object[]) copy;
            if (owner instanceof Map<?, ?> map) {
                map.clear();
                for (int i = 0; i < items.length; i += 2) {
                    ((Map<Object, Object>) map).put(items[i], items[i + 1]);
                }
            } else {
                ((Collection<?>) owner).clear();
                ((Collection<Object>) owner).addAll(Arrays.asList(items));
            }
        }
    }
}
