package dev.deckle.ops;

import dev.deckle.ops.kernel.Grouping;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The axes that a reduction removes, or keeps with size 1. */
public final class Axes {
    public static final Axes ALL = new Axes(null, false);
    public static final Axes LAST = of(-1);

    private final int @Nullable [] axes;
    private final boolean kept;

    private Axes(int @Nullable [] axes, boolean kept) {
        this.axes = axes;
        this.kept = kept;
    }

    /** A negative axis counts from the back. */
    public static Axes of(int... axes) {
        return new Axes(axes.clone(), false);
    }

    /** The same axes, left in the result with size 1. */
    public Axes keepDims() {
        return new Axes(axes, true);
    }

    /** The groups of elements of {@code shape} that differ only along these axes. */
    public Grouping group(Shape shape) {
        BitSet set = axes == null ? new BitSet() : Slicing.axisSet(shape, axes);
        if (axes == null) {
            set.set(0, shape.rank());
        }
        Grouping grouping = Grouping.along(shape, set);
        return kept ? new Grouping(shape, grouping.map(), withUnitAxes(grouping.groups(), shape, set)) : grouping;
    }

    private static Shape withUnitAxes(Shape reduced, Shape original, BitSet set) {
        List<RowPartition> levels = reduced.levels();
        set.stream()
                .forEach(axis -> levels.add(
                        axis,
                        RowPartition.uniform(
                                axis == 0 ? 1 : levels.get(axis - 1).nvals(), 1)));
        // TensorFlow removes and restores one axis at a time, from the inside out. Only the last partition is lost so.
        int raggedRank = original.raggedRank();
        while (raggedRank > 0 && set.get(raggedRank)) {
            raggedRank--;
        }
        return original.withLevels(levels, raggedRank == 1 && set.get(0) ? 0 : raggedRank);
    }
}
