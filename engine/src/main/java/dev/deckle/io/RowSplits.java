package dev.deckle.io;

import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Sizes;

/** A row partition that grows a row at a time, as its rows are read. */
public final class RowSplits {
    private int[] splits = new int[4];
    private int nrows;

    /** Adds a row that ends where {@code nvals} values have been read in all. */
    public void endRowAt(int nvals) {
        if (nrows + 1 == splits.length) {
            splits = copy(2L * splits.length);
        }
        splits[++nrows] = nvals;
    }

    public int nrows() {
        return nrows;
    }

    public RowPartition toPartition() {
        return RowPartition.ofValidSplits(copy(nrows + 1));
    }

    private int[] copy(long length) {
        int[] copy = Sizes.newInts(length);
        System.arraycopy(splits, 0, copy, 0, nrows + 1);
        return copy;
    }
}
