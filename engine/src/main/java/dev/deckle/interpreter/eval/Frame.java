package dev.deckle.interpreter.eval;

import org.jspecify.annotations.Nullable;

/** The variables of one call. A slot holds its value directly until a closure captures it, and a cell from then on. */
final class Frame {
    /** A variable that a closure shares with the function around it. */
    static final class Cell {
        private @Nullable Object value;
    }

    final CallStack stack;
    final @Nullable Object[] slots;

    Frame(CallStack stack, @Nullable Object[] slots) {
        this.stack = stack;
        this.slots = slots;
    }

    @Nullable
    Object get(int slot) {
        Object held = held(slot);
        return held instanceof GrowingText text ? settle(slot, text) : held;
    }

    @Nullable
    Object held(int slot) {
        Object held = slots[slot];
        return held instanceof Cell cell ? cell.value : held;
    }

    private Object settle(int slot, GrowingText text) {
        Object whole = GrowingText.value(text);
        set(slot, whole);
        return whole;
    }

    void set(int slot, @Nullable Object value) {
        if (slots[slot] instanceof Cell cell) {
            cell.value = value;
        } else {
            slots[slot] = value;
        }
    }

    Cell capture(int slot) {
        if (slots[slot] instanceof Cell shared) {
            return shared;
        }
        Cell cell = new Cell();
        cell.value = slots[slot];
        slots[slot] = cell;
        return cell;
    }
}
