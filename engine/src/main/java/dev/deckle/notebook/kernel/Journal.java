package dev.deckle.notebook.kernel;

import static java.util.Objects.requireNonNull;

import dev.deckle.runtime.Budget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Copies the state of objects before code is handed them, to tell afterwards what the code changed. The copies are not
 * charged: they are no larger than their originals, and last only as long as the run.
 */
final class Journal {
    private Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private List<Object> mutable = new ArrayList<>();
    private List<@Nullable Object> copies = new ArrayList<>();

    /**
     * How one object changed.
     *
     * @param before null for an opaque object, which is taken to have changed; so is {@code after}
     */
    record Change(
            Object owner, @Nullable Object before, @Nullable Object after) {
        boolean isOpaque() {
            return before == null;
        }

        void undo() {
            if (before != null) {
                Layout.of(owner).restore(owner, before);
            }
        }

        void redo() {
            if (after != null) {
                Layout.of(owner).restore(owner, after);
            }
        }
    }

    /** Notes all that {@code root} leads to. {@code check} sees each new object that can change, and may throw. */
    void watch(@Nullable Object root, Consumer<Object> check) {
        Budget budget = Budget.current();
        Deque<Object> pending = new ArrayDeque<>();
        Consumer<@Nullable Object> reach = part -> {
            if (part != null && Layout.of(part) != Layout.CONSTANT && seen.add(part)) {
                pending.push(part);
            }
        };
        reach.accept(root);
        try {
            while (!pending.isEmpty()) {
                budget.poll();
                Object next = pending.pop();
                Layout layout = Layout.of(next);
                Object copy = layout.copy(next);
                if (copy != null || layout == Layout.OPAQUE) {
                    mutable.add(next);
                    copies.add(copy);
                    check.accept(next);
                }
                layout.forEachPart(next, reach);
            }
        } catch (RuntimeException e) {
            // What a refused value leads to is checked again if another way leads there.
            seen.clear();
            throw e;
        }
    }

    /** The objects that were reached and can change. */
    List<Object> reached() {
        return mutable;
    }

    /** In the order in which the objects were reached. */
    List<Change> changes() {
        List<Change> changes = new ArrayList<>();
        for (int i = 0; i < mutable.size(); i++) {
            Object owner = mutable.get(i);
            Object before = copies.get(i);
            Layout layout = Layout.of(owner);
            if (before == null) {
                changes.add(new Change(owner, null, null));
            } else if (!layout.matches(owner, before)) {
                changes.add(new Change(owner, before, requireNonNull(layout.copy(owner))));
            }
        }
        return changes;
    }

    /** Lets the copies go, since the interpreter keeps the way to them until its next run. */
    void close() {
        seen = Set.of();
        mutable = List.of();
        copies = List.of();
    }

    /** Puts every object back as it was first seen. */
    void undo() {
        for (int i = mutable.size() - 1; i >= 0; i--) {
            Object owner = mutable.get(i);
            Object before = copies.get(i);
            if (before != null && !Layout.of(owner).matches(owner, before)) {
                Layout.of(owner).restore(owner, before);
            }
        }
    }
}
