package dev.deckle.ops;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;

import dev.deckle.runtime.Budget;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Ops that move values to other places, by rules that need no index for each. */
public final class Permuting {
    private Permuting() {}

    /** Moves the values of a dense tensor along an axis, and those at its end round to its start. */
    public static Tensor roll(Tensor x, long shift, int axis) {
        int along = Reshaping.requireDense("roll", x).shape().axis(axis);
        int length = x.shape().dim(along);
        int moved = Math.floorMod(shift, Math.max(length, 1));
        List<Tensor> parts = Slicing.split(x, new int[] {length - moved, moved}, along);
        return Joining.concat(List.of(parts.get(1), parts.get(0)), along);
    }

    /** Each vector, repeated along the axes of the others. In a {@code cartesian} grid the first two change places. */
    public static List<Tensor> meshgrid(List<Tensor> vectors, boolean cartesian) {
        int rank = Sizes.checkedRank(vectors.size());
        IntUnaryOperator axisOf = i -> cartesian && rank > 1 && i < 2 ? 1 - i : i;
        Shape grid = Shape.of(IntStream.range(0, rank)
                .map(axis -> vectors.get(axisOf.applyAsInt(axis)).size())
                .toArray());
        List<Tensor> grids = new ArrayList<>();
        try (Budget.Hold ignored = Budget.current().hold(grids)) {
            for (Tensor vector : vectors) {
                int[] dims = new int[rank];
                Arrays.fill(dims, 1);
                dims[axisOf.applyAsInt(grids.size())] = vector.size();
                grids.add(Reshaping.broadcastTo(Reshaping.reshape(vector, dims), grid));
            }
        }
        return grids;
    }

    /** Reverses the first {@code lengths[i]} items along {@code sequenceAxis} of slice i along {@code batchAxis}. */
    public static Tensor reverseSequence(Tensor x, Tensor lengths, int sequenceAxis, int batchAxis) {
        Shape shape = Reshaping.requireDense("reverse_sequence", x).shape();
        int sequence = shape.axis(sequenceAxis);
        int batch = shape.axis(batchAxis);
        int most = shape.dim(sequence);
        if (sequence == batch
                || !lengths.shape().equals(Shape.of(shape.dim(batch)))
                || Arrays.stream(lengths.toLongArray()).anyMatch(length -> length < 0 || length > most)) {
            throw INVALID_ARGUMENT.of(
                    "for the shape %s, seq_axis and batch_axis must differ, and seq_lengths must be %d sizes from 0 to %d",
                    shape, shape.dim(batch), most);
        }
        Tensor ends = Reshaping.expandDims(Reshaping.cast(lengths, DType.INT32), 1);
        Tensor places = Ranges.range(most);
        Tensor mirrored = Arithmetic.subtract(Arithmetic.subtract(ends, ends.like(1)), places);
        Tensor sources = Logic.where(Logic.less(places, ends), mirrored, places);
        int inner = sequence < batch ? sequence + 1 : sequence;
        return Reshaping.moveAxis(Gathering.gather(Reshaping.moveAxis(x, batch, 0), sources, inner, 1), 0, batch);
    }
}
