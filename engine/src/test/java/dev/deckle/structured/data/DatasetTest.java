package dev.deckle.structured.data;

import static dev.deckle.structured.RandomRecords.contents;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.deckle.ops.Ranges;
import dev.deckle.structured.RandomRecords;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

@PropertyDefaults(tries = 300)
class DatasetTest {
    private static List<List<Object>> wholes(Dataset dataset) {
        return dataset.head(Long.MAX_VALUE).stream()
                .map(element -> {
                    dataset.elementSpec().check(element);
                    return RandomRecords.whole(element);
                })
                .toList();
    }

    /** The same elements, no longer lying side by side. */
    private static Dataset oneByOne(Dataset dataset) {
        return dataset.filter(any -> true);
    }

    @Property(seed = "1")
    void unbatchUndoesBatch(@ForAll long seed, @ForAll @IntRange(min = 1, max = 4) int size) {
        Object value = new RandomRecords(seed).batch();
        Dataset rows = Dataset.fromTensorSlices(value);

        assertThat(Lists.transform(rows.head(99), RandomRecords::contents)).isEqualTo(contents(value));
        assertThat(wholes(rows.batch(size, false).unbatch())).isEqualTo(wholes(rows));
        assertThat(wholes(oneByOne(rows).batch(size, false).unbatch())).isEqualTo(wholes(rows));
    }

    @Property(seed = "2")
    void slicingGivesWhatStackingGives(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 4) int size, @ForAll boolean dropsRemainder) {
        Object value = new RandomRecords(seed).batch();
        for (Dataset rows : List.of(
                Dataset.fromTensorSlices(value),
                Dataset.fromTensorSlices(value).skip(1).take(3),
                Dataset.fromTensorSlices(value).shuffle(3, seed, false),
                Dataset.fromTensors(value).repeat(2).unbatch().take(7),
                Dataset.range(-3, seed % 9, 2, DType.INT32).skip(1))) {
            Dataset batches = rows.batch(size, dropsRemainder);

            assertThat(wholes(batches)).isEqualTo(wholes(oneByOne(rows).batch(size, dropsRemainder)));
            assertThat(batches.cardinality()).isIn((long) batches.head(99).size(), Dataset.UNKNOWN);
        }
    }

    @Property(seed = "3")
    void shufflingPositionsGivesWhatShufflingElementsGives(@ForAll long seed) {
        Dataset rows = Dataset.fromTensorSlices(new RandomRecords(seed).batch());

        assertThat(wholes(rows.shuffle(3, seed, true)))
                .isEqualTo(wholes(oneByOne(rows).shuffle(3, seed, true)));
    }

    @Test
    void aBatchOfAllRowsSharesTheirValues() {
        Tensor rows = Tensor.vector(1, 2, 3).partitionedBy(RowPartition.fromRowLengths(2, 1));

        assertThat(((Tensor) Dataset.fromTensorSlices(rows)
                                .batch(5, false)
                                .head(1)
                                .get(0))
                        .buffer())
                .isSameAs(rows.buffer());
    }

    @Test
    void anElementThatTrialsMissedWidensTheSpec() {
        Dataset batches = Dataset.range(100)
                .map(n -> Ranges.range(((Tensor) n).item().equals(99L) ? 1 : 2))
                .raggedBatch(50, false, DType.INT64);

        assertThat((List<?>) contents(batches.head(2).get(1)))
                .hasSize(50)
                .last()
                .isEqualTo(List.of(0L));
    }

    @Test
    void mappingDenseElementsCallsTheFunctionOnceForEach() {
        List<Object> seen = new ArrayList<>();
        Dataset.range(3)
                .map(n -> seen.add(((Tensor) n).item()) ? n : List.of())
                .batch(2, false)
                .head(9);

        assertThat(seen).containsExactly(0L, 1L, 2L);
    }

    @Test
    void shufflingGivesEveryOrderAlike() {
        Dataset shuffled = Dataset.range(3).shuffle(3, 7, true).batch(3, false);
        Map<Object, Long> counts = Stream.generate(
                        () -> contents(shuffled.head(1).get(0)))
                .limit(6000)
                .collect(Collectors.groupingBy(order -> order, Collectors.counting()));

        assertThat(counts.values())
                .hasSize(6)
                .allSatisfy(count -> assertThat(count).isBetween(880L, 1120L));
    }
}
