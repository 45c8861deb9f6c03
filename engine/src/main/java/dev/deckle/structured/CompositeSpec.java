package dev.deckle.structured;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The spec of a value that is made of components, each of which has a row for each of the value's rows. A new type
 * gives four things: {@link #componentSpecs}, {@link #withComponentSpecs}, {@link #toComponents} and {@link
 * #fromComponents}. Compatibility, encoding and batching follow from them.
 */
public abstract class CompositeSpec extends TypeSpec {
    protected CompositeSpec() {}

    /** The spec of the same type with other specs for its components, in the same order. */
    protected abstract CompositeSpec withComponentSpecs(List<TypeSpec> specs);

    /** Whether {@code other} is of the same type, with components that correspond in order. */
    protected boolean hasLayoutOf(CompositeSpec other) {
        return getClass() == other.getClass()
                && componentSpecs().size() == other.componentSpecs().size();
    }

    /** What messages call a component; null for one that stands for the whole. */
    protected @Nullable String describe(int component) {
        return "component " + component;
    }

    /** Why {@code other} does not have this spec's layout. */
    String layoutConflict(TypeSpec other) {
        return unlike(other);
    }

    @Override
    public final @Nullable String conflictWith(TypeSpec other) {
        if (!(other instanceof CompositeSpec that && hasLayoutOf(that))) {
            return layoutConflict(other);
        }
        List<TypeSpec> own = componentSpecs();
        List<TypeSpec> theirs = that.componentSpecs();
        Budget.current().poll(own.size());
        for (int i = 0; i < own.size(); i++) {
            String conflict = own.get(i).conflictWith(theirs.get(i));
            if (conflict != null) {
                return describe(i) == null ? conflict : describe(i) + ": " + conflict;
            }
        }
        return null;
    }

    @Override
    public final @Nullable TypeSpec commonSupertype(TypeSpec other) {
        if (!(other instanceof CompositeSpec that && hasLayoutOf(that))) {
            return null;
        }
        List<TypeSpec> common = new ArrayList<>();
        for (TypeSpec own : componentSpecs()) {
            TypeSpec general = own.commonSupertype(that.componentSpecs().get(common.size()));
            if (general == null) {
                return null;
            }
            common.add(general);
        }
        return withComponentSpecs(common);
    }

    @Override
    public final TypeSpec withoutSizes() {
        return withComponentSpecs(each((spec, i) -> spec.withoutSizes()));
    }

    @Override
    final Object declare(Object value) {
        List<Object> components = toComponents(value);
        return fromComponents(each((spec, i) -> spec.declare(components.get(i))));
    }

    @Override
    public final Object sample(int variation) {
        return fromComponents(each((spec, i) -> spec.sample(variation)));
    }

    @Override
    public final TypeSpec batch(int size) {
        return withComponentSpecs(each((spec, i) -> spec.batch(size)));
    }

    @Override
    public final TypeSpec unbatch() {
        return withComponentSpecs(each((spec, i) -> spec.unbatch()));
    }

    @Override
    public int nrows(Object value) {
        List<Object> components = toComponents(value);
        List<Integer> counts = each((spec, i) -> spec.nrows(components.get(i)));
        if (counts.isEmpty()) {
            throw VALUE_ERROR.of("there is no tensor in it, so it has no rows");
        }
        for (int i = 1; i < counts.size(); i++) {
            if (!counts.get(i).equals(counts.get(0))) {
                throw VALUE_ERROR.of(
                        "%s has %d rows, but %s has %d; all must have as many",
                        describe(i), counts.get(i), describe(0), counts.get(0));
            }
        }
        return counts.get(0);
    }

    @Override
    public final Object select(Object batch, UnaryOperator<Tensor> pick) {
        List<Object> components = toComponents(batch);
        return fromComponents(each((spec, i) -> spec.select(components.get(i), pick)));
    }

    @Override
    public final Object stack(List<?> elements) {
        int count = componentSpecs().size();
        Budget budget = Budget.current();
        budget.charge((long) Integer.BYTES * count * elements.size());
        Object[][] columns = new Object[count][elements.size()];
        for (int row = 0; row < elements.size(); row++) {
            List<Object> components = toComponents(elements.get(row));
            budget.poll(count);
            for (int i = 0; i < count; i++) {
                columns[i][row] = components.get(i);
            }
        }
        return fromComponents(each((spec, i) -> spec.stack(Arrays.asList(columns[i]))));
    }

    /** How many of the components, from the first on, are encoded. The rest must follow from those. */
    int encodedCount() {
        return componentSpecs().size();
    }

    /** The value that has these encoded components. */
    Object fromEncoded(List<Object> components) {
        return fromComponents(components);
    }

    @Override
    public final List<TensorSpec> flatTensorSpecs() {
        return joined((spec, i) -> spec.flatTensorSpecs());
    }

    @Override
    public final List<String> fullTypes() {
        return joined((spec, i) -> spec.fullTypes());
    }

    @Override
    final List<Tensor> encode(Object value, boolean batched) {
        List<Object> components = toComponents(value);
        return joined((spec, i) -> spec.encode(components.get(i), batched));
    }

    @Override
    final Object decode(Iterator<Tensor> tensors) {
        return fromEncoded(each(encodedCount(), (spec, i) -> spec.decode(tensors)));
    }

    private <T> List<T> joined(Step<List<T>> step) {
        List<T> all = each(encodedCount(), step).stream().flatMap(List::stream).toList();
        Budget.current().charge((long) Integer.BYTES * all.size());
        return all;
    }

    /** Takes a step for every component, and names the component in any fault. */
    final <T> List<T> each(Step<T> step) {
        return each(componentSpecs().size(), step);
    }

    private <T> List<T> each(int count, Step<T> step) {
        List<TypeSpec> specs = componentSpecs();
        List<T> results = new ArrayList<>(count);
        try (Budget.Hold ignored = Budget.current().hold(results)) {
            while (results.size() < count) {
                results.add(step.apply(specs.get(results.size()), results.size()));
            }
        } catch (DeckleException e) {
            String place = describe(results.size());
            throw place == null ? e : Places.within(place, e);
        }
        return results;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        Budget.current().poll();
        return other instanceof CompositeSpec that
                && hasLayoutOf(that)
                && componentSpecs().equals(that.componentSpecs());
    }

    @Override
    public int hashCode() {
        Budget.current().poll();
        return componentSpecs().hashCode();
    }

    @Override
    public String toString() {
        return getClass().getSimpleName() + componentSpecs();
    }

    /** What is done for one component. */
    interface Step<T> {
        T apply(TypeSpec spec, int component);
    }
}
