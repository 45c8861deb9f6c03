package dev.deckle.ops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Sorting, searching and numbering beside the JDK's, at lengths and spreads that reach every path. */
class OrderTest {
    static Stream<long[]> keys() {
        Random random = new Random(5);
        return IntStream.of(1, 25, 700, 40_000)
                .boxed()
                .flatMap(size -> Stream.of(
                        random.longs(size).toArray(),
                        random.longs(size, -3, 3).toArray(),
                        random.longs(size)
                                .map(bits -> bits >> random.nextInt(64))
                                .toArray(),
                        LongStream.range(0, size)
                                .map(i -> i == 0 ? Long.MAX_VALUE : i == 1 ? Long.MIN_VALUE : i % 5000)
                                .toArray()));
    }

    private static long[] stableOrder(long[] keys, Comparator<Long> order) {
        return IntStream.range(0, keys.length)
                .boxed()
                .sorted(Comparator.comparing(i -> keys[i], order))
                .mapToLong(i -> i)
                .toArray();
    }

    @ParameterizedTest
    @MethodSource("keys")
    void sortsStably(long[] keys) {
        Tensor x = Tensor.vector(keys);
        long[] descending = stableOrder(keys, Comparator.reverseOrder());

        assertThat(Sorting.argsort(x, 0, false).toLongArray()).isEqualTo(stableOrder(keys, Comparator.naturalOrder()));
        assertThat(Sorting.argsort(x, 0, true).toLongArray()).isEqualTo(descending);
        for (int count : new int[] {0, 1, keys.length / 70, keys.length / 24, keys.length / 3 + 1}) {
            assertThat(Sorting.greatest(x, count).toLongArray()).isEqualTo(Arrays.copyOf(descending, count));
        }
    }

    @ParameterizedTest
    @MethodSource("keys")
    void findsTheFirstExtremeAndTheTotalOfEachRowAndColumn(long[] keys) {
        long greatest = stableOrder(keys, Comparator.reverseOrder())[0];
        long least = stableOrder(keys, Comparator.naturalOrder())[0];
        long total = Arrays.stream(keys).sum();
        Tensor x = Tensor.vector(keys);

        for (int axis = 0; axis < 2; axis++) {
            Tensor thrice = Joining.stack(List.of(x, x, x), 1 - axis);

            assertThat(Extremes.argmax(thrice, axis).toLongArray()).containsExactly(greatest, greatest, greatest);
            assertThat(Extremes.argmin(thrice, axis).toLongArray()).containsExactly(least, least, least);
            assertThat(Reductions.sum(thrice, Axes.of(axis)).toLongArray()).containsExactly(total, total, total);
        }
    }

    @ParameterizedTest
    @MethodSource("keys")
    void placesTheWantedRanksOfEachRow(long[] keys) {
        int length = keys.length;
        Tensor rows = Gathering.tile(Tensor.vector(keys), 2).partitionedBy(RowPartition.fromRowLengths(length, length));

        for (int rank : new int[] {0, length / 100, length / 2}) {
            assertThat(Slicing.row(Sorting.partition(rows, 1, rank, rank + 1), 1)
                            .toLongArray()[rank])
                    .isEqualTo(Arrays.stream(keys).sorted().toArray()[rank]);
        }
    }

    @ParameterizedTest
    @MethodSource("keys")
    void searchesAndTellsApart(long[] keys) {
        Tensor x = Tensor.vector(keys);
        Tensor sorted = Sorting.sort(x, 0, false);
        long[] few = Arrays.copyOf(keys, 5);
        Set<Long> among = Arrays.stream(few).boxed().collect(Collectors.toSet());
        Distinct distinct = Distinct.of(x, false);

        assertThat(Sorting.search(sorted, Tensor.vector(few), false).toLongArray())
                .isEqualTo(Arrays.stream(few)
                        .map(key -> Arrays.stream(keys).filter(k -> k < key).count())
                        .toArray());
        assertThat(Sorting.search(sorted, Tensor.vector(few), true).toLongArray())
                .isEqualTo(Arrays.stream(few)
                        .map(key -> Arrays.stream(keys).filter(k -> k <= key).count())
                        .toArray());
        assertThat(distinct.values().toLongArray())
                .isEqualTo(Arrays.stream(keys).distinct().toArray());
        assertThat(distinct.spread(distinct.values()).toLongArray()).isEqualTo(keys);
        assertThat(Distinct.isAmong(x, Tensor.vector(few)).toLongArray())
                .isEqualTo(Arrays.stream(keys)
                        .map(key -> among.contains(key) ? 1 : 0)
                        .toArray());
    }

    @Test
    void zerosAreEqualAndNanIsLast() {
        Tensor x = Tensor.vector(Double.NaN, 0.0, Double.POSITIVE_INFINITY, -0.0, -Double.MIN_VALUE, Double.NaN);

        assertThat(Sorting.argsort(x, 0, false).toList()).isEqualTo(List.of(4L, 1L, 3L, 2L, 0L, 5L));
        assertThat(Distinct.of(x, false).numbers().toLongArray()).containsExactly(0, 1, 2, 1, 3, 4);
        assertThat(Distinct.of(x, true).numbers().toLongArray()).containsExactly(0, 1, 2, 1, 3, 0);
    }
}
