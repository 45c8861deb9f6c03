package dev.deckle.ops;

import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Parallel;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Sizes;
import java.util.function.IntUnaryOperator;

/**
 * A stable sort of keys that carries an int with each, which the JDK offers only for boxed values. A run is dealt into
 * buckets by the leading bits in which its keys differ, and each bucket likewise, so the time is linear whatever the keys.
 */
final class RadixSort {
    private static final int SHORT_RUN = 24;
    private static final int MOST_BITS = 11;

    private final long[] keys;
    private final int[] items;
    private final int firstRank;
    private final int endRank;
    private long[] spareKeys = {};
    private int[] spareItems = {};

    /** Only the ranks from {@code firstRank} up to {@code endRank} of each row are sure to get their own keys. */
    RadixSort(long[] keys, int[] items, int firstRank, int endRank) {
        this.keys = keys;
        this.items = items;
        this.firstRank = firstRank;
        this.endRank = endRank;
    }

    void sortRows(RowPartition rows) {
        if (rows.maxLength() > SHORT_RUN) {
            spareKeys = Buffer.allocate(DType.INT64, keys.length).longs();
            spareItems = Sizes.newInts(keys.length);
        }
        sortEach(rows, 0, rows::start);
    }

    /** Short runs are sorted on all cores, and long ones dealt into shorter ones where the budget can be polled. */
    private void sortEach(RowPartition runs, int offset, IntUnaryOperator rowStart) {
        int runsPerChunk = (int) Math.max(1, (long) runs.nrows() * Parallel.GRAIN / Math.max(runs.nvals(), 1));
        Parallel.forChunks(runs.nrows(), Math.min(runsPerChunk, Parallel.GRAIN), (from, to) -> {
            for (int run = from; run < to; run++) {
                if (runs.length(run) <= Parallel.GRAIN) {
                    sort(offset + runs.start(run), offset + runs.start(run + 1), rowStart.applyAsInt(run));
                }
            }
        });
        for (int run = 0; run < runs.nrows(); run++) {
            int from = offset + runs.start(run);
            int row = rowStart.applyAsInt(run);
            if (runs.length(run) > Parallel.GRAIN && isWanted(from, from + runs.length(run), row)) {
                Budget.current().poll(runs.length(run));
                int to = keepCandidates(from, from + runs.length(run), row);
                sortEach(RowPartition.ofValidSplits(deal(from, to)), from, bucket -> row);
            }
        }
    }

    private boolean isWanted(int from, int to, int rowStart) {
        return to - from > 1 && from - rowStart < endRank && to - rowStart > firstRank;
    }

    private void sort(int from, int to, int rowStart) {
        if (!isWanted(from, to, rowStart)) {
            return;
        } else if (to - from <= SHORT_RUN) {
            insertionSort(from, to);
            return;
        }
        int[] splits = deal(from, keepCandidates(from, to, rowStart));
        // One pass over neighbouring short buckets is quicker than one for each.
        int unsorted = from;
        for (int bucket = 1; bucket < splits.length; bucket++) {
            if (splits[bucket] - splits[bucket - 1] > SHORT_RUN) {
                insertionSort(unsorted, from + splits[bucket - 1]);
                unsorted = from + splits[bucket];
                sort(from + splits[bucket - 1], unsorted, rowStart);
            }
        }
        insertionSort(unsorted, from + splits[splits.length - 1]);
    }

    /**
     * When only a run's first k ranks are wanted, moves the keys that could have them to its front, and gives their end. The
     * least keys of k parts are k keys, so none above all of those is wanted.
     */
    private int keepCandidates(int from, int to, int rowStart) {
        int wanted = endRank - (from - rowStart);
        int part = (to - from) / wanted;
        if (part < SHORT_RUN) {
            return to;
        }
        long bound = Long.MIN_VALUE;
        for (int start = from; start < from + wanted * part; start += part) {
            long least = keys[start];
            for (int i = start + 1; i < start + part; i++) {
                least = Math.min(least, keys[i]);
            }
            bound = Math.max(bound, least);
        }
        int end = from;
        for (int i = from; i < to; i++) {
            if (keys[i] <= bound) {
                keys[end] = keys[i];
                items[end++] = items[i];
            }
        }
        return end;
    }

    /** Gives the splits of the buckets that are left to sort, counted from {@code from}. */
    private int[] deal(int from, int to) {
        long least = keys[from];
        long greatest = least;
        for (int i = from + 1; i < to; i++) {
            least = Math.min(least, keys[i]);
            greatest = Math.max(greatest, keys[i]);
        }
        if (least == greatest) {
            return new int[1];
        }
        int bits = Math.min(MOST_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(to - from));
        int shift = Math.max(Long.SIZE - Long.numberOfLeadingZeros(greatest - least) - bits, 0);
        int[] splits = new int[(int) ((greatest - least) >>> shift) + 2];
        for (int i = from; i < to; i++) {
            splits[(int) ((keys[i] - least) >>> shift) + 1]++;
        }
        for (int bucket = 1, start = 0; bucket < splits.length; bucket++) {
            int length = splits[bucket];
            splits[bucket] = start;
            start += length;
        }
        for (int i = from; i < to; i++) {
            int at = from + splits[(int) ((keys[i] - least) >>> shift) + 1]++;
            spareKeys[at] = keys[i];
            spareItems[at] = items[i];
        }
        System.arraycopy(spareKeys, from, keys, from, to - from);
        System.arraycopy(spareItems, from, items, from, to - from);
        return shift == 0 ? new int[1] : splits;
    }

    private void insertionSort(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long key = keys[i];
            int item = items[i];
            int at = i;
            for (; at > from && keys[at - 1] > key; at--) {
                keys[at] = keys[at - 1];
                items[at] = items[at - 1];
            }
            keys[at] = key;
            items[at] = item;
        }
    }
}
