package dev.deckle.notebook.kernel;

import static java.util.Objects.requireNonNull;

import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Census;
import dev.deckle.runtime.IdentitySet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Copies the state of objects before code is handed them, to tell afterwards what the code changed. The copies are
 * charged, so whoever runs the code holds the journal.
 */
final class Journal implements Census.Sized {
    private static final int BYTES_PER_OBJECT = 24;

    private final List<Object> mutable = new ArrayList<>();
    private final List<@Nullable Object> copies = new ArrayList<>();
    private IdentitySet seen = new IdentitySet();
    private long copied;

    /**
     * How one object changed.
     *
     * @param before null, as is {@code after}, if the change was reverted or the object is opaque and so taken to have changed
     */
    record Change(
            Object owner, @Nullable Object before, @Nullable Object after) {
        boolean isOpaque() {
            return Layout.of(owner) == Layout.OPAQUE;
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
                Object next = pending.pop();
                Layout layout = Layout.of(next);
                Object copy = layout.copy(next);
                long bytes = BYTES_PER_OBJECT + (copy == null ? 0 : layout.bytes(copy));
                budget.charge(bytes);
                copied += bytes;
                if (copy != null || layout == Layout.OPAQUE) {
                    mutable.add(next);
                    copies.add(copy);
                    check.accept(next);
                }
                layout.forEachPart(next, reach);
            }
        } catch (RuntimeException e) {
            // What a refused value leads to is checked again if another way leads there.
            seen = new IdentitySet();
            throw e;
        }
    }

    /** The objects that were reached and can change. */
    List<Object> reached() {
        return mutable;
    }

    /** In the order in which the objects were reached, with charged copies of how they are now. */
    List<Change> changes() {
        Budget budget = Budget.current();
        List<Change> changes = touched();
        try (Budget.Hold ignored = budget.hold(changes)) {
            changes.replaceAll(change -> {
                if (change.before == null) {
                    return change;
                }
                Layout layout = Layout.of(change.owner);
                Object after = requireNonNull(layout.copy(change.owner));
                // The earlier copy may be all that keeps the arrays which the object has outgrown.
                budget.charge(2 * (layout.bytes(change.before) + layout.bytes(after)));
                return new Change(change.owner, change.before, after);
            });
        }
        return changes;
    }

    /** Puts every object back, and gives changes that only say which had been touched. */
    List<Change> revert() {
        List<Change> touched = touched();
        undo();
        touched.replaceAll(change -> new Change(change.owner, null, null));
        return touched;
    }

    private List<Change> touched() {
        List<Change> touched = new ArrayList<>();
        for (int i = 0; i < mutable.size(); i++) {
            Object owner = mutable.get(i);
            Object before = copies.get(i);
            if (before == null || !Layout.of(owner).matches(owner, before)) {
                touched.add(new Change(owner, before, null));
            }
        }
        return touched;
    }

    @Override
    public long bytes() {
        return copied;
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
