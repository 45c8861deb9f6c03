package dev.deckle.notebook.view;

import com.google.common.primitives.Ints;
import dev.deckle.runtime.Parallel;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Statistics of all of a tensor's numbers. Those that are not finite are counted, and otherwise left out. */
record Summary(
        int finite, int nan, int infinite, double min, double max, double mean, double std, Histogram histogram) {
    private static final int BLOCK = 2048;
    private static final int BINS = 40;

    /** Bin {@code i} holds the values from {@code start + i * step} up to the next bin's. */
    record Histogram(double start, double step, boolean whole, List<Integer> counts) {}

    /** Fills a block with the numbers from some position on. It is called on several threads. */
    private interface Numbers {
        void read(int from, Buffer block, int count);
    }

    private interface Tally {
        void add(double[] block, int count);
    }

    static @Nullable Summary of(Tensor tensor) {
        Buffer buffer = tensor.buffer();
        return tensor.dtype().isObject()
                ? null
                : of(buffer.size(), !tensor.dtype().isFloating(), (from, block, n) -> buffer.copyTo(from, block, 0, n));
    }

    static Summary ofLengths(RowPartition rows) {
        return of(rows.nrows(), true, (from, block, count) -> {
            double[] lengths = block.doubles();
            for (int i = 0; i < count; i++) {
                lengths[i] = rows.length(from + i);
            }
        });
    }

    private static Summary of(int size, boolean whole, Numbers numbers) {
        Extent all = new Extent();
        tally(size, numbers, Extent::new).forEach(all::include);
        int finite = size - all.nan - all.infinite;
        if (finite == 0) {
            return new Summary(0, all.nan, all.infinite, 0, 0, 0, 0, new Histogram(0, 1, whole, List.of()));
        }
        // Dividing first keeps the widest range of doubles finite.
        double rough = all.max / BINS - all.min / BINS;
        double step = rough == 0 ? 1 : Math.max(Ticks.stepAtLeast(rough), whole ? 1 : 0);
        double start = rough == 0 ? all.min : Math.max(Math.floor(all.min / step) * step, -Double.MAX_VALUE);
        int bins = (int) Math.min(Math.max(all.max / step - start / step, 0), BINS + 1) + 1;
        double mean = Double.isFinite(all.sum) ? all.sum / finite : Double.NaN;
        int[] counts = new int[bins];
        double squares = 0;
        for (Spread part : tally(size, numbers, () -> new Spread(start, step, bins, mean))) {
            Arrays.setAll(counts, bin -> counts[bin] + part.counts[bin]);
            squares += part.squares;
        }
        Histogram histogram = new Histogram(start, step, whole, Ints.asList(counts));
        return new Summary(
                finite, all.nan, all.infinite, all.min, all.max, mean, step * Math.sqrt(squares / finite), histogram);
    }

    /** A tally for each chunk, in order, so that the totals do not depend on the threads. */
    private static <T extends Tally> List<T> tally(int size, Numbers numbers, Supplier<T> fresh) {
        List<T> parts = Stream.generate(fresh).limit(size / Parallel.GRAIN + 1).toList();
        Parallel.forChunks(size, Parallel.GRAIN, (from, to) -> {
            Buffer block = Buffer.scratch(DType.FLOAT64, Math.min(BLOCK, size));
            for (int at = from; at < to; at += BLOCK) {
                int count = Math.min(BLOCK, to - at);
                numbers.read(at, block, count);
                parts.get(from / Parallel.GRAIN).add(block.doubles(), count);
            }
        });
        return parts;
    }

    private static final class Extent implements Tally {
        double min = Double.POSITIVE_INFINITY;
        double max = Double.NEGATIVE_INFINITY;
        double sum;
        int nan;
        int infinite;

        @Override
        public void add(double[] block, int count) {
            double total = 0;
            for (int i = 0; i < count; i++) {
                double value = block[i];
                if (Math.abs(value) <= Double.MAX_VALUE) {
                    total += value;
                    if (value < min) {
                        min = value;
                    }
                    if (value > max) {
                        max = value;
                    }
                } else if (Double.isNaN(value)) {
                    nan++;
                } else {
                    infinite++;
                }
            }
            sum += total;
        }

        void include(Extent other) {
            min = Math.min(min, other.min);
            max = Math.max(max, other.max);
            sum += other.sum;
            nan += other.nan;
            infinite += other.infinite;
        }
    }

    private static final class Spread implements Tally {
        private final double first;
        private final double perUnit;
        private final double mean;
        final int[] counts;
        double squares;

        Spread(double start, double step, int bins, double mean) {
            // A value on an edge belongs to the bin above, however the division rounds.
            this.first = start / step - 1e-9;
            this.perUnit = 1 / step;
            this.mean = mean;
            this.counts = new int[bins];
        }

        @Override
        public void add(double[] block, int count) {
            double total = 0;
            for (int i = 0; i < count; i++) {
                double value = block[i];
                if (Math.abs(value) <= Double.MAX_VALUE) {
                    counts[Math.max(Math.min((int) (value * perUnit - first), counts.length - 1), 0)]++;
                    // In bins, so that the square neither overflows nor vanishes.
                    double away = (value - mean) * perUnit;
                    total += away * away;
                }
            }
            squares += total;
        }
    }
}
