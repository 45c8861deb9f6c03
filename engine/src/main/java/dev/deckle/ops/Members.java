package dev.deckle.ops;

import dev.deckle.ops.kernel.Grouping;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;

/** Items arranged by their group, each group keeping its order: row {@code g} of {@code groups} cuts {@code order}. */
public final class Members {
    private final RowPartition groups;
    private final int[] order;

    private Members(RowPartition groups, int[] order) {
        this.groups = groups;
        this.order = order;
    }

    /** Item {@code i} is in group {@code ids[i]}, which is less than {@code count}. */
    public static Members of(int[] ids, int count) {
        int[] lengths = Sizes.newInts(count + 1L);
        for (int id : ids) {
            lengths[id + 1]++;
        }
        RowPartition groups = RowPartition.accumulate(lengths);
        int[] filled = Sizes.newInts(count);
        int[] order = Sizes.newInts(ids.length);
        for (int i = 0; i < ids.length; i++) {
            order[groups.start(ids[i]) + filled[ids[i]]++] = i;
        }
        return new Members(groups, order);
    }

    /** The elements that differ only in their index along {@code axis} make a group. */
    static Members along(Shape shape, int axis) {
        if (axis == shape.rank() - 1) {
            return new Members(
                    shape.level(axis), IndexMap.line(shape.size(), 0, 1).targets());
        }
        Grouping grouping = Grouping.along(shape, axis);
        return of(grouping.map().targets(), grouping.groups().size());
    }

    public RowPartition groups() {
        return groups;
    }

    public int[] order() {
        return order;
    }
}
