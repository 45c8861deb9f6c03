package dev.deckle.runtime;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Arrays;

/**
 * The objects that a walk has met. Unlike an {@code IdentityHashMap} it stores them in order and hashes only their
 * positions: scattering millions of references over one array costs the collector far more than the walk itself.
 */
public final class IdentitySet {
    private Object[] objects = new Object[8];

    /** One more than an object's position, or 0 where the table is free. */
    private int[] table = new int[16];

    private int size;

    /** Whether it is new. */
    @CanIgnoreReturnValue
    @SuppressWarnings("ReferenceEquality")
    public boolean add(Object object) {

        int mask = table.length - 1;
        int slot = System.identityHashCode(object) & mask;
        for (; table[slot] != 0; slot = (slot + 1) & mask) {
            if (objects[table[slot] - 1] == object) {
                return false;
            }
        }
        objects[size] = object;

        table[slot] = ++size;
        if (size == objects.length) {
            grow();
        }
        return true;
    }

    /** About how much memory it takes. */
    public long bytes() {
        return 16L * size;
    }

    private void grow() {
        objects = Arrays.copyOf(objects, 2 * size);

        table = new int[4 * size];
        int mask = table.length - 1;
        for (int i = 0; i < size; i++) {
            int slot = System.identityHashCode(objects[i]) & mask;
            while (table[slot] != 0) {
                slot = (slot + 1) & mask;
            }
            table[slot] = i + 1;
        }
    }
}
