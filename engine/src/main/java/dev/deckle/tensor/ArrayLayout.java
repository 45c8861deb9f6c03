package dev.deckle.tensor;

import com.google.common.base.Splitter;
import dev.deckle.runtime.Budget;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Lays out a rectangular block of items as NumPy does: in nested brackets, wrapped to the line, and with the middle of
 * each long dimension left out when there are many. The work depends only on what is shown.
 */
final class ArrayLayout {
    static final int LINE_WIDTH = 75;
    static final int MOST_SHOWN_WHOLE = 1000;
    private static final int EDGE_ITEMS = 3;
    private static final int GAP = -1;

    private final List<RowPartition> levels;
    private final int edgeItems;
    private final Budget budget = Budget.current();

    /** With {@code edgeItems} at each end of a long dimension, or with every item if that is negative. */
    ArrayLayout(List<RowPartition> levels, int edgeItems) {
        this.levels = levels;
        this.edgeItems = edgeItems;
    }

    /** Summarised if the block has too many items to show. */
    static ArrayLayout ofSize(List<RowPartition> levels, int size) {
        return new ArrayLayout(levels, size > MOST_SHOWN_WHOLE ? EDGE_ITEMS : -1);
    }

    /** The innermost items that are shown of the block at {@code row} of the first level. */
    int[] shownItems(int row) {
        int[] items = {row};
        for (RowPartition level : levels) {
            budget.charge(32L * items.length);
            items = Arrays.stream(items)
                    .flatMap(item -> Arrays.stream(shown(level, item)))
                    .filter(item -> item != GAP)
                    .toArray();
        }
        return items;
    }

    private int[] shown(RowPartition level, int row) {
        int start = level.start(row);
        int length = level.length(row);
        boolean whole = edgeItems < 0 || length <= 2L * edgeItems;
        int[] items = Sizes.newInts(whole ? length : 2L * edgeItems + 1);
        Arrays.setAll(
                items,
                i -> whole || i < edgeItems ? start + i : i == edgeItems ? GAP : start + length - items.length + i);
        return items;
    }

    /**
     * @param indent the column at which the opening bracket stands
     * @param width the column by which the closing bracket must have come
     */
    String text(int row, IntFunction<String> item, String separator, int indent, int width) {
        StringBuilder out = new StringBuilder();
        try (Budget.Hold ignored = budget.hold(out)) {
            new Writer(out, item, separator).write(0, row, " ".repeat(indent + 1), width);
        }
        return out.toString();
    }

    private final class Writer {
        private final StringBuilder out;
        private final IntFunction<String> item;
        private final String separator;

        Writer(StringBuilder out, IntFunction<String> item, String separator) {
            this.out = out;
            this.item = item;
            this.separator = separator;
        }

        void write(int axis, int row, String indent, int width) {
            if (axis == levels.size()) {
                append(item.apply(row));
                return;
            }
            int[] items = shown(levels.get(axis), row);
            append("[");
            if (axis == levels.size() - 1) {
                writeWords(items, indent, width - 1);
            } else {
                for (int i = 0; i < items.length; i++) {
                    append(i == 0 ? "" : separator.strip() + "\n".repeat(levels.size() - axis - 1) + indent);
                    if (items[i] == GAP) {
                        append("...");
                    } else {
                        write(axis + 1, items[i], indent + " ", width - 1);
                    }
                }
            }
            append("]");
        }

        /** A word of several lines, which is a row of a ragged tensor, stays a block. */
        private void writeWords(int[] items, String indent, int width) {
            int column = indent.length();
            for (int i = 0; i < items.length; i++) {
                List<String> lines = Splitter.on('\n').splitToList(items[i] == GAP ? "..." : item.apply(items[i]));
                int wordWidth = lines.stream().mapToInt(String::length).max().orElse(0);
                if (i > 0) {
                    boolean wraps = (long) column + separator.length() + wordWidth > width;
                    append(separator);
                    if (wraps) {
                        endLine();
                        append(indent);
                    }
                    column = wraps ? indent.length() : column + separator.length();
                }
                append(lines.get(0));
                for (String line : lines.subList(1, lines.size())) {
                    endLine();
                    append(" ".repeat(column) + line);
                }
                append(" ".repeat(wordWidth - lines.get(lines.size() - 1).length()));
                column += wordWidth;
            }
        }

        private void endLine() {
            while (out.charAt(out.length() - 1) == ' ') {
                out.setLength(out.length() - 1);
            }
            out.append('\n');
        }

        private void append(String text) {
            TensorFormat.reserve(out, text.length());
            out.append(text);
        }
    }
}
