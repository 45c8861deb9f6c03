package dev.deckle.distributions;

import static dev.deckle.distributions.Term.where;

import dev.deckle.ops.Axes;
import dev.deckle.ops.Creation;
import dev.deckle.ops.Index;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Reductions;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.ops.kernel.Moves;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Lines up the shapes of batches and events, dense or ragged. */
public final class Batches {
    private Batches() {}

    /** {@code shape} followed by {@code count} dimensions of size 1. */
    public static Shape padded(Shape shape, int count) {
        int[] ones = new int[count];
        Arrays.fill(ones, 1);
        return shape.append(ones);
    }

    public static Term padded(Term values, int count) {
        return count == 0 ? values : values.map(x -> Moves.reshape(x, padded(x.shape(), count)));
    }

    /** The dense {@code sampleShape} followed by {@code shape}. */
    public static Shape sampled(Shape sampleShape, Shape shape) {
        return shape.isRagged()
                ? Broadcast.shape(padded(sampleShape, shape.rank()), shape)
                : sampleShape.append(shape.dims());
    }

    /** {@code shape} without its last {@code count} dimensions, or as many as it has. */
    public static Shape without(Shape shape, int count) {
        return shape.prefix(Math.max(shape.rank() - count, 0));
    }

    /** {@code x} repeated as far as broadcasting it with {@code shape} takes. */
    public static Tensor widened(Tensor x, Shape shape) {
        return Distribution.expand(x, Broadcast.shape(x.shape(), shape));
    }

    public static Axes lastAxes(int count) {
        return Axes.of(IntStream.range(-count, 0).toArray());
    }

    public static Tensor sumLast(Tensor x, int count) {
        return count == 0 ? x : Reductions.sum(x, lastAxes(count));
    }

    /** Every product of two elements of a vector, as a matrix. */
    public static Term outer(Term vectors) {
        return padded(vectors, 1).times(vectors.map(x -> Reshaping.expandDims(x, -2)));
    }

    /** A matrix of zeros around each vector. */
    public static Term diagonal(Term vectors) {
        return withDiagonal(outer(Term.of(Creation.zerosLike(vectors.tensor()))), vectors);
    }

    /** The matrices {@code others} with their diagonals replaced. */
    public static Term withDiagonal(Term others, Term diagonal) {
        Shape shape = others.tensor().shape();
        Tensor onDiagonal =
                Logic.equal(Creation.positions(shape, shape.rank() - 1), Creation.positions(shape, shape.rank() - 2));
        return where(onDiagonal, padded(diagonal, 1), others);
    }

    /** What indices of the batch {@code whole} mean for a {@code part} that broadcasts to it. */
    public static List<Index> indicesOf(Shape part, Shape whole, List<Index> indices) {
        List<Index> own = new ArrayList<>();
        int missing = whole.rank() - part.rank();
        int axis = 0;
        for (Index index : indices) {
            if (index == Index.Marker.NEW_AXIS) {
                own.add(index);
                continue;
            }
            if (axis >= missing) {
                boolean repeated = part.dim(axis - missing) == 1 && whole.dim(axis) != 1;
                own.add(!repeated ? index : index instanceof Index.At ? Index.at(0) : Index.ALL);
            }
            axis++;
        }
        return own;
    }
}
