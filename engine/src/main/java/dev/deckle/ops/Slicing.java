package dev.deckle.ops;

import static dev.deckle.runtime.ErrorKind.INDEX_ERROR;
import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.ops.kernel.Moves;
import dev.deckle.ops.kernel.Selection;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Slice;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;

/** Indexing, and the ops that cut a tensor into pieces. */
public final class Slicing {
    private static final int BYTES_PER_PIECE = 160;

    private Slicing() {}

    /** {@code x[indices]}. */
    public static Tensor get(Tensor x, Index... indices) {
        return get(x, List.of(indices));
    }

    public static Tensor get(Tensor x, List<Index> indices) {
        return indices.size() == 1 && indices.get(0) instanceof Index.At at
                ? row(x, at.position())
                : select(x, indices);
    }

    private static Tensor select(Tensor x, List<Index> indices) {
        Selection selection = new Selection(x);
        for (Index index : withoutEllipsis(indices, x.shape())) {
            if (index instanceof Index.At at) {
                selection.pick(at.position());
            } else if (index instanceof Index.Range range) {
                selection.slice(range.slice());
            } else {
                selection.newAxis();
            }
        }
        return selection.take();
    }

    /** {@code x} with {@code values}, broadcast, in the place of {@code x[indices]}. */
    public static Tensor replaced(Tensor x, List<Index> indices, Tensor values) {
        Tensor places = get(Tensor.of(x.shape(), Ranges.range(x.size()).buffer()), indices);
        return Moves.place(
                List.of(Moves.broadcast(values, places.shape())),
                List.of(IndexMap.of(places.buffer().ints())),
                x.shape(),
                x);
    }

    /** The same indices with {@code ...} spelled out, checked against the rank. */
    public static List<Index> withoutEllipsis(List<Index> indices, Shape shape) {
        int used = 0;
        for (Index index : indices) {
            used += index instanceof Index.Marker ? 0 : 1;
        }
        if (used > shape.rank()) {
            throw (shape.isRagged() ? INDEX_ERROR : INVALID_ARGUMENT)
                    .of("there are %d indices, but the shape %s has only %d dimensions", used, shape, shape.rank());
        }
        int at = indices.indexOf(Index.Marker.ELLIPSIS);
        if (at < 0) {
            return indices;
        } else if (at != indices.lastIndexOf(Index.Marker.ELLIPSIS)) {
            throw INVALID_ARGUMENT.of("an index can have only one ellipsis (...)");
        }
        List<Index> spelled = new ArrayList<>(indices);
        spelled.remove(at);
        spelled.addAll(at, Collections.nCopies(shape.rank() - used, Index.ALL));
        return spelled;
    }

    /** {@code x[row]}. */
    public static Tensor row(Tensor x, long row) {
        if (x.rank() == 0 || row < 0 || row >= x.shape().nrows()) {
            return select(x, List.of(Index.at(row)));
        }
        // Loops and datasets take rows by the million, and a row's elements are adjacent.
        Shape shape = x.shape().row((int) row);
        return Moves.take(x, IndexMap.line(shape.size(), x.shape().rowStart((int) row), 1), shape);
    }

    /** Indexes one axis, and keeps the others whole. */
    public static Tensor along(Tensor x, int axis, Index index) {
        List<Index> indices = new ArrayList<>(Collections.nCopies(x.shape().axis(axis), Index.ALL));
        indices.add(index);
        return get(x, indices);
    }

    public static Tensor reverse(Tensor x, int... axes) {
        BitSet reversed = axisSet(x.shape(), axes);
        Selection selection = new Selection(x);
        for (int axis = 0; axis < reversed.length(); axis++) {
            selection.slice(reversed.get(axis) ? Slice.REVERSED : Slice.ALL);
        }
        return selection.take();
    }

    /** {@code axes} counted from the front. None may come twice. */
    static BitSet axisSet(Shape shape, int... axes) {
        BitSet set = new BitSet();
        for (int axis : axes) {
            if (set.get(shape.axis(axis))) {
                throw INVALID_ARGUMENT.of("the axes %s name axis %d twice", Arrays.toString(axes), shape.axis(axis));
            }
            set.set(shape.axis(axis));
        }
        return set;
    }

    /** The slices along a uniform axis, which they no longer have. */
    public static List<Tensor> unstack(Tensor x, int axis) {
        return pieces(uniformSize(x, axis), i -> along(x, axis, Index.at(i)));
    }

    /** Cuts a uniform axis into {@code count} equal pieces. */
    public static List<Tensor> split(Tensor x, int count, int axis) {
        int size = uniformSize(x, axis);
        if (count <= 0 || size % count != 0) {
            throw INVALID_ARGUMENT.of(
                    "axis %d has size %d, which does not split into %d equal parts; give a list of sizes instead",
                    axis, size, count);
        }
        long each = size / count;
        return pieces(count, i -> along(x, axis, Index.between(i * each, (i + 1) * each)));
    }

    /** Cuts a uniform axis into pieces of these sizes. One may be -1, for what is left. */
    public static List<Tensor> split(Tensor x, int[] sizes, int axis) {
        int size = uniformSize(x, axis);
        long open = Arrays.stream(sizes).filter(each -> each < 0).count();
        long rest = size
                - Arrays.stream(sizes).filter(each -> each > 0).asLongStream().sum();
        if (open > 1
                || rest < 0
                || (open == 0 && rest > 0)
                || Arrays.stream(sizes).anyMatch(each -> each < -1)) {
            throw INVALID_ARGUMENT.of(
                    "the sizes %s must add up to %d, the size of axis %d; one of them may be -1",
                    Arrays.toString(sizes), size, axis);
        }
        long[] starts = new long[sizes.length + 1];
        for (int i = 0; i < sizes.length; i++) {
            starts[i + 1] = starts[i] + (sizes[i] < 0 ? rest : sizes[i]);
        }
        return pieces(sizes.length, i -> along(x, axis, Index.between(starts[i], starts[i + 1])));
    }

    private static int uniformSize(Tensor x, int axis) {
        int size = x.shape().dim(x.shape().axis(axis));
        if (size == Shape.RAGGED) {
            throw VALUE_ERROR.of(
                    "axis %d of the shape %s is ragged, so it cannot be cut evenly; slice it instead", axis, x.shape());
        }
        return size;
    }

    private static List<Tensor> pieces(int count, IntFunction<Tensor> piece) {
        Budget budget = Budget.current();
        budget.charge((long) BYTES_PER_PIECE * count);
        List<Tensor> pieces = new ArrayList<>(count);
        try (Budget.Hold ignored = budget.hold(pieces)) {
            for (int i = 0; i < count; i++) {

                pieces.add(piece.apply(i));
            }
        }
        return pieces;
    }
}
