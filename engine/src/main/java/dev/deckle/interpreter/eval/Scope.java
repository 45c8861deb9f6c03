package dev.deckle.interpreter.eval;

import com.google.common.primitives.Ints;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives each variable of one function, generator or script its slot in the frame. */
final class Scope {
    /** What {@link #resolve} says of a name that has no slot. */
    static final int GLOBAL = -1;

    private final @Nullable Scope outer;
    private final Set<String> globals;
    private final Map<String, Integer> slots = new HashMap<>();
    /** The variables of the comprehensions that are being compiled, innermost first. They share this frame. */
    private final Deque<Map<String, Integer>> blocks = new ArrayDeque<>();
    /** For each captured variable, its slot here and its slot in the outer scope. */
    private final Map<Integer, Integer> captures = new LinkedHashMap<>();

    private int size;

    Scope(@Nullable Scope outer, Set<String> locals, Set<String> globals) {
        this.outer = outer;
        this.globals = globals;
        for (String name : locals) {
            slots.put(name, newSlot());
        }
    }

    int newSlot() {
        return size++;
    }

    int size() {
        return size;
    }

    boolean isScript() {
        return outer == null;
    }

    /** The slot of a name, capturing it from an outer function if it must. */
    int resolve(String name) {
        for (Map<String, Integer> block : blocks) {
            Integer slot = block.get(name);
            if (slot != null) {
                return slot;
            }
        }
        Integer known = slots.get(name);
        if (known != null) {
            return known;
        }
        int outerSlot = outer == null || globals.contains(name) ? GLOBAL : outer.resolve(name);
        if (outerSlot == GLOBAL) {
            return GLOBAL;
        }
        int slot = newSlot();
        slots.put(name, slot);
        captures.put(slot, outerSlot);
        return slot;
    }

    boolean isCaptured(int slot) {
        return captures.containsKey(slot);
    }

    /** A live view of the names that have slots. */
    Set<String> names() {
        return slots.keySet();
    }

    /** Gives {@code names} slots of their own until {@link #closeBlock}, and tells which. */
    Collection<Integer> openBlock(List<String> names) {
        Map<String, Integer> block = new HashMap<>();
        for (String name : names) {
            block.put(name, newSlot());
        }
        blocks.push(block);
        return block.values();
    }

    void closeBlock() {
        blocks.pop();
    }

    Layout layout() {
        return new Layout(size, Ints.toArray(captures.values()), Ints.toArray(captures.keySet()));
    }
}
