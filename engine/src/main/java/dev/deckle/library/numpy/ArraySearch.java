package dev.deckle.library.numpy;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.value.PySlice;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.library.tensors.NumpyArray;
import dev.deckle.library.tensors.Operands;
import dev.deckle.library.tensors.Specifiers;
import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Axes;
import dev.deckle.ops.Creation;
import dev.deckle.ops.Distinct;
import dev.deckle.ops.Gathering;
import dev.deckle.ops.Index;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Masking;
import dev.deckle.ops.Ranges;
import dev.deckle.ops.Reductions;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.Segments;
import dev.deckle.ops.Slicing;
import dev.deckle.ops.Sorting;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Bytes;
import dev.deckle.runtime.Parallel;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Sorting, counting and finding. */
final class ArraySearch {
    private static final String VALUES = "[3, 1, 3, 0]";

    private ArraySearch() {}

    static void declare(Functions np) {
        np.ofArray(
                "sort(a, axis=-1, kind=None)",
                VALUES,
                "A sorted copy.",
                (x, args) -> sorted(ArrayStatistics.flatUnlessAxis(x, args), Specifiers.axis(args, 0)));
        np.method("sort(axis=-1, kind=None)", VALUES, "", "Sorts it in place.", (self, args) -> {
            Indexing.set(self, PyTuple.EMPTY, sorted(self.toTensor(), args.asInt("axis")));
            return NONE;
        });
        np.withMethod(
                "argsort(a, axis=-1, kind=None)",
                VALUES,
                "",
                "The indices that would sort it; equal values keep their order.",
                (x, args) -> order(ArrayStatistics.flatUnlessAxis(x, args), Specifiers.axis(args, 0)));
        np.withMethod(
                "nonzero(a)",
                VALUES,
                "",
                "The indices of the values that are not zero, as an array for each dimension.",
                (x, args) -> nonzero(x));
        np.ofArray(
                "flatnonzero(a)",
                VALUES,
                "The flat indices of the values that are not zero.",
                (x, args) -> truePositions(ArrayShapes.flat(x)));
        np.ofArray(
                "argwhere(a)",
                VALUES,
                "The indices of the values that are not zero, as a row for each value.",
                (x, args) -> Masking.coordinates(x));
        np.withMethod(
                "take(a, indices, axis=None)",
                VALUES,
                "[0, -1]",
                "The elements, or the slices along an axis, at some indices.",
                (x, args) -> {
                    NumpyArray values = new NumpyArray(ArrayStatistics.flatUnlessAxis(x, args));
                    List<Object> key = new ArrayList<>(Collections.nCopies(
                            values.shape().axis(Specifiers.axis(args, 0)), new PySlice(NONE, NONE, NONE)));
                    key.add(args.get("indices", Operands::indices));
                    return Promotion.tensor(Indexing.get(values, PyTuple.from(key)));
                });
        np.ofArray(
                        "unique(ar, return_index=False, return_inverse=False, return_counts=False, axis=None)",
                        VALUES + ", return_counts=True",
                        "The distinct values in order, and on request their first places, each value's place among them, and their counts.",
                        ArraySearch::unique)
                .unsupported("axis");
        np.function(
                "bincount(x, weights=None, minlength=0)",
                VALUES,
                "How often each integer from 0 up appears.",
                ArraySearch::bincount);
        np.function(
                "searchsorted(a, v, side='left')",
                "[1, 2, 4], [2, 3]",
                "Where values would go in a sorted vector.",
                args -> {
                    List<Tensor> both = Promotion.operands(List.of(args.get("a"), args.get("v")));
                    return search(
                            both.get(0),
                            both.get(1),
                            args.oneOf("side", "left", "right").equals("right"));
                });
        np.function(
                "digitize(x, bins, right=False)",
                "[0.5, 2], [0, 1, 2]",
                "The bin of each value, among edges that rise or fall.",
                args -> {
                    List<Tensor> both = Promotion.operands(List.of(args.get("bins"), args.get("x")));
                    Tensor edges = sorted(both.get(0), 0);
                    Tensor places = search(edges, both.get(1), !args.asBoolean("right"));
                    if (Logic.allTrue(Logic.equal(edges, both.get(0)))) {
                        return places;
                    } else if (Logic.allTrue(Logic.equal(Slicing.reverse(edges, 0), both.get(0)))) {
                        return Arithmetic.subtract(places.like(edges.size()), places);
                    }
                    throw VALUE_ERROR.of(
                            "bins must rise or fall throughout, but they are %s", Py.brief(args.get("bins")));
                });
        np.ofArray(
                "take_along_axis(arr, indices, axis)",
                "[[3, 1], [0, 2]], np.array([[1], [0]]), 1",
                "The values at indices along one axis, such as those from argsort.",
                (given, args) -> {
                    Tensor x = ArrayStatistics.flatUnlessAxis(given, args);
                    Tensor indices = args.get("indices", Operands::indices);
                    if (indices.rank() != x.rank()) {
                        throw VALUE_ERROR.of(
                                "indices has the shape %s, but needs the rank of %s", indices.shape(), x.shape());
                    }
                    List<Object> key = new ArrayList<>();
                    for (int axis = 0; axis < x.rank(); axis++) {
                        Shape line = Shape.of(x.shape().dim(axis)).append(ArrayShapes.ones(x.rank() - 1 - axis));
                        key.add(Reshaping.reshape(Ranges.range(line.size()), line));
                    }
                    key.set(x.shape().axis(Specifiers.axis(args, 0)), indices);
                    return Promotion.tensor(Indexing.get(new NumpyArray(x), PyTuple.from(key)));
                });
        np.ofArray(
                "delete(arr, obj, axis=None)",
                VALUES + ", [0, -1]",
                "A copy without the slices at some indices.",
                (given, args) -> {
                    Tensor x = ArrayStatistics.flatUnlessAxis(given, args);
                    int axis = x.shape().axis(Specifiers.axis(args, 0));
                    NumpyArray kept =
                            new NumpyArray(Creation.ones(Shape.of(x.shape().dim(axis)), DType.BOOL));
                    Indexing.set(kept, PyTuple.of(args.get("obj")), Tensor.scalar(false));
                    return Masking.booleanMask(x, kept.toTensor(), axis);
                });
        np.function(
                "isin(element, test_elements)",
                VALUES + ", [0, 1]",
                "Whether each value is among some others.",
                args -> {
                    List<Tensor> both = Promotion.operands(List.of(args.get(0), args.get(1)));
                    return Distinct.isAmong(both.get(0), both.get(1));
                });
        np.ofArray(
                "histogram(a, bins=10, range=None, density=False)",
                VALUES + ", bins=3",
                "The counts in some bins, and the bins' edges.",
                ArraySearch::histogram);
    }

    private static Tensor sorted(Tensor x, int axis) {
        if (x.dtype() == DType.STRING) {
            return Gathering.gather(x, order(x, axis));
        }
        return Reshaping.cast(Sorting.sort(ArrayMath.ordered(x), axis, false), x.dtype());
    }

    private static Tensor order(Tensor x, int axis) {
        if (x.dtype() != DType.STRING) {
            return Reshaping.cast(Sorting.argsort(ArrayMath.ordered(x), axis, false), DType.INT64);
        } else if (x.rank() != 1) {
            throw NOT_SUPPORTED.of("strings are sorted only in one dimension, not in the shape %s", x.shape());
        }
        Budget budget = Budget.current();
        budget.charge(32L * x.size());
        Comparator<Integer> byValue = (i, j) -> {
            budget.poll();
            return compare(x.buffer(), i, x.buffer(), j);
        };
        return Tensor.vector(IntStream.range(0, x.size())
                .boxed()
                .sorted(byValue)
                .mapToLong(i -> i)
                .toArray());
    }

    /** The order of sorted values, in which NaN is last. */
    private static int compare(Buffer these, int i, Buffer those, int j) {
        if (these.dtype().isObject()) {
            return ((Bytes) these.get(i)).compareTo((Bytes) those.get(j));
        }
        return these.dtype().isFloating()
                ? Double.compare(these.getDouble(i) + 0.0, those.getDouble(j) + 0.0)
                : Long.compare(these.getLong(i), those.getLong(j));
    }

    private static Tensor search(Tensor sorted, Tensor values, boolean afterEqual) {
        if (sorted.rank() != 1) {
            throw VALUE_ERROR.of("a sorted vector is needed, not the shape %s", sorted.shape());
        } else if (!sorted.dtype().isObject()) {
            return Sorting.search(sorted, values, afterEqual);
        }
        Buffer places = Buffer.allocate(DType.INT64, values.size());
        Parallel.forChunks(values.size(), (from, to) -> {
            for (int i = from; i < to; i++) {
                Object text = values.buffer().get(i);
                // No string compares as equal, so the search ends between two.
                places.longs()[i] = ~Arrays.binarySearch(
                        sorted.buffer().objects(),
                        text,
                        (bound, key) -> ((Bytes) bound).compareTo((Bytes) key) < (afterEqual ? 1 : 0) ? -1 : 1);
            }
        });
        return Tensor.of(values.shape(), places);
    }

    static PyTuple nonzero(Tensor x) {
        if (x.rank() == 0) {
            throw VALUE_ERROR.of("a scalar has no indices; use np.atleast_1d first");
        }
        return PyTuple.from(Slicing.unstack(Masking.coordinates(x), 1).stream()
                .map(NumpyArray::new)
                .toList());
    }

    private static Tensor truePositions(Tensor vector) {
        return ArrayShapes.flat(Masking.coordinates(vector));
    }

    private static Object unique(Tensor x, Arguments args) {
        Tensor flat = ArrayShapes.flat(x);
        Tensor order = args.asBoolean("return_index") ? order(flat, 0) : null;
        Tensor sorted = order == null ? sorted(flat, 0) : Gathering.gather(flat, order);
        Buffer isFirst = Buffer.allocate(DType.BOOL, flat.size());
        for (int i = 0; i < flat.size(); i++) {
            isFirst.set(i, i == 0 || compare(sorted.buffer(), i - 1, sorted.buffer(), i) != 0);
        }
        Tensor starts = truePositions(Tensor.of(flat.shape(), isFirst));
        Tensor values = Gathering.gather(sorted, starts);
        List<Tensor> results = new ArrayList<>(List.of(values));
        if (order != null) {
            results.add(Gathering.gather(order, starts));
        }
        if (args.asBoolean("return_inverse")) {
            results.add(search(values, x, false));
        }
        if (args.asBoolean("return_counts")) {
            results.add(RowPartition.fromRowStarts(starts.toLongArray(), flat.size())
                    .rowLengths());
        }
        return results.size() == 1
                ? values
                : PyTuple.from(results.stream()
                        .map(part -> Functions.wrap(part, args.get(0)))
                        .toList());
    }

    private static Tensor bincount(Arguments args) {
        Tensor ids = args.get("x", Operands::indices);
        if (ids.rank() != 1 || (ids.size() > 0 && Py.index(Reductions.min(ids, Axes.ALL)) < 0)) {
            throw VALUE_ERROR.of("np.bincount counts a vector of integers that are 0 or more");
        }
        int bins = ids.size() == 0 ? 0 : Specifiers.size(Reductions.max(ids, Axes.ALL)) + 1;
        Tensor weights = args.orNull("weights", given -> Promotion.tensor(given, DType.FLOAT64));
        Tensor totals = Segments.bincount(ids, weights, Math.max(bins, args.get("minlength", Specifiers::size)), false);
        return weights == null ? Reshaping.cast(totals, DType.INT64) : totals;
    }

    private static Object histogram(Tensor values, Arguments args) {
        Tensor x = ArrayShapes.flat(Promotion.real(values));
        Tensor edges = edges(x, args);
        int bins = edges.size() - 1;

        // The last bin holds its upper edge too, so it ends at the next number, and after infinity comes NaN.
        double[] bounds = edges.toDoubleArray();
        bounds[bins] = bounds[bins] == Double.POSITIVE_INFINITY ? Double.NaN : Math.nextUp(bounds[bins]);
        Tensor places = Sorting.search(Tensor.vector(bounds), x, true);
        Tensor counts = Reshaping.cast(
                Slicing.get(Segments.bincount(places, null, bins + 1, false), Index.between(1, bins + 1)), DType.INT64);
        if (args.asBoolean("density")) {
            Tensor widths = Arithmetic.subtract(
                    Slicing.get(edges, Index.between(1, bins + 1)), Slicing.get(edges, Index.between(0, bins)));
            counts = Promotion.real(counts);
            counts = Arithmetic.divide(
                    Arithmetic.divide(counts, Reshaping.cast(widths, DType.FLOAT64)), Reductions.sum(counts, Axes.ALL));
        }
        return PyTuple.pair(
                new NumpyArray(counts),
                new NumpyArray(args.get("bins") instanceof Long ? edges : Promotion.tensor(args.get("bins"))));
    }

    private static Tensor edges(Tensor x, Arguments args) {
        if (!(args.get("bins") instanceof Long)) {
            Tensor edges = Promotion.tensor(args.get("bins"), DType.FLOAT64);
            if (edges.rank() != 1
                    || edges.size() < 2
                    || !Arrays.equals(edges.toDoubleArray(), sorted(edges, 0).toDoubleArray())) {
                throw VALUE_ERROR.of("bins must be an int, or two or more edges in rising order");
            }
            return edges;
        }
        double[] range = !args.isNone("range")
                ? Promotion.tensor(args.get("range")).toDoubleArray()
                : x.size() == 0
                        ? new double[] {0, 1}
                        : new double[] {
                            Py.toDouble(Reductions.min(x, Axes.ALL)), Py.toDouble(Reductions.max(x, Axes.ALL))
                        };
        int bins = args.get("bins", Specifiers::size);
        if (bins < 1 || range.length != 2 || !(range[0] <= range[1]) || !Double.isFinite(range[1] - range[0])) {
            throw VALUE_ERROR.of(
                    "a histogram needs 1 or more bins over a finite range, not %d over %s",
                    bins, Arrays.toString(range));
        }
        double margin = range[0] == range[1] ? 0.5 : 0;
        return Ranges.linspace(x.like(range[0] - margin), x.like(range[1] + margin), bins + 1, 0);
    }
}
