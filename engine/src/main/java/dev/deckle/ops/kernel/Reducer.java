package dev.deckle.ops.kernel;

import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;

/** A way to combine many values into one. On bool values, MIN is "all" and MAX is "any". */
public enum Reducer {
    SUM,
    PROD,
    MIN,
    MAX;

    /** Sets every total to what combining no values of {@code dtype} gives. */
    void clear(Buffer totals, DType dtype) {
        if (this == SUM || totals.size() == 0) {
            return;
        } else if (this == PROD) {
            totals.setLong(0, 1);
        } else if (dtype.isFloating()) {
            totals.setDouble(0, this == MIN ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY);
        } else {
            totals.setLong(0, this == MIN ? dtype.maxInteger() : dtype.minInteger());
        }
        totals.fillFromFirst();
    }
}
