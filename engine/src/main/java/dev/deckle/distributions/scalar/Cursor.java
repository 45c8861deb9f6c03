package dev.deckle.distributions.scalar;

import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.Shape;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One thread's way through a result, a block at a time: each element's member of the batch, and what is made for it. */
final class Cursor<T> {
    /** What is made is remembered for a batch up to this size. */
    static final int MOST_REMEMBERED = 1 << 14;

    private final IndexMap map;
    private final IntFunction<T> make;

    // Shared between threads, and racy on purpose: what is made has final fields, and if it is lost is only made again.
    private final @Nullable Object[] remembered;

    private final int[] members;
    private int count;
    private int lastMember;
    private @Nullable T last;

    private Cursor(IndexMap map, IntFunction<T> make, @Nullable Object[] remembered) {
        this.map = map;
        this.make = make;
        this.remembered = remembered;
        members = new int[Math.min(Sweep.BLOCK, map.size())];
    }

    /** Cursors over {@code shape}, to which the batch broadcasts. {@code make} takes a member's flat index. */
    static <T> Supplier<Cursor<T>> over(Shape batch, Shape shape, IntFunction<T> make) {
        IndexMap map = Broadcast.map(batch, shape);
        Object[] remembered =
                new Object[batch.size() <= MOST_REMEMBERED && batch.size() < shape.size() ? batch.size() : 0];
        return () -> new Cursor<>(map, make, remembered);
    }

    void moveTo(int from, int elements) {
        count = elements;
        map.expand(from, from + count, members, 0);
    }

    int count() {
        return count;
    }

    int member(int element) {
        return members[element];
    }

    /** Whether {@link #at} would make anew for most elements of the block. */
    boolean seldomRepeats() {
        int passed = members[count - 1] - members[0];
        return remembered.length == 0 && (passed < 0 || passed > count / 2);
    }

    @SuppressWarnings("unchecked")
    T at(int element) {
        int member = members[element];
        if (member < remembered.length) {
            Object known = remembered[member];
            if (known == null) {
                known = make.apply(member);
                remembered[member] = known;
            }
            return (T) known;
        }
        if (last == null || member != lastMember) {
            lastMember = member;
            last = make.apply(member);
        }
        return last;
    }
}
