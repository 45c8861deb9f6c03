package dev.deckle.notebook.kernel;

import dev.deckle.tensor.Tensor;

/** The state of some values and of all that they lead to, which can be put back. Use it within one evaluation. */
public final class Snapshot {
    private final Journal journal = new Journal();

    /** Takes in a value as it is now, unless it is in already. */
    public void add(Object value) {
        journal.watch(value, object -> {});
    }

    /** Being told more of its shape does not change a tensor. */
    public boolean hasChanged() {
        return journal.changes().stream().anyMatch(change -> !(change.owner() instanceof Tensor));
    }

    public void restore() {
        journal.undo();
    }
}
