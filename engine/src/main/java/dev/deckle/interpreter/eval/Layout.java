package dev.deckle.interpreter.eval;

import dev.deckle.interpreter.value.PySequence;
import org.jspecify.annotations.Nullable;

/**
 * The frame that a function or generator needs.
 *
 * @param outerSlots where the variables that it captures are in the frame that makes it
 * @param ownSlots where they go in its own
 */
@SuppressWarnings("ArrayRecordComponent") // Nothing compares layouts, and every call reads one.
record Layout(int size, int[] outerSlots, int[] ownSlots) {
    private static final int CLOSURE_BYTES = 64;
    private static final int CELL_BYTES = 24;
    /** The limit on depth bounds what frames this small can hold. */
    private static final int SMALL = 64;

    Frame.Cell[] capture(Frame outer) {
        outer.stack.budget.charge(CLOSURE_BYTES + (long) CELL_BYTES * outerSlots.length);
        Frame.Cell[] cells = new Frame.Cell[outerSlots.length];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = outer.capture(outerSlots[i]);
        }
        return cells;
    }

    @Nullable
    Object[] newSlots(Frame.Cell[] cells) {
        @Nullable Object[] slots = size <= SMALL ? new Object[size] : PySequence.allocate(size);
        for (int i = 0; i < cells.length; i++) {
            slots[ownSlots[i]] = cells[i];
        }
        return slots;
    }
}
