package dev.deckle.ops.random;

import dev.deckle.ops.Scans;
import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.runtime.Parallel;
import dev.deckle.special.Draws;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;

/**
 * Draws of a class from rows of probabilities, in constant expected time. This is Chen and Asau's indexed search: a guide
 * gives the first class of each equal part of a row's probability, and a draw walks on from there.
 */
public final class ClassDraws {
    /** With this many parts for each class, few draws have a step to take. */
    private static final int FINEST = 16;

    private final RowPartition rows;
    private final double[] totals;
    private final int partsPerClass;
    private final int[] guide;

    private ClassDraws(Tensor probs, int draws) {
        rows = probs.shape().level(probs.rank() - 1);
        totals = Scans.cumsum(probs, -1, false, false).buffer().doubles();
        // The guide changes no draw, so it is only as fine as the draws repay.
        partsPerClass = Math.min(FINEST, draws / Math.max(totals.length, 1));
        guide = Sizes.newInts((long) partsPerClass * totals.length);
        if (partsPerClass > 0) {
            Parallel.forChunks(
                    rows.nrows(), 1 + Parallel.GRAIN / (partsPerClass * rows.maxLength() + 1), this::fillGuide);
        }
    }

    /**
     * Classes in {@code shape}. The float64 {@code probs} have a row for each element of {@code batch}, which broadcasts
     * to that shape, and no row is all 0.
     */
    public static Tensor of(Tensor probs, Shape batch, Shape shape, DType dtype, long seed) {
        ClassDraws classes = new ClassDraws(probs, shape.size());
        IndexMap members = Broadcast.map(batch, shape);
        Buffer results = Buffer.allocate(dtype, shape.size());
        RandomTensors.inChunks(shape.size(), seed, (stream, from, to) -> {
            Draws draws = new Draws(stream);
            int[] drawn = new int[to - from];
            members.expand(from, to, drawn, 0);
            for (int i = 0; i < drawn.length; i++) {
                drawn[i] = classes.find(drawn[i], draws.uniform());
            }
            Buffer.wrap(drawn).copyTo(0, results, from, drawn.length);
        });
        return Tensor.of(shape, results);
    }

    private void fillGuide(int fromRow, int toRow) {
        for (int row = fromRow; row < toRow; row++) {
            int start = rows.start(row);
            int parts = partsPerClass * rows.length(row);
            // A little short, so that rounding never puts a part's first class after that of a draw in it.
            double width = totals[rows.start(row + 1) - 1] / parts * (1 - 0x1p-50);
            for (int part = 0, first = start; part < parts; part++) {
                first = firstReaching(first, part * width);
                guide[partsPerClass * start + part] = first;
            }
        }
    }

    /** The first class of the row at which its running sum reaches this share of its total. */
    private int find(int row, double share) {
        int start = rows.start(row);
        int length = rows.length(row);
        double target = share * totals[start + length - 1];
        int first = start;
        if (partsPerClass > 0) {
            first = guide[partsPerClass * start + (int) (share * (partsPerClass * length))];
        } else {
            // There are fewer draws than classes, so bisecting for each costs less than a guide would.
            for (int left = length; left > 1; left -= left / 2) {
                first += totals[first + left / 2 - 1] < target ? left / 2 : 0;
            }
        }
        return firstReaching(first, target) - start;
    }

    private int firstReaching(int from, double target) {
        int at = from;
        while (totals[at] < target) {
            at++;
        }
        return at;
    }
}
