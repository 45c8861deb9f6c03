package dev.deckle.structured.data;

import dev.deckle.runtime.Budget;
import dev.deckle.structured.TypeSpec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pass over a dataset. Its state is in plain fields, so that a census can measure it and a notebook restore it. */
public abstract class Cursor {
    /** The next element, or null from the end on. */
    public abstract @Nullable Object next();

    /**
     * The next {@code size} elements, or all that are left, as one value of {@code batchSpec}. This is for elements that
     * already lie side by side: otherwise, and at the end, it takes none and gives null.
     */
    @Nullable
    Object nextSlice(long size, TypeSpec batchSpec) {
        return null;
    }

    /** Whether {@link #nextSlice} is worth trying. */
    boolean canSlice() {
        return false;
    }

    /** Passes over up to {@code count} elements. */
    void skip(long count) {
        Budget budget = Budget.current();
        for (long i = 0; i < count && next() != null; i++) {
            budget.poll();
        }
    }

    /** The next {@code count} elements, or all that are left. */
    public final List<Object> next(long count) {
        Budget budget = Budget.current();
        List<Object> elements = new ArrayList<>();
        try (Budget.Hold ignored = budget.hold(elements)) {
            for (Object element; elements.size() < count && (element = next()) != null; ) {
                budget.charge(Long.BYTES);
                elements.add(element);
            }
        }
        return elements;
    }
}
