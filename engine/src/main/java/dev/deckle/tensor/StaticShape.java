package dev.deckle.tensor;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What is declared of a shape: its rank and each of its sizes may be unknown. This is {@code tf.TensorShape}. */
public final class StaticShape {
    /** An unknown or ragged size. */
    public static final int NONE = Shape.RAGGED;

    public static final StaticShape UNKNOWN = new StaticShape(null);

    private final int @Nullable [] dims;

    private StaticShape(int @Nullable [] dims) {
        this.dims = dims;
    }

    public static StaticShape of(int... dims) {
        Sizes.checkedRank(dims.length);
        return new StaticShape(dims.clone());
    }

    public static StaticShape ofRank(int rank) {
        int[] dims = new int[Sizes.checkedRank(rank)];
        Arrays.fill(dims, NONE);
        return new StaticShape(dims);
    }

    public boolean hasRank() {
        return dims != null;
    }

    public int rank() {
        return known().length;
    }

    /** A size, or {@link #NONE}; with an unknown rank, every size is unknown. */
    public int dim(int axis) {
        return dims == null ? NONE : dims[axis];
    }

    public int[] dims() {
        return known().clone();
    }

    private int[] known() {
        if (dims == null) {
            throw VALUE_ERROR.of("this shape's rank is unknown, so it has no list of sizes");
        }
        return dims;
    }

    public boolean isFullyDefined() {
        return dims != null && Arrays.stream(dims).noneMatch(dim -> dim == NONE);
    }

    /** The dense shape with these sizes. */
    public Shape toShape() {
        if (!isFullyDefined()) {
            throw VALUE_ERROR.of("the shape %s has a size that is unknown; every size is needed here", this);
        }
        return Shape.of(known());
    }

    public StaticShape slice(int from, int to) {
        return dims == null ? this : new StaticShape(Arrays.copyOfRange(dims, from, to));
    }

    public StaticShape concat(StaticShape other) {
        if (dims == null || other.dims == null) {
            return UNKNOWN;
        }
        return of(
                IntStream.concat(Arrays.stream(dims), Arrays.stream(other.dims)).toArray());
    }

    /** Whether some tensor has both shapes. */
    public boolean isCompatibleWith(StaticShape other) {
        if (dims == null || other.dims == null) {
            return true;
        }
        return rank() == other.rank()
                && IntStream.range(0, rank())
                        .allMatch(axis -> dim(axis) == other.dim(axis) || dim(axis) == NONE || other.dim(axis) == NONE);
    }

    /** All that either shape declares. */
    public StaticShape mergeWith(StaticShape other) {
        if (!isCompatibleWith(other)) {
            throw VALUE_ERROR.of("the shapes %s and %s are not compatible: no tensor has both", this, other);
        }
        if (dims == null) {
            return other;
        }
        return of(IntStream.range(0, rank())
                .map(axis -> Math.max(dim(axis), other.dim(axis)))
                .toArray());
    }

    /** Only what both shapes declare. */
    public StaticShape commonWith(StaticShape other) {
        if (dims == null || other.dims == null || rank() != other.rank()) {
            return UNKNOWN;
        }
        return of(IntStream.range(0, rank())
                .map(axis -> dim(axis) == other.dim(axis) ? dim(axis) : NONE)
                .toArray());
    }

    /** What is known of the shape to which the two broadcast. */
    public StaticShape broadcastWith(StaticShape other) {
        if (dims == null || other.dims == null) {
            return UNKNOWN;
        }
        int[] result = new int[Math.max(rank(), other.rank())];
        for (int back = 1; back <= result.length; back++) {
            int left = back <= rank() ? dim(rank() - back) : 1;
            int right = back <= other.rank() ? other.dim(other.rank() - back) : 1;
            if (left != right && left != 1 && right != 1 && left != NONE && right != NONE) {
                throw VALUE_ERROR.of(
                        "the shapes %s and %s do not broadcast: axis %d has size %d on the left and %d on the right;"
                                + " lined up from the last axis, sizes must be equal or 1",
                        this, other, -back, left, right);
            }
            result[result.length - back] = left == 1 ? right : right == 1 ? left : Math.max(left, right);
        }
        return new StaticShape(result);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StaticShape that && Arrays.equals(dims, that.dims);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(dims);
    }

    /** As Python prints it: {@code (3, None)}, {@code (3,)} or {@code <unknown>}. */
    @Override
    public String toString() {
        if (dims == null) {
            return "<unknown>";
        }
        return Arrays.stream(dims)
                .mapToObj(dim -> dim == NONE ? "None" : Integer.toString(dim))
                .collect(Collectors.joining(", ", "(", dims.length == 1 ? ",)" : ")"));
    }
}
