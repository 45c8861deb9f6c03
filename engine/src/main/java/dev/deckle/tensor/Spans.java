package dev.deckle.tensor;

import java.util.Arrays;

/**
 * Walks an {@link IndexMap} a block at a time. A block is a list of spans: span {@code i} covers the block's elements up
 * to {@code ends()[i]}, and they map to {@code targets()[i]}, then on by {@code step()}. Kernels see nothing else of a
 * shape.
 */
public final class Spans {
    /** Elements in a block: few enough that a kernel's operands stay in cache. */
    public static final int BLOCK = 2048;

    static final int SHORT_SPAN = 24;

    private final IndexMap map;
    private final int limit;
    private final int[] ends;
    private final int[] targets;
    private int run;
    private int from;
    private int to;
    private int count;

    Spans(IndexMap map, int from, int limit) {
        this.map = map;
        this.limit = limit;
        this.from = from;
        this.to = from;
        this.run = from < limit ? map.runs().rowOf(from / map.width()) : 0;
        int capacity = Math.min(Math.min(BLOCK, limit - from), map.maxSpans());
        this.ends = new int[capacity];
        this.targets = new int[capacity];
    }

    /** Moves to the next block, if there is one. */
    public boolean next() {
        from = to;
        if (from >= limit) {
            return false;
        }
        to = from + Math.min(BLOCK, limit - from);
        if (map.isListed()) {
            fillByElement();
        } else if (map.hasSpanPerRun()) {
            fillByRun();
        } else {
            fillByItem();
        }
        return true;
    }

    private void fillByElement() {
        // Only the first block sets the ends, which are the same in each.
        for (int i = count; i < size(); i++) {
            ends[i] = i + 1;
        }
        count = size();
        map.expand(from, to, targets, 0);
    }

    private void fillByRun() {
        RowPartition runs = map.runs();
        int width = map.width();
        int spans = 0;
        int row = run;
        int position = from;
        int offset = position - runs.start(row) * width;
        for (; position < to; row++, offset = 0) {
            int end = Math.min(runs.start(row + 1) * width, to);
            targets[spans] = map.start(row) * width + offset * map.step();
            ends[spans] = end - from;
            // An empty row's span is written over by the next, which saves a branch that would often be mispredicted.
            spans += (position - end) >>> 31;
            position = end;
        }
        run = row - 1;
        count = spans;
    }

    private void fillByItem() {
        RowPartition runs = map.runs();
        int width = map.width();
        count = 0;
        for (int item = from / width, position = from; position < to; item++) {
            while (runs.start(run + 1) <= item) {
                run++;
            }
            int target = map.start(run) + (item - runs.start(run)) * map.step();
            targets[count] = target * width + position - item * width;
            position = Math.min((item + 1) * width, to);
            ends[count++] = position - from;
        }
    }

    /** Writes the target of each of the block's elements to {@code out}, from {@code at} on. */
    public void expand(int[] out, int at) {
        int step = step();
        int end = at + size();
        if (!areShort()) {
            for (int span = 0, i = at; span < count; span++) {
                for (int target = targets[span], stop = at + ends[span]; i < stop; i++, target += step) {
                    out[i] = target;
                }
            }
            return;
        }
        // The running sum of the steps and jumps has no branch at the end of a span, where it would be mispredicted.
        Arrays.fill(out, at, end, step);
        for (int span = 0, begin = 0, last = 0; span < count; begin = ends[span++]) {
            out[at + begin] = targets[span] - last;
            last = targets[span] + (ends[span] - begin - 1) * step;
        }
        for (int i = at, target = 0; i < end; i++) {
            target += out[i];
            out[i] = target;
        }
    }

    /** The index of the block's first element. */
    public int from() {
        return from;
    }

    /** The number of elements in the block. */
    public int size() {
        return to - from;
    }

    /** The number of spans in the block. */
    public int count() {
        return count;
    }

    /**
     * Whether the spans are short on the whole. The JIT sets up each loop for a long run, which costs more than a short
     * span does, so a kernel then runs one loop over the block and changes span as it goes.
     */
    public boolean areShort() {
        return size() < SHORT_SPAN * count;
    }

    public int step() {
        return map.hasSpanPerRun() ? map.step() : 1;
    }

    public int[] ends() {
        return ends;
    }

    public int[] targets() {
        return targets;
    }
}
