package dev.deckle.library.plots;

import static dev.deckle.runtime.ErrorKind.LIMIT_EXCEEDED;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.library.tensors.Operands;
import dev.deckle.ops.kernel.Moves;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.runtime.Bytes;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Turns what a call was given into columns of numbers. */
final class Columns {
    private Columns() {}

    /** Python's floats keep all of their digits, which a tensor's default dtype would not. */
    static Tensor tensor(Object value) {
        Object given = value instanceof TensorLike || value instanceof String || !Py.isIterable(value)
                ? value
                : Py.list(value);
        Object first = given;
        for (int depth = 0; depth < 2 && first instanceof List<?> items && !items.isEmpty(); depth++) {
            first = items.get(0);
        }
        boolean numbers = !(first instanceof String || first instanceof Bytes || first instanceof Boolean);
        return numbers && !(first instanceof TensorLike)
                ? Operands.hinted(given, DType.FLOAT64)
                : Operands.tensor(given);
    }

    static double[] numbers(Tensor values) {
        if (values.dtype().isObject()) {
            throw TYPE_ERROR.of("numbers are needed here, not values of dtype %s", values.dtype());
        }
        return values.buffer().as(DType.FLOAT64).doubles();
    }

    /** An argument with a number for each of {@code count} points, or one for all. */
    static double[] each(Arguments args, String name, int count) {
        double[] values = args.get(name, value -> numbers(tensor(value)));
        if (values.length == 1) {
            return tabulate(count, i -> values[0]);
        } else if (values.length != count) {
            throw VALUE_ERROR.of(
                    "%s has %d values, but there are %d points; give one for each, or one for all",
                    name, values.length, count);
        }
        return values;
    }

    static double[] tabulate(int count, IntToDoubleFunction entry) {
        double[] values = Buffer.allocate(DType.FLOAT64, count).doubles();
        Arrays.setAll(values, entry);
        return values;
    }

    /** A vector is one series, a matrix has one in each column, and a ragged tensor one in each row. */
    static List<Tensor> series(Tensor values) {
        if (values.rank() > 2) {
            throw VALUE_ERROR.of(
                    "a plot takes one or two dimensions, not the shape %s; index or reshape it", values.shape());
        } else if (values.rank() < 2) {
            return List.of(values);
        }
        RowPartition rows = values.shape().level(1);
        int count = values.isRagged() ? rows.nrows() : rows.uniformLength();
        if (count > Figure.MAX_SERIES) {
            throw LIMIT_EXCEEDED.of(
                    "the shape %s makes %d series, but a figure can hold %d; each %s is one",
                    values.shape(), count, Figure.MAX_SERIES, values.isRagged() ? "row" : "column");
        }
        return IntStream.range(0, count)
                .mapToObj(i -> values.isRagged()
                        ? IndexMap.line(rows.length(i), rows.start(i), 1)
                        : IndexMap.line(rows.nrows(), i, count))
                .map(map -> Recording.unrecorded(() -> Moves.take(values, map, Shape.of(map.size()))))
                .toList();
    }
}
