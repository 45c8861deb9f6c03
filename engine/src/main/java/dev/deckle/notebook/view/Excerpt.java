package dev.deckle.notebook.view;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.primitives.Ints;
import dev.deckle.ops.sparse.SparseTensor;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A window onto a dense or ragged tensor, as a tree of rows.
 *
 * @param shape null for a ragged dimension
 * @param bounds the longest row of each axis
 * @param counts the number of items at each axis, over all rows
 * @param root the row that holds the first axis; a scalar is its one value
 */
record Excerpt(
        String dtype,
        List<@Nullable Integer> shape,
        List<Integer> bounds,
        List<Integer> counts,
        int raggedRank,
        List<Integer> offsets,
        List<Integer> take,
        Row root) {

    /**
     * One row of some axis. It has {@code rows} or, at the last axis, {@code values}, which are null where a sparse tensor has none.
     *
     * @param start the position of its first item among all the items of that axis, which is its row split
     * @param from the index of the first item that is shown
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Row(
            int start,
            int length,
            int from,
            @Nullable List<Row> rows,
            @Nullable List<@Nullable String> values) {}

    static Excerpt of(Tensor tensor, Window window) {
        int[] bounds = tensor.shape().boundingDims();
        return of(tensor, bounds, Crop.of(tensor.shape(), tensor.dtype(), bounds), window);
    }

    static Excerpt of(Tensor tensor, Crop crop, Window window) {
        return of(tensor, tensor.shape().boundingDims(), crop, window);
    }

    private static Excerpt of(Tensor tensor, int[] bounds, Crop crop, Window window) {
        Buffer buffer = tensor.buffer();
        int[] chars = {crop.chars()};
        return of(tensor.dtype().toString(), tensor.shape(), bounds, crop, window, position -> {
            String text = ElementText.of(buffer, position, chars[0] > 0);
            chars[0] -= text.length();
            return text;
        });
    }

    /** The dense form of a sparse tensor whose places are in order, without making it. */
    static Excerpt of(SparseTensor sparse, Window window) {
        Shape shape = sparse.staticShape().toShape();
        long[] places = sparse.indices().buffer().longs();
        int rank = shape.rank();
        int[] positions = Sizes.newInts(sparse.values().size());
        for (int i = 0; i < places.length; i++) {
            positions[i / rank] = positions[i / rank] * shape.dim(i % rank) + (int) places[i];
        }
        Buffer values = sparse.values().buffer();
        Crop crop = Crop.of(shape, values.dtype(), shape.dims());
        return of(values.dtype().toString(), shape, shape.dims(), crop, window, position -> {
            int stored = Arrays.binarySearch(positions, position);
            return stored < 0 ? null : ElementText.of(values, stored, true);
        });
    }

    /** Rows with no values in them, such as those that hold records. */
    static Excerpt of(Shape shape, Crop crop, Window window) {
        return of("", shape, shape.boundingDims(), crop, window, position -> "");
    }

    private static Excerpt of(
            String dtype, Shape shape, int[] bounds, Crop crop, Window window, IntFunction<@Nullable String> text) {
        List<RowPartition> levels = shape.levels();
        List<Integer> offsets = IntStream.range(0, bounds.length)
                .mapToObj(axis -> Math.min(
                        window.offset(axis), Math.max(bounds[axis] - crop.take().get(axis), 0)))
                .toList();
        Row root = levels.isEmpty()
                ? new Row(0, 1, 0, null, Collections.singletonList(text.apply(0)))
                : new Cutter(levels, offsets, crop, text).row(0, 0);
        return new Excerpt(
                dtype,
                dims(shape.toStatic()),
                Ints.asList(bounds),
                levels.stream().map(RowPartition::nvals).toList(),
                shape.raggedRank(),
                offsets,
                crop.take(),
                root);
    }

    static List<@Nullable Integer> dims(StaticShape shape) {
        List<@Nullable Integer> dims = new ArrayList<>();
        for (int dim : shape.dims()) {
            dims.add(dim == StaticShape.NONE ? null : dim);
        }
        return dims;
    }

    /** The flat positions of the elements that are shown. */
    BitSet shown() {
        BitSet positions = new BitSet();
        collect(root, positions);
        return positions;
    }

    private static void collect(Row row, BitSet positions) {
        if (row.rows() != null) {
            row.rows().forEach(inner -> collect(inner, positions));
        } else if (row.values() != null) {
            int first = row.start() + row.from();
            positions.set(first, first + row.values().size());
        }
    }

    private static final class Cutter {
        private final List<RowPartition> levels;
        private final List<Integer> offsets;
        private final Crop crop;
        private final IntFunction<@Nullable String> text;
        private int room;

        Cutter(List<RowPartition> levels, List<Integer> offsets, Crop crop, IntFunction<@Nullable String> text) {
            this.levels = levels;
            this.offsets = offsets;
            this.crop = crop;
            this.text = text;
        }

        Row row(int axis, int item) {
            RowPartition level = levels.get(axis);
            int start = level.start(item);
            int length = level.length(item);
            int from = Math.min(offsets.get(axis), length);
            int to = from + Math.min(crop.take().get(axis), length - from);
            boolean last = axis == levels.size() - 1;
            List<Row> rows = new ArrayList<>();
            List<@Nullable String> values = new ArrayList<>();
            for (int i = from; i < to && (axis == 0 || room > 0); i++) {
                room = axis == 0 ? crop.perItem() : room - 1;
                if (last) {
                    values.add(text.apply(start + i));
                } else {
                    rows.add(row(axis + 1, start + i));
                }
            }
            return new Row(start, length, from, last ? null : rows, last ? values : null);
        }
    }
}
