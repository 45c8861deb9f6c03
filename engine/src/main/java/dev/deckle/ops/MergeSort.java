package dev.deckle.ops;

import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Parallel;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Sizes;

/** A stable sort of keys that carries an int with each, which the JDK offers only for boxed values. */
final class MergeSort {
    private static final int SHORT_RUN = 24;

    private final long[] keys;
    private final int[] items;
    private long[] spareKeys = {};
    private int[] spareItems = {};

    MergeSort(long[] keys, int[] items) {
        this.keys = keys;
        this.items = items;
    }

    /** Sorts within each row: short rows on all cores, then long ones where the budget can be polled. */
    void sortRows(RowPartition rows) {
        if (rows.maxLength() > SHORT_RUN) {
            spareKeys = Buffer.allocate(DType.INT64, keys.length).longs();
            spareItems = Sizes.newInts(keys.length);
        }
        int rowsPerChunk = (int) Math.max(1, (long) rows.nrows() * Parallel.GRAIN / Math.max(keys.length, 1));
        Parallel.forChunks(rows.nrows(), rowsPerChunk, (from, to) -> {
            for (int row = from; row < to; row++) {
                if (rows.length(row) <= Parallel.GRAIN) {
                    sort(rows.start(row), rows.start(row + 1));
                }
            }
        });
        for (int row = 0; row < rows.nrows(); row++) {
            if (rows.length(row) > Parallel.GRAIN) {
                sortLong(rows.start(row), rows.length(row));
            }
        }
    }

    private void sortLong(int start, int length) {
        Parallel.forChunks(length, Parallel.GRAIN, (from, to) -> sort(start + from, start + to));
        for (long run = Parallel.GRAIN; run < length; run *= 2) {
            int half = (int) run;
            Parallel.forChunks(length, (int) Math.min(2 * run, length), (from, to) -> {
                if (to - from > half) {
                    merge(start + from, start + from + half, start + to);
                }
            });
            Budget.current().poll(length);
        }
    }

    private void sort(int from, int to) {
        if (to - from <= SHORT_RUN) {
            insertionSort(from, to);
        } else {
            int middle = (from + to) >>> 1;
            sort(from, middle);
            sort(middle, to);
            merge(from, middle, to);
        }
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

    private void merge(int from, int middle, int to) {
        if (keys[middle - 1] <= keys[middle]) {
            return;
        }
        System.arraycopy(keys, from, spareKeys, from, middle - from);
        System.arraycopy(items, from, spareItems, from, middle - from);
        for (int left = from, right = middle, at = from; left < middle; at++) {
            boolean takeRight = right < to && keys[right] < spareKeys[left];
            keys[at] = takeRight ? keys[right] : spareKeys[left];
            items[at] = takeRight ? items[right++] : spareItems[left++];
        }
    }
}
