package dev.deckle.interpreter.value;

import static dev.deckle.runtime.ErrorKind.RUNTIME_ERROR;
import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.interpreter.Py;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Census;
import org.jspecify.annotations.Nullable;

/**
 * Python's {@code set} and {@code frozenset}. It probes and grows on CPython's schedule, because programs show the
 * order of a set of numbers, and readers expect {@code {3, 1, 2}} to print as it does there.
 */
public final class PySet implements Census.Marked {
    private static final int INITIAL_SLOTS = 8;
    private static final int NEIGHBOURS = 9;
    private static final int BYTES_PER_SLOT = 12 + Census.BOX_BYTES / 2;

    private enum Tombstone {
        REMOVED
    }

    private final boolean frozen;
    private @Nullable Object[] slots = new Object[INITIAL_SLOTS];
    private long[] hashes = new long[INITIAL_SLOTS];
    private int size;
    private int occupied;
    private int popFrom;
    private transient int lastCensus;

    public PySet(boolean frozen) {
        Budget.current().charge(INITIAL_SLOTS * BYTES_PER_SLOT);
        this.frozen = frozen;
    }

    /** A set of all that a Python iterable gives. */
    public static PySet of(Object iterable, boolean frozen) {
        PySet set = new PySet(frozen);
        set.addAll(iterable);
        return set;
    }

    public boolean isFrozen() {
        return frozen;
    }

    public int size() {
        return size;
    }

    public boolean contains(Object item) {
        return holdsItem(slotFor(item, Py.hash(item)));
    }

    public void add(Object item) {
        long hash = Py.hash(item);
        int slot = slotFor(item, hash);
        if (!holdsItem(slot)) {
            occupied += slots[slot] == null ? 1 : 0;
            slots[slot] = item;
            hashes[slot] = hash;
            size++;
            if (occupied * 5L >= (slots.length - 1) * 3L) {
                resize(size * (size > 50_000 ? 2L : 4L));
            }
        }
    }

    public void addAll(Object iterable) {
        int coming = iterable instanceof PySet set ? set.size : iterable instanceof PyDict dict ? dict.size() : 0;
        if ((occupied + (long) coming) * 5 >= (slots.length - 1) * 3L) {
            resize(2L * size + 2L * coming);
        }
        if (occupied == 0
                && iterable instanceof PySet set
                && set.slots.length == slots.length
                && set.occupied == coming) {
            slots = set.slots.clone();
            hashes = set.hashes.clone();
            size = coming;
            occupied = coming;
            return;
        }
        try (Budget.Hold ignored = Budget.current().hold(this)) {
            Py.iterate(iterable).forEach(this::add);
        }
    }

    /** Whether the item was there. */
    @CanIgnoreReturnValue
    public boolean remove(Object item) {
        int slot = slotFor(item, Py.hash(item));
        boolean found = holdsItem(slot);
        if (found) {
            slots[slot] = Tombstone.REMOVED;
            size--;
        }
        return found;
    }

    /** Removes and returns some item of a set that is not empty. */
    public Object pop() {
        popFrom &= slots.length - 1;
        while (!holdsItem(popFrom)) {
            Budget.current().poll();
            popFrom = (popFrom + 1) & (slots.length - 1);
        }
        Object item = requireNonNull(slots[popFrom]);
        slots[popFrom++] = Tombstone.REMOVED;
        size--;
        return item;
    }

    public void clear() {
        slots = new Object[INITIAL_SLOTS];
        hashes = new long[INITIAL_SLOTS];
        size = 0;
        occupied = 0;
    }

    private boolean holdsItem(int slot) {
        return slots[slot] != null && slots[slot] != Tombstone.REMOVED;
    }

    /** The slot that holds {@code item}, or else the one where it belongs. */
    private int slotFor(Object item, long hash) {
        int mask = slots.length - 1;
        int reusable = -1;
        long unusedBits = hash;
        for (int start = (int) hash & mask; ; start = (int) (start * 5L + 1 + unusedBits) & mask) {
            int last = start + NEIGHBOURS <= mask ? start + NEIGHBOURS : start;
            for (int slot = start; slot <= last; slot++) {
                Object candidate = slots[slot];
                if (candidate == null) {
                    return reusable < 0 ? slot : reusable;
                } else if (candidate == Tombstone.REMOVED) {
                    reusable = slot;
                } else if (hashes[slot] == hash && Py.equal(candidate, item)) {
                    return slot;
                }
            }
            Budget.current().poll(NEIGHBOURS);
            unusedBits >>>= 5;
        }
    }

    private void resize(long room) {
        long length = Math.max(INITIAL_SLOTS, Long.highestOneBit(room) << 1);
        Budget.current().charge(length * BYTES_PER_SLOT);
        // Filled on the side, so that a run that ends here leaves this set whole.
        PySet grown = new PySet(frozen);
        grown.slots = new Object[Math.toIntExact(length)];
        grown.hashes = new long[(int) length];
        for (int i = 0; i < slots.length; i++) {
            if (holdsItem(i)) {
                int slot = grown.slotFor(requireNonNull(slots[i]), hashes[i]);
                grown.slots[slot] = slots[i];
                grown.hashes[slot] = hashes[i];
            }
        }
        slots = grown.slots;
        hashes = grown.hashes;
        occupied = size;
    }

    public PyIterator pyIterator() {
        return new PyIterator("set_iterator") {
            private final int expectedSize = size;
            private int position;

            @Override
            public @Nullable Object next() {
                if (position != Integer.MAX_VALUE && size != expectedSize) {
                    throw Errors.hinted(
                            RUNTIME_ERROR, "Set changed size during iteration", "loop over list(s) instead");
                }
                for (; position < slots.length; position++) {
                    if (holdsItem(position)) {
                        return slots[position++];
                    } else if ((position & 63) == 0) {
                        Budget.current().poll(64);
                    }
                }
                position = Integer.MAX_VALUE;
                return null;
            }
        };
    }

    @Override
    public String toString() {
        return Py.brief(this);
    }

    @Override
    public int mark(int census) {
        int earlier = lastCensus;
        lastCensus = census;
        return earlier;
    }
}
