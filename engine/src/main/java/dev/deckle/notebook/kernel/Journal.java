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

    /** In the order in which the objects were reached. */
    List<Change> changes() {
        return changes(true);
    }

    /** Puts every object back, and gives changes that only say which had been touched. */
    List<Change> revert() {
        List<Change> touched = changes(false);
        undo();
        return touched;
    }

    private List<Change> changes(boolean kept) {
        List<Change> changes = new ArrayList<>();
        for (int i = 0; i < mutable.size(); i++) {
            Object owner = mutable.get(i);
            Object before = copies.get(i);
            Layout layout = Layout.of(owner);
            if (before == null) {
                changes.add(new Change(owner, null, null));
            } else if (!layout.matches(owner, before)) {
                changes.add(new Change(owner, before, kept ? requireNonNull(layout.copy(owner)) : before));
            }
        }
        return changes;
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
