package dev.deckle.notebook.view;

import com.google.common.primitives.Ints;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * How much of a tensor one picture holds.
 *
 * @param take the most items to show of any row, for each axis
 * @param perItem the most rows and elements to show under each item of the first axis
 * @param chars past this many characters, each further string is cut short
 */
record Crop(List<Integer> take, int perItem, int chars) {
    private static final int CHARS = 16_000;
    private static final int ROWS = 12;
    private static final int ROW_VALUES = 32;
    private static final int INNER_ROWS = 8;
    private static final int VALUES_IN_ROWS = 720;
    private static final int GRID_SIDE = 48;
    private static final int GRID_CELLS = 2400;
    private static final int VECTOR_VALUES = 100;
    private static final int TEXT_CELLS = 240;
    private static final int FACETS = 24;

    static Crop of(Shape shape, DType dtype, int[] bounds) {
        return shape.isRagged() ? rows(bounds.length, ROWS, ROW_VALUES) : grid(bounds, dtype);
    }

    /** For values that are drawn as rows, with the inner axes nested along each. */
    static Crop rows(int rank, int rows, int values) {
        return new Crop(
                IntStream.range(0, rank)
                        .mapToObj(axis -> axis == 0 && rank > 1 ? rows : axis == rank - 1 ? values : INNER_ROWS)
                        .toList(),
                VALUES_IN_ROWS * values / ROW_VALUES / Math.min(rows, ROWS) + rank,
                CHARS);
    }

    /** For one of several tensors that are drawn together, and so divide the room between them. */
    static Crop shared(int rank, IntUnaryOperator take, int among) {
        return new Crop(
                IntStream.range(0, rank).map(take).boxed().toList(), Math.max(480 / among, 8) + rank, CHARS / among);
    }

    /** The last two axes make a grid, and the others get as many facets as there are cells left for. */
    private static Crop grid(int[] bounds, DType dtype) {
        int rank = bounds.length;
        int[] take = new int[rank];
        int cells = dtype.isObject() ? TEXT_CELLS : GRID_CELLS;
        int facets = FACETS;
        for (int axis = rank - 1; axis >= 0; axis--) {
            int side =
                    dtype.isObject() ? ROWS : bounds[rank - 1] <= ROWS && bounds[axis] > GRID_SIDE ? ROWS : GRID_SIDE;
            int most = rank == 1 ? VECTOR_VALUES : axis >= rank - 2 ? side : facets;
            take[axis] = Math.max(1, Math.min(Math.min(most, cells), bounds[axis]));
            cells /= take[axis];
            facets /= axis < rank - 2 ? take[axis] : 1;
        }
        return new Crop(Ints.asList(take), Integer.MAX_VALUE, CHARS);
    }
}
