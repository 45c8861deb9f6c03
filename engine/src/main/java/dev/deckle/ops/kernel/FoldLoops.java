package dev.deckle.ops.kernel;

import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Spans;

/** The loops of a {@link Folder}. In each copy the JIT sees one reducer and one dtype, and keeps only their code. */
final class FoldLoops extends Folder {
    @Override
    void foldReals(Reducer reducer, Buffer values, Spans spans, double[] totals) {
        if (spans.step() != 0) {
            foldAcross(reducer, values, spans, totals);
        } else {
            for (int span = 0, begin = 0; span < spans.count(); begin = spans.ends()[span++]) {
                int target = spans.targets()[span];
                totals[target] = foldSpan(
                        reducer, totals[target], values, spans.from() + begin, spans.from() + spans.ends()[span]);
            }
        }
    }

    @Override
    void foldShortRows(Reducer reducer, Buffer values, RowPartition rows, int first, int last, double[] totals) {
        for (int row = first, i = rows.start(first); row < last; row++) {
            double total = totals[row];
            for (int end = rows.start(row + 1); i < end; i++) {
                total = combine(reducer, total, values.getDouble(i));
            }
            totals[row] = total;
        }
    }

    private static void foldAcross(Reducer reducer, Buffer values, Spans spans, double[] totals) {
        int[] targets = spans.targets();
        int[] ends = spans.ends();
        int step = spans.step();
        int base = spans.from();
        for (int i = 0, span = 0, end = 0, target = 0, size = spans.size(); i < size; i++, target += step) {
            if (i == end) {
                target = targets[span];
                end = ends[span++];
            }
            totals[target] = combine(reducer, totals[target], values.getDouble(base + i));
        }
    }

    private static double foldSpan(Reducer reducer, double total, Buffer values, int begin, int end) {
        int i = begin;
        // Combining four values first keeps each step from waiting for the one before.
        for (; i < end - 3; i += 4) {
            double first = combine(reducer, values.getDouble(i), values.getDouble(i + 1));
            double second = combine(reducer, values.getDouble(i + 2), values.getDouble(i + 3));
            total = combine(reducer, total, combine(reducer, first, second));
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
        if (step == 0 && !spans.areShort()) {
            for (int span = 0, i = 0; span < spans.count(); span++) {
                long total = totals[targets[span]];
                for (int end = ends[span]; i < end; i++) {
                    total = combine(reducer, total, values.getLong(base + i));
                }
                totals[targets[span]] = total;
            }
            return;
        }
        for (int i = 0, span = 0, end = 0, target = 0, size = spans.size(); i < size; i++, target += step) {
            if (i == end) {
                target = targets[span];
                end = ends[span++];
            }
            totals[target] = combine(reducer, totals[target], values.getLong(base + i));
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
