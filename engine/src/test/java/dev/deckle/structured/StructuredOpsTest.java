package dev.deckle.structured;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.deckle.ops.Index;
import dev.deckle.runtime.Bytes;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Tensor;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import org.junit.jupiter.api.Test;

/** Each op does to records what the plain operation does to lists of maps. */
@PropertyDefaults(tries = 200)
class StructuredOpsTest {
    private static List<?> rows(StructuredTensor records) {
        return (List<?>) records.toRecords();
    }

    @Property(seed = "1")
    void choosingRows(@ForAll long seed) {
        StructuredTensor records = new RandomRecords(seed).records();
        List<?> rows = rows(records);
        int last = rows.size() - 1;

        assertThat(StructuredOps.slice(records, Index.at(-1)).toRecords()).isEqualTo(rows.get(last));
        assertThat(rows(StructuredOps.slice(records, Index.between(1, 99)))).isEqualTo(rows.subList(1, rows.size()));
        assertThat(rows(StructuredOps.reverse(records, 0))).isEqualTo(Lists.reverse(rows));
        assertThat(rows(StructuredOps.gather(records, Tensor.vector(last, 0, last))))
                .isEqualTo(List.of(rows.get(last), rows.get(0), rows.get(last)));
    }

    @Property(seed = "2")
    void joiningAndRegrouping(@ForAll long seed) {
        StructuredTensor records = new RandomRecords(seed).records();
        List<?> rows = rows(records);
        StructuredTensor grouped =
                StructuredOps.partitionOuterDimension(records, RowPartition.fromRowLengths(1, 0, rows.size() - 1));

        assertThat(rows(grouped)).isEqualTo(List.of(rows.subList(0, 1), List.of(), rows.subList(1, rows.size())));
        assertThat(rows(StructuredOps.mergeDims(grouped, 0, 1))).isEqualTo(rows);
        assertThat(rows(StructuredOps.expandDims(records, 0))).isEqualTo(List.of(rows));
        assertThat(rows(StructuredOps.stack(List.of(records, records), 0))).isEqualTo(List.of(rows, rows));
        assertThat(rows(StructuredOps.concat(List.of(records, records), 0)))
                .isEqualTo(Stream.concat(rows.stream(), rows.stream()).toList());
    }

    @Test
    void javaValuesKeepTheirOwnDTypes() {
        StructuredTensor runners = StructuredTensor.fromRecords(List.of(
                Map.of("bib", 7, "laps", List.of(61.5, 59), "club", Map.of("name", "Quay")),
                Map.of("bib", 8, "laps", List.of(), "club", Map.of("name", "Mill"))));

        assertThat(runners.tensor("bib").dtype()).isEqualTo(DType.INT32);
        assertThat(runners.tensor("laps").toList()).isEqualTo(List.of(List.of(61.5, 59.0), List.of()));
        assertThat(runners.with("name", runners.field("club", "name"))
                        .tensor("name")
                        .toList())
                .isEqualTo(List.of(Bytes.utf8("Quay"), Bytes.utf8("Mill")));
    }

    @Test
    void fieldsShareTheRecordsPartitions() {
        StructuredTensor seats =
                StructuredTensor.fromRecords(List.of(List.of(Map.of("seat", 1, "tags", List.of("a"))), List.of()));

        assertThat(seats.tensor("seat").rowPartition())
                .isSameAs(seats.tensor("tags").rowPartition())
                .isSameAs(seats.shape().partitions().get(0));
    }
}
