package dev.deckle.library.tensors;

import static dev.deckle.runtime.ErrorKind.INDEX_ERROR;

import dev.deckle.ops.Index;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.Shape;
import java.util.Arrays;
import java.util.List;

/** Which elements of a flat buffer an array shows: as in NumPy, an offset and a step for each dimension. */
public final class Strides {
    private final int offset;
    private final Shape shape;
    private final int[] steps;

    private Strides(int offset, Shape shape, int[] steps) {
        this.offset = offset;
        this.shape = shape;
        this.steps = steps;
    }

    /** Adjacent elements from {@code offset} on, in row-major order. */
    static Strides packed(int offset, Shape shape) {
        int[] steps = new int[shape.rank()];
        Arrays.setAll(steps, axis -> shape.itemSize(axis + 1));
        return new Strides(offset, shape, steps);
    }

    public Shape shape() {
        return shape;
    }

    int offset() {
        return offset;
    }

    public int step(int axis) {
        return steps[axis];
    }

    public boolean isPacked() {
        for (int axis = 0; axis < steps.length; axis++) {
            if (shape.dim(axis) > 1 && steps[axis] != shape.itemSize(axis + 1)) {
                return false;
            }
        }
        return true;
    }

    /** The same elements in another shape, if they are {@linkplain #isPacked packed}. */
    public Strides reshaped(Shape other) {
        return packed(offset, other);
    }

    public Strides transposed(int[] order) {
        return new Strides(
                offset,
                Shape.of(Arrays.stream(order).map(shape::dim).toArray()),
                Arrays.stream(order).map(axis -> steps[axis]).toArray());
    }

    /** What some indices, with no ellipsis among them, pick. */
    public Strides indexed(List<Index> indices) {
        int[] dims = new int[steps.length + indices.size()];
        int[] newSteps = new int[dims.length];
        int start = offset;
        int rank = 0;
        int axis = 0;
        for (Index index : indices) {
            if (index instanceof Index.At at) {
                start += position(at.position(), axis) * steps[axis++];
            } else if (index instanceof Index.Range range) {
                int length = shape.dim(axis);
                start += (int) range.slice().first(length) * steps[axis];
                dims[rank] = (int) range.slice().count(length);
                newSteps[rank++] = (int) range.slice().step() * steps[axis++];
            } else {
                dims[rank++] = 1;
            }
        }
        for (; axis < steps.length; axis++) {
            dims[rank] = shape.dim(axis);
            newSteps[rank++] = steps[axis];
        }
        return new Strides(start, Shape.of(Arrays.copyOf(dims, rank)), Arrays.copyOf(newSteps, rank));
    }

    /** The place along {@code axis} that an index names; a negative one counts from the end. */
    public int position(long index, int axis) {
        int length = shape.dim(axis);
        if (index < -length || index >= length) {
            throw INDEX_ERROR.of("index %d is out of bounds for axis %d with size %d", index, axis, length);
        }
        return (int) (index < 0 ? index + length : index);
    }

    /** From each element shown to its place in the buffer. */
    public IndexMap map() {
        if (shape.size() == 0 || isPacked()) {
            return IndexMap.line(shape.size(), shape.size() == 0 ? 0 : offset, 1);
        }
        IndexMap map = IndexMap.line(1, offset, 1);
        for (int axis = 0; axis < steps.length; axis++) {
            map = map.advance(shape.level(axis), steps[axis]);
        }
        return map;
    }
}
