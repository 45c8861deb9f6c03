package dev.deckle.tensor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class RowPartitionTest {
    @Property(seed = "1", tries = 300)
    void everyEncodingGivesTheRowsBack(@ForAll @Size(max = 12) List<@LongRange(max = 4) Long> lengths) {
        RowPartition rows =
                RowPartition.fromRowLengths(lengths.stream().mapToLong(n -> n).toArray());

        assertThat(rows.rowLengths().toList()).isEqualTo(lengths);
        assertThat(RowPartition.fromRowSplits(rows.rowSplits().toLongArray())).isEqualTo(rows);
        assertThat(RowPartition.fromRowLimits(rows.rowLimits().toLongArray())).isEqualTo(rows);
        assertThat(RowPartition.fromRowStarts(rows.rowStarts().toLongArray(), rows.nvals()))
                .isEqualTo(rows);
        assertThat(RowPartition.fromValueRowIds(rows.valueRowIds().toLongArray(), (long) rows.nrows()))
                .isEqualTo(rows);
    }

    @Property(seed = "2", tries = 100)
    void uniformRowsAreTheRowsThatTheirSplitsCut(
            @ForAll @IntRange(max = 6) int nrows, @ForAll @IntRange(max = 4) int length) {
        RowPartition uniform = RowPartition.fromUniformRowLength(length, null, (long) nrows);
        RowPartition spelled = RowPartition.fromRowSplits(uniform.rowSplits().toLongArray());

        assertThat(spelled.sameRows(uniform)).isTrue();
        assertThat(spelled.isUniform()).isFalse();
        assertThat(spelled.valueRowIds().toList())
                .isEqualTo(uniform.valueRowIds().toList());
    }

    @Test
    void aBadEncodingIsRefusedByItsEntry() {
        assertThatThrownBy(() -> RowPartition.fromRowSplits(0, 3, 2))
                .hasMessageContaining("row_splits[2] = 2 is less than row_splits[1] = 3");
        assertThatThrownBy(() -> RowPartition.fromRowLengths(1, -2)).hasMessageContaining("row_lengths[1] = -2");
        assertThatThrownBy(() -> RowPartition.fromRowLengths(2_000_000_000, 2_000_000_000))
                .hasMessageContaining("at most 2,000,000,000");
    }
}
