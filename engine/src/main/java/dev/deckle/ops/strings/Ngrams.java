package dev.deckle.ops.strings;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Bytes;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import java.util.List;

/**
 * Joins each run of neighbours in the innermost rows of a tensor.
 *
 * @param widths the lengths of the runs; a row has all those of the first width, then those of the next
 * @param padding the most pads at each end of a row; a run always has fewer than its width
 * @param keepsShortRows whether a row that has values, but too few for any run, is joined as it is
 */
public record Ngrams(
        List<Integer> widths, Bytes separator, int padding, Bytes leftPad, Bytes rightPad, boolean keepsShortRows) {
    public Ngrams {
        if (widths.stream().anyMatch(width -> width < 1)) {
            throw INVALID_ARGUMENT.of("each ngram_width must be 1 or more, but they are %s", widths);
        }
    }

    public Tensor of(Tensor x) {
        Object[] texts = Texts.elements("ngrams", x);
        if (x.rank() == 0) {
            throw VALUE_ERROR.of("ngrams needs a row of strings, not a scalar; split it first");
        }
        RowPartition rows = x.shape().level(x.rank() - 1);
        Budget.current().poll((long) rows.nrows() * widths.size());
        RowPartition runs = rows.isUniform()
                ? RowPartition.uniform(rows.nrows(), count(rows.uniformLength()))
                : RowPartition.ofLengths(rows.nrows(), row -> count(rows.length(row)));
        List<RowPartition> levels = x.shape().levels();
        levels.set(x.rank() - 1, runs);
        int[] owners = runs.valuesToRows().targets();
        // A string is in at most as many runs of a width as that width, and each run has that many parts.
        double parts = widths.stream()
                .mapToDouble(width -> Math.min(width, rows.maxLength() + 2.0 * padding))
                .sum();
        double extra = separator.length() + Math.max(leftPad.length(), rightPad.length());
        double bytes = parts * (Texts.totalLength(texts) + (1 + extra) * runs.nvals() / Math.max(widths.size(), 1));
        return Texts.make(x.shape().withLevels(levels, x.raggedRank()), (long) Math.min(bytes, 0x1p62), i -> {
            int row = owners[i];
            return run(texts, rows.start(row), rows.length(row), i - runs.start(row));
        });
    }

    private int count(int length) {
        long count = 0;
        for (int width : widths) {
            count += count(length, width);
        }
        return count == 0 && keepsShortRows && length > 0 ? 1 : Sizes.checked(count);
    }

    private long count(int length, int width) {
        return Math.max(length + 2L * Math.min(padding, width - 1) - width + 1, 0);
    }

    private Bytes run(Object[] texts, int start, int length, int index) {
        long left = index;
        for (int width : widths) {
            if (left < count(length, width)) {
                return joined(texts, start, length, left - Math.min(padding, width - 1), width);
            }
            left -= count(length, width);
        }
        return joined(texts, start, length, -padding, Sizes.checked(length + 2L * padding));
    }

    private Bytes joined(Object[] texts, int start, int length, long first, int width) {
        return Joins.joined(
                width,
                i -> first + i < 0
                        ? leftPad
                        : first + i >= length ? rightPad : (Bytes) texts[(int) (start + first + i)],
                separator);
    }
}
