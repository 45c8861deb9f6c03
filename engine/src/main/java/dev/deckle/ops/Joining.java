package dev.deckle.ops;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.ops.kernel.Moves;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Parallel;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Ops that put tensors together. */
public final class Joining {
    private static final int BYTES_PER_PART = 96;

    private final List<Tensor> parts;
    private final int axis;
    private final boolean stacks;
    /** For each part, from its items at the depth reached so far to the result's. */
    private final IndexMap[] maps;

    private Joining(List<Tensor> parts, int axis, boolean stacks) {
        Budget.current().charge((long) BYTES_PER_PART * parts.size());
        this.parts = parts;
        this.axis = axis;
        this.stacks = stacks;
        this.maps = new IndexMap[parts.size()];
    }

    /** Joins along an axis that the parts have. If any is ragged, so is the result. */
    public static Tensor concat(List<Tensor> parts, int axis) {
        Shape first = first("concat", parts);
        if (first.rank() == 0 && parts.size() == 1) {
            return Reshaping.identity(parts.get(0));
        } else if (first.rank() == 0) {
            throw INVALID_ARGUMENT.of("scalars have no axis to concatenate along; tf.stack makes one");
        }
        int at = first.axis(axis);
        if (parts.size() == 1) {
            return Reshaping.identity(parts.get(0));
        }
        // As in TensorFlow, joining a ragged tensor's inner axis makes that axis ragged, unless it is the last.
        int raggedRank = maxRaggedRank(parts);
        return new Joining(parts, at, false)
                .join(raggedRank > 0 && at < first.rank() - 1 ? Math.max(raggedRank, at) : raggedRank);
    }

    /** Joins along a new axis. Dense parts must have one shape; if any part is ragged, this is {@link #raggedStack}. */
    public static Tensor stack(List<Tensor> parts, int axis) {
        return maxRaggedRank(parts) > 0 ? raggedStack(parts, axis) : stack(parts, axis, 0);
    }

    /** Joins along a new axis, after which the parts may differ in length. */
    public static Tensor raggedStack(List<Tensor> parts, int axis) {
        Shape first = first("stack", parts);
        int at = first.axis(axis, first.rank() + 1);
        int raggedRank = maxRaggedRank(parts);
        if (at <= raggedRank && first.rank() > 0) {
            return stack(parts, at, Math.min(Math.max(raggedRank, 1) + 1, first.rank()));
        }
        boolean alike = parts.stream().allMatch(part -> part.shape().flat().equals(first.flat()));
        boolean innermost = at == first.rank() || (alike && at == first.rank() - 1);
        return stack(parts, at, innermost ? raggedRank : at + 1);
    }

    /** Joins along a new axis, into a result of this ragged rank; no part's ragged dimension may lie past it. */
    public static Tensor stack(List<Tensor> parts, int axis, int raggedRank) {
        Shape first = first("stack", parts);
        return new Joining(parts, first.axis(axis, first.rank() + 1), true).join(raggedRank);
    }

    private static Shape first(String op, List<Tensor> parts) {
        if (parts.isEmpty()) {
            throw VALUE_ERROR.of("%s needs at least one tensor", op);
        }
        Shape first = parts.get(0).shape();
        for (int k = 1; k < parts.size(); k++) {
            if (parts.get(k).rank() != first.rank()) {
                throw INVALID_ARGUMENT.of(
                        "%s needs tensors of one rank, but values[0] has the shape %s and values[%d] has %s",
                        op, first, k, parts.get(k).shape());
            }
        }
        return first;
    }

    private static int maxRaggedRank(List<Tensor> parts) {
        return parts.stream().mapToInt(Tensor::raggedRank).max().orElse(0);
    }

    private Tensor join(int raggedRank) {
        Shape first = parts.get(0).shape();
        Shape ragged = first;
        for (int k = 1; k < parts.size(); k++) {
            Shape shape = parts.get(k).shape();
            if (axis > 0) {
                Gathering.requireSameOuterRows("values[0]", first, "values[" + k + "]", shape, axis);
            }
            Broadcast.rowSplitsDType(ragged, shape);
            ragged = shape.isRagged() ? shape : ragged;
        }
        List<RowPartition> levels = new ArrayList<>(first.levels().subList(0, axis));
        levels.add(joinRows());
        int rank = first.rank() + (stacks ? 1 : 0);
        for (int depth = axis + 1; depth <= raggedRank; depth++) {
            levels.add(placeRows(depth, levels.get(depth - 1).nvals()));
        }
        int width = 1;
        for (int depth = levels.size(); depth < rank; depth++) {
            levels.add(RowPartition.uniform(levels.get(depth - 1).nvals(), sharedSize(depth)));
            width *= levels.get(depth).uniformLength();
        }
        for (int k = 0; k < maps.length; k++) {
            maps[k] = maps[k].withWidth(width);
        }
        DType splitsDType = ragged.rowSplitsDType();
        Shape shape = Shape.ofLevels(levels, raggedRank, splitsDType).withoutUniformPartitions();
        return Moves.place(parts, Arrays.asList(maps), shape, null);
    }

    /** A part's level, as if it had the new axis when stacking. */
    private RowPartition level(int part, int depth) {
        Shape shape = parts.get(part).shape();
        if (stacks && depth == axis) {
            return RowPartition.uniform(shape.count(axis), 1);
        }
        return shape.level(stacks && depth > axis ? depth - 1 : depth);
    }

    /** The rows along the axis, each holding the parts' rows end to end. */
    private RowPartition joinRows() {
        RowPartition[] levels = new RowPartition[maps.length];
        Arrays.setAll(levels, k -> level(k, axis));
        int nrows = levels[0].nrows();
        if (Arrays.stream(levels).allMatch(RowPartition::isUniform)) {
            long length =
                    Arrays.stream(levels).mapToLong(RowPartition::uniformLength).sum();
            RowPartition rows = RowPartition.uniform(nrows, Sizes.checked(length));
            for (int k = 0, offset = 0; k < levels.length; offset += levels[k++].uniformLength()) {
                maps[k] = IndexMap.line(nrows, 0, 1).descend(levels[k], rows, offset, 1);
            }
            return rows;
        }
        Sizes.checked(Arrays.stream(levels).mapToLong(RowPartition::nvals).sum());
        int[] splits = Sizes.newInts(nrows + 1L);
        int[][] starts = new int[levels.length][];
        Budget.current().charge((long) Integer.BYTES * nrows * levels.length);
        Arrays.setAll(starts, k -> new int[nrows]);
        Parallel.forChunks(nrows, (from, to) -> {
            for (int row = from; row < to; row++) {
                int at = 0;
                for (RowPartition level : levels) {
                    at += level.start(row);
                }
                for (int k = 0; k < levels.length; k++) {
                    starts[k][row] = at;
                    at += levels[k].length(row);
                }
                splits[row + 1] = at;
            }
        });
        Arrays.setAll(maps, k -> IndexMap.ofRuns(levels[k], starts[k], 1));
        return RowPartition.ofValidSplits(splits);
    }

    /** A partition below the axis: each row goes where its item went. */
    private RowPartition placeRows(int depth, int nrows) {
        int[] lengths = Sizes.newInts(nrows + 1L);
        for (int k = 0; k < maps.length; k++) {
            RowPartition level = level(k, depth);
            int[] targets = maps[k].targets();
            for (int row = 0; row < targets.length; row++) {
                lengths[targets[row] + 1] = level.length(row);
            }
        }
        RowPartition rows = RowPartition.accumulate(lengths);
        for (int k = 0; k < maps.length; k++) {
            maps[k] = maps[k].descendWhole(level(k, depth), rows);
        }
        return rows;
    }

    private int sharedSize(int depth) {
        int own = stacks ? depth - 1 : depth;
        Shape first = parts.get(0).shape();
        for (int k = 0; k < parts.size(); k++) {
            Shape shape = parts.get(k).shape();
            if (shape.dim(own) != first.dim(own) || shape.dim(own) == Shape.RAGGED) {
                throw INVALID_ARGUMENT.of(
                        "values[0] has the shape %s and values[%d] has %s, which differ in axis %d; %s",
                        first,
                        k,
                        shape,
                        own,
                        stacks
                                ? "tf.ragged.stack allows rows of different lengths"
                                : "only the joined axis may differ");
            }
        }
        return first.dim(own);
    }
}
