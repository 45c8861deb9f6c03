package dev.deckle.structured;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.runtime.Budget;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The spec of a tuple of values, which is a {@link List}, or of a {@link Map} of them. */
public final class NestSpec extends CompositeSpec {
    private static final int BYTES_PER_ITEM = 48;

    /** Null for a tuple. */
    private final @Nullable List<Object> keys;
    /** The keys in the order of the components, which does not depend on how a map was written. */
    private final List<Object> sortedKeys;

    private final List<TypeSpec> specs;

    private NestSpec(@Nullable List<Object> keys, List<Object> sortedKeys, List<TypeSpec> specs) {
        Budget.current().charge(BYTES_PER_ITEM * (specs.size() + 1L));
        this.keys = keys;
        this.sortedKeys = sortedKeys;
        this.specs = specs;
    }

    public static NestSpec of(List<? extends TypeSpec> items) {
        return new NestSpec(null, List.of(), List.copyOf(items));
    }

    public static NestSpec of(Map<?, ? extends TypeSpec> items) {
        List<Object> keys = List.copyOf(items.keySet());
        List<Object> sorted =
                keys.stream().sorted(Comparator.comparing(Object::toString)).toList();
        return new NestSpec(
                keys,
                sorted,
                sorted.stream()
                        .<TypeSpec>map(key -> requireNonNull(items.get(key)))
                        .toList());
    }

    /** The specs as the list or map that holds the values. */
    public Object items() {
        return fromComponents(specs);
    }

    /** The specs inside all the nests of {@code spec}, in the order of components. */
    public static List<TypeSpec> leaves(TypeSpec spec) {
        return spec instanceof NestSpec nest
                ? nest.specs.stream().flatMap(item -> leaves(item).stream()).toList()
                : List.of(spec);
    }

    /** The same nests around other specs. */
    public static TypeSpec mapLeaves(TypeSpec spec, UnaryOperator<TypeSpec> change) {
        return spec instanceof NestSpec nest
                ? nest.withComponentSpecs(nest.each((item, i) -> mapLeaves(item, change)))
                : change.apply(spec);
    }

    /** The nests of a {@code value} of {@code spec} around other values. */
    @CanIgnoreReturnValue
    public static Object mapLeaves(TypeSpec spec, Object value, UnaryOperator<Object> change) {
        if (!(spec instanceof NestSpec nest)) {
            return change.apply(value);
        }
        List<Object> items = nest.toComponents(value);
        return nest.fromComponents(nest.each((item, i) -> mapLeaves(item, items.get(i), change)));
    }

    @Override
    public List<TypeSpec> componentSpecs() {
        return specs;
    }

    @Override
    protected NestSpec withComponentSpecs(List<TypeSpec> others) {
        return new NestSpec(keys, sortedKeys, others);
    }

    @Override
    protected boolean hasLayoutOf(CompositeSpec other) {
        return other instanceof NestSpec that
                && (keys == null) == (that.keys == null)
                && specs.size() == that.specs.size()
                && sortedKeys.equals(that.sortedKeys);
    }

    @Override
    protected String describe(int component) {
        Object key = keys == null ? component : sortedKeys.get(component);
        return key instanceof String ? "item '" + key + "'" : "item " + key;
    }

    @Override
    public List<Object> toComponents(Object value) {
        return keys == null
                ? Collections.unmodifiableList((List<?>) value)
                : Lists.transform(sortedKeys, key -> requireNonNull(((Map<?, ?>) value).get(key)));
    }

    @Override
    public Object fromComponents(List<?> components) {
        requireCount(components, specs.size());
        if (keys == null) {
            return components;
        }
        Map<Object, Object> items = new LinkedHashMap<>();
        keys.forEach(key -> items.put(key, key));
        for (int i = 0; i < specs.size(); i++) {
            items.put(sortedKeys.get(i), components.get(i));
        }
        return items;
    }

    /** As Python prints a tuple or a dict. */
    @Override
    public String toString() {
        return items() instanceof Map<?, ?> items
                ? StructuredSpec.text(items)
                : specs.stream()
                        .map(TypeSpec::toString)
                        .collect(Collectors.joining(", ", "(", specs.size() == 1 ? ",)" : ")"));
    }
}
