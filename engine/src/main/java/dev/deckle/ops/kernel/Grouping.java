package dev.deckle.ops.kernel;

import dev.deckle.runtime.Budget;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Spans;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BinaryOperator;

/**
 * Puts each element of a shape in a group: those that differ only along some axes, or those with one segment id. Ragged
 * rows that meet in a group line up by position, so the group's row is as long as the longest of them.
 *
 * @param members the shape of what is grouped
 * @param map from each element to its group
 * @param groups the shape with an element for each group
 */
public record Grouping(Shape members, IndexMap map, Shape groups) {
    /** Groups along {@code axes}, which are counted from the front. */
    public static Grouping along(Shape shape, BitSet axes) {
        int raggedRank = Math.max(
                shape.raggedRank() - axes.get(0, shape.raggedRank() + 1).cardinality(), 0);
        return descend(shape, 0, IndexMap.ROOT, new ArrayList<>(), axes, raggedRank);
    }

    public static Grouping along(Shape shape, int axis) {
        BitSet axes = new BitSet();
        axes.set(axis);
        return along(shape, axes);
    }

    /** Puts item {@code i} at {@code depth} in segment {@code ids[i]}, which is less than {@code segments}. */
    public static Grouping bySegment(Shape shape, int depth, int[] ids, int segments) {
        List<RowPartition> levels = new ArrayList<>(List.of(RowPartition.uniform(1, segments)));
        int raggedRank = shape.isRagged() ? Math.max(shape.raggedRank() - depth + 1, 0) : 0;
        return descend(shape, depth, IndexMap.of(ids), levels, new BitSet(), raggedRank);
    }

    private static Grouping descend(
            Shape shape, int depth, IndexMap items, List<RowPartition> levels, BitSet axes, int raggedRank) {
        IndexMap map = items;
        int count = levels.isEmpty() ? 1 : levels.get(0).nvals();
        boolean merged = depth > 0;
        int axis = depth;
        for (; axis < Math.min(Math.max(axes.length(), shape.raggedRank() + 1), shape.rank()); axis++) {
            RowPartition level = shape.level(axis);
            if (axes.get(axis)) {
                map = map.advance(level, 0);
                merged = true;
                continue;
            }
            RowPartition rows = level;
            if (merged) {
                rows = axis > shape.raggedRank()
                        ? RowPartition.uniform(count, level.uniformLength())
                        : longestRows(level, map, count);
                // With one group, every row starts at its beginning, and the map needs no start for each.
                map = count == 1 ? map.advance(level, 1) : map.descend(level, rows, 0, 1);
            } else {
                map = IndexMap.line(rows.nvals(), 0, 1);
            }
            levels.add(rows);
            count = rows.nvals();
        }
        int width = 1;
        for (; axis < shape.rank(); axis++) {
            levels.add(RowPartition.uniform(Sizes.checked((long) count * width), shape.dim(axis)));
            width *= shape.dim(axis);
        }
        return new Grouping(shape, map.withWidth(width), shape.withLevels(levels, raggedRank));
    }

    private static RowPartition longestRows(RowPartition level, IndexMap rowsToGroups, int count) {
        int[] lengths = Sizes.newInts(count + 1L);
        if (count == 1) {
            lengths[1] = level.nrows() == 0 ? 0 : level.maxLength();
        } else {
            int[] groups = rowsToGroups.targets();
            for (int row = 0; row < groups.length; row++) {
                lengths[groups[row] + 1] = Math.max(lengths[groups[row] + 1], level.length(row));
            }
        }
        return RowPartition.accumulate(lengths);
    }

    public Tensor sum(Tensor x, DType dtype) {
        return Reduction.sum(x, map, groups, dtype);
    }

    /** Combines each group. {@code gradient} takes the upstream gradient and the result. */
    public Tensor reduce(Reducer reducer, Tensor x, BinaryOperator<Tensor> gradient) {
        Tensor result = Tensor.of(
                groups,
                Reduction.totals(reducer, x.buffer(), map, groups.size()).as(x.dtype()));
        return Reduction.record(reducer, result, x, map, upstream -> gradient.apply(upstream, result));
    }

    /** Gives each member its group's value. */
    public Tensor spread(Tensor perGroup) {
        return Moves.take(perGroup, map, members);
    }

    /** The number of members in each group, as int32. */
    public Tensor counts() {
        int[] counts = Sizes.newInts(groups.size());
        Budget budget = Budget.current();
        for (Spans spans = map.spans(0, map.size()); spans.next(); budget.poll(spans.size())) {
            int step = spans.step();
            for (int span = 0, begin = 0; span < spans.count(); begin = spans.ends()[span++]) {
                int length = spans.ends()[span] - begin;
                int target = spans.targets()[span];
                if (step == 0) {
                    counts[target] += length;
                } else {
                    for (int i = 0; i < length; i++) {
                        counts[target + i * step]++;
                    }
                }
            }
        }
        return Tensor.of(groups, Buffer.wrap(counts));
    }
}
