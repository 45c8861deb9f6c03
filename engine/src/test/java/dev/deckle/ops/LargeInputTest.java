package dev.deckle.ops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.runtime.Slice;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Inputs of many blocks and chunks, with a few very long rows and many empty ones, against plain loops. */
class LargeInputTest {
    private final Random random = new Random(5);
    private final RowPartition rows = RowPartition.fromRowLengths(IntStream.range(0, 60_000)
            .mapToLong(row -> row % 20_000 == 7 ? 70_001 : Math.max(random.nextInt(-6, 9), 0))
            .toArray());
    private final long[] values = random.longs(rows.nvals(), -1000, 1000).toArray();
    private final Tensor x =
            Reshaping.cast(Tensor.vector(values), DType.FLOAT32).partitionedBy(rows);

    private LongStream row(int row) {
        return Arrays.stream(values, rows.start(row), rows.start(row + 1));
    }

    private long[] eachRow(IntFunction<LongStream> result) {
        return IntStream.range(0, rows.nrows())
                .mapToObj(result)
                .flatMapToLong(row -> row)
                .toArray();
    }

    private long[] perRow(IntToLongFunction result) {
        return IntStream.range(0, rows.nrows()).mapToLong(result).toArray();
    }

    @Test
    void sumsAlongEitherAxis() {
        long[] columns = new long[rows.maxLength()];
        for (int i = 0; i < values.length; i++) {
            columns[i - rows.start(rows.rowOf(i))] += values[i];
        }

        assertThat(Reductions.sum(x, Axes.LAST).toLongArray()).isEqualTo(perRow(row -> row(row).sum()));
        assertThat(Reductions.sum(x, Axes.of(0)).toLongArray()).isEqualTo(columns);
        assertThat(Reductions.sum(x, Axes.ALL).toLongArray())
                .containsExactly(Arrays.stream(values).sum());
    }

    @Test
    void broadcastsAColumn() {
        Tensor column = Reshaping.cast(Reshaping.expandDims(Ranges.range(rows.nrows()), 1), DType.FLOAT32);

        assertThat(Arithmetic.add(x, column).toLongArray()).isEqualTo(eachRow(row -> row(row).map(v -> v + row)));
    }

    @Test
    void movesRows() {
        int last = rows.nrows() - 1;

        assertThat(Slicing.along(x, 1, new Index.Range(new Slice(1L, null, 1))).toLongArray())
                .isEqualTo(eachRow(row -> row(row).skip(1)));
        assertThat(Slicing.reverse(x, 0).toLongArray()).isEqualTo(eachRow(row -> row(last - row)));
        assertThat(Joining.concat(List.of(x, x), 1).toLongArray())
                .isEqualTo(eachRow(row -> LongStream.concat(row(row), row(row))));
        assertThat(Padding.toTensor(x, x.like(7), StaticShape.of(StaticShape.NONE, 5))
                        .toLongArray())
                .isEqualTo(eachRow(row -> LongStream.concat(row(row), LongStream.of(7, 7, 7, 7, 7))
                        .limit(5)));
    }

    @Test
    void masks() {
        Tensor kept = Masking.raggedMask(x, Logic.greater(x, x.like(0)));

        assertThat(kept.toLongArray()).isEqualTo(eachRow(row -> row(row).filter(v -> v > 0)));
        assertThat(RaggedOps.rowLengths(kept, 1).toLongArray())
                .isEqualTo(perRow(row -> row(row).filter(v -> v > 0).count()));
    }

    @Test
    void sortsAndAccumulates() {
        long[] running = values.clone();
        for (int i = running.length - 2; i >= 0; i--) {
            running[i] += rows.rowOf(i) == rows.rowOf(i + 1) ? running[i + 1] : 0;
        }

        assertThat(Sorting.sort(x, 1, false).toLongArray()).isEqualTo(eachRow(row -> row(row).sorted()));
        assertThat(Scans.cumsum(x, 1, false, true).toLongArray()).isEqualTo(running);
    }
}
