package dev.deckle.tensor;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.runtime.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Lists within lists, read one depth at a time into the rows of each dimension and the items under them all. */
public final class NestedLists {
    private final List<RowPartition> levels;
    private final UnaryOperator<Object> opener;
    private Object[] items;

    /**
     * @param items all that the dimensions {@code outer} index, in an array that it takes over
     * @param opener gives an item that stands for a list, such as a tensor, as a {@link List}, and any other as it is
     */
    public NestedLists(Object[] items, List<RowPartition> outer, UnaryOperator<Object> opener) {
        this.items = items;
        this.levels = new ArrayList<>(outer);
        this.opener = opener;
        try (Budget.Hold ignored = Budget.current().hold(this)) {
            while (this.items.length > 0 && descend()) {
                Sizes.checkedRank(levels.size());
            }
        }
    }

    private enum Kind {
        LIST("a list"),
        RECORD("a record"),
        VALUE("a single value");

        private final String description;

        Kind(String description) {
            this.description = description;
        }
    }

    private boolean descend() {
        Budget budget = Budget.current();
        Kind first = open(0);
        Class<?> known = items[0].getClass();
        int[] lengths = Sizes.newInts(first == Kind.LIST ? items.length + 1L : 0);
        for (int i = 0; i < items.length; i++) {
            // Nearly every item has the class of the one before, which is much quicker to tell than an interface.
            if (items[i] == null || items[i].getClass() != known) {
                Kind own = open(i);
                if (own != first) {
                    throw VALUE_ERROR.of(
                            "the item at %s is %s, but the one at %s is %s; all values must be nested equally deep",
                            index(i), own.description, index(0), first.description);
                }
                known = items[i].getClass();
            }
            if (first == Kind.LIST) {
                lengths[i + 1] = ((List<?>) items[i]).size();
            }
            budget.poll();
        }
        if (first == Kind.LIST) {
            flatten(RowPartition.accumulate(lengths), budget);
        }
        return first == Kind.LIST;
    }

    private Kind open(int item) {
        if (items[item] == null) {
            throw VALUE_ERROR.of("the item at %s is null; a tensor has no missing values", index(item));
        }
        items[item] = opener.apply(items[item]);
        return items[item] instanceof List ? Kind.LIST : items[item] instanceof Map ? Kind.RECORD : Kind.VALUE;
    }

    private void flatten(RowPartition rows, Budget budget) {
        budget.charge((long) Integer.BYTES * rows.nvals());
        Object[] below = new Object[rows.nvals()];
        for (int i = 0, at = 0; i < items.length; i++) {
            for (Object item : (List<?>) items[i]) {
                below[at++] = item;
            }
        }
        items = below;
        levels.add(rows);
    }

    /** The rows of each dimension, outermost first. */
    public List<RowPartition> levels() {
        return Collections.unmodifiableList(levels);
    }

    /** How deep the lists are nested. */
    public int depth() {
        return levels.size();
    }

    /** What lies under all the lists, in order: records, or single values. */
    public List<Object> items() {
        return Arrays.asList(items);
    }

    /** An item's index, for a message. */
    public String index(int item) {
        return Arrays.toString(ragged(levels).indexOf(item, levels.size()));
    }

    /** The shape in which every dimension after the first is ragged. */
    public static Shape ragged(List<RowPartition> levels) {
        return Shape.ofLevels(levels, Math.max(levels.size() - 1, 0), DType.INT64);
    }

    /** The same levels, followed by empty ones up to {@code rank}: empty lists say nothing of what is below them. */
    public static List<RowPartition> padded(List<RowPartition> levels, int rank) {
        List<RowPartition> all = new ArrayList<>(levels);
        while (all.size() < rank) {
            all.add(RowPartition.ofValidSplits(new int[1]));
        }
        return all;
    }

    /**
     * The shape of lists with these levels. A dimension is ragged if it is within {@code raggedRank} and {@code declared}
     * gives it no size. Otherwise its rows must be equally long, or the error ends with {@code advice}.
     *
     * @param declared has at least as many dimensions as there are levels
     */
    public static Shape shape(List<RowPartition> levels, StaticShape declared, int raggedRank, String advice) {
        List<RowPartition> all = padded(levels, declared.rank());
        for (int axis = 0; axis < all.size(); axis++) {
            RowPartition rows = all.get(axis);
            boolean isOpen = declared.dim(axis) == StaticShape.NONE;
            if (isOpen && axis > 0 && axis <= raggedRank) {
                continue;
            }
            int length = !isOpen ? declared.dim(axis) : rows.nrows() == 0 ? 0 : rows.length(0);
            for (int row = 0; row < rows.nrows(); row++) {
                if (rows.length(row) != length) {
                    Shape outer = ragged(all.subList(0, axis + 1));
                    throw VALUE_ERROR.of(
                            "%s has %d values, but %s %d; %s",
                            axis == 0 ? "the outermost list" : outer.describeRow(row, axis),
                            rows.length(row),
                            isOpen ? outer.describeRow(0, axis) + " has" : "dimension " + axis + " has the size",
                            length,
                            advice);
                }
            }
            all.set(axis, RowPartition.uniform(rows.nrows(), length));
        }
        return Shape.ofLevels(all, raggedRank, DType.INT64);
    }
}
