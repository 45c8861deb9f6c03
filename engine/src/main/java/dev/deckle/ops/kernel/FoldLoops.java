package dev.deckle.ops.kernel;

import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.Spans;

/** The loops of a {@link Folder}. In each copy the JIT sees one reducer and one dtype, and keeps only their code. */
final class FoldLoops extends Folder {
    private static final int LONG_SPAN = 32;

    @Override
    void foldReals(Reducer reducer, Buffer values, Spans spans, double[] totals) {
        int[] targets = spans.targets();
        int[] ends = spans.ends();
        int step = spans.step();
        int base = spans.from();
        for (int span = 0, begin = base; span < spans.count(); begin = base + ends[span++]) {
            int end = base + ends[span];
            int target = targets[span];
            if (step == 0) {
                totals[target] = foldSpan(reducer, totals[target], values, begin, end);
            } else {
                for (int i = begin; i < end; i++, target += step) {
                    totals[target] = combine(reducer, totals[target], values.getDouble(i));
                }
            }
        }
    }

    private static double foldSpan(Reducer reducer, double total, Buffer values, int begin, int end) {
        int i = begin;
        if (end - begin >= LONG_SPAN) {
            // Combining four values first keeps each step from waiting for the one before.
            for (; i < end - 3; i += 4) {
                double first = combine(reducer, values.getDouble(i), values.getDouble(i + 1));
                double second = combine(reducer, values.getDouble(i + 2), values.getDouble(i + 3));
                total = combine(reducer, total, combine(reducer, first, second));
            }
        }
        for (; i < end; i++) {
            total = combine(reducer, total, values.getDouble(i));
        }
        return total;
    }

    @Override
    void foldIntegers(Reducer reducer, Buffer values, Spans spans, long[] totals) {
        int[] targets = spans.targets();
        int[] ends = spans.ends();
        int step = spans.step();
        int base = spans.from();
        for (int span = 0, i = 0; span < spans.count(); span++) {
            for (int target = targets[span]; i < ends[span]; i++, target += step) {
                totals[target] = combine(reducer, totals[target], values.getLong(base + i));
            }
        }
    }

    private static double combine(Reducer reducer, double a, double b) {
        if (reducer == Reducer.SUM) {
            return a + b;
        }
        return reducer == Reducer.PROD ? a * b : reducer == Reducer.MIN ? Math.min(a, b) : Math.max(a, b);
    }

    private static long combine(Reducer reducer, long a, long b) {
        if (reducer == Reducer.SUM) {
            return a + b;
        }
        return reducer == Reducer.PROD ? a * b : reducer == Reducer.MIN ? Math.min(a, b) : Math.max(a, b);
    }
}
