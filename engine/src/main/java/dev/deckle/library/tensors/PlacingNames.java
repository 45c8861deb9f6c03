package dev.deckle.library.tensors;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.value.PySlice;
import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Axes;
import dev.deckle.ops.Creation;
import dev.deckle.ops.Gathering;
import dev.deckle.ops.Index;
import dev.deckle.ops.Joining;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Permuting;
import dev.deckle.ops.Ranges;
import dev.deckle.ops.Reductions;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.Segments;
import dev.deckle.ops.Slicing;
import dev.deckle.ops.Sorting;
import dev.deckle.ops.kernel.DTypes;
import dev.deckle.runtime.Budget;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** The functions that move values by position, or sort them into parts and bins. */
final class PlacingNames {
    private static final String MATRIX = "[[1., 2., 3.], [4., 5., 6.]]";

    private PlacingNames() {}

    static void declare(Names names) {
        declareMoves(names);
        declareParts(names);
        declareBins(names);
    }

    private static void declareMoves(Names names) {
        names.function("tf.strided_slice(input_, begin, end, strides=None, begin_mask=0, end_mask=0, ellipsis_mask=0,"
                        + " new_axis_mask=0, shrink_axis_mask=0, var=None, name=None)")
                .unsupported("var")
                .help("What indexing does, from vectors of bounds; bit i of a mask changes the meaning of entry i.")
                .exampleCall(MATRIX + ", [0, 0], [2, 3], [1, 2]")
                .body(PlacingNames::stridedSlice);
        names.function("tf.roll(input, shift, axis, name=None)")
                .help("Moves values along some axes, bringing those at the end round to the start.")
                .exampleCall(MATRIX + ", 1, axis=1")
                .body(args -> {
                    Tensor x = Operands.tensor(args, "input");
                    long[] shifts = args.get("shift", Operands::indices).toLongArray();
                    int[] axes = args.get("axis", Specifiers::ints);
                    if (shifts.length != axes.length) {
                        throw INVALID_ARGUMENT.of("there are %d shifts for %d axes", shifts.length, axes.length);
                    }
                    for (int i = 0; i < axes.length; i++) {
                        x = Permuting.roll(x, shifts[i], axes[i]);
                    }
                    return x;
                });
        names.function("tf.reverse_sequence(input, seq_lengths, seq_axis=None, batch_axis=None, name=None)")
                .help("Reverses the start of each padded row, and leaves its padding in place.")
                .exampleCall(MATRIX + ", [2, 3], seq_axis=1")
                .body(args -> Permuting.reverseSequence(
                        Operands.tensor(args, "input"),
                        args.get("seq_lengths", Operands::indices),
                        args.asInt("seq_axis"),
                        args.isNone("batch_axis") ? 0 : args.asInt("batch_axis")));
        names.function("tf.meshgrid(*args, indexing='xy', name=None)")
                .help("The coordinates of every point of a grid, as a tensor for each vector.")
                .exampleCall("[1., 2., 3.], [4., 5.]")
                .body(args -> Permuting.meshgrid(
                        args.rest().stream().map(Operands::dense).toList(),
                        args.oneOf("indexing", "xy", "ij").equals("xy")));
        names.function("tf.math.invert_permutation(x, name=None)")
                .help("Where each of the integers from 0 up stands in a vector that has each once.")
                .exampleCall("[2, 0, 1]")
                .body(args -> {
                    Tensor x = args.get("x", value -> Operands.integers(value, DType.INT32));
                    Tensor order = x.rank() == 1 ? Sorting.argsort(x, 0, false) : null;
                    if (order == null
                            || !Arrays.equals(
                                    Gathering.gather(x, order).toLongArray(),
                                    Ranges.range(x.size()).toLongArray())) {
                        throw args.mismatch("x", "a vector that has each integer from 0 up to its length once");
                    }
                    return Reshaping.cast(order, x.dtype());
                });
    }

    private static Tensor stridedSlice(Arguments args) {
        Tensor x = Reshaping.requireDense("tf.strided_slice", Operands.tensor(args, "input_"));
        long[] begin = args.get("begin", Operands::indices).toLongArray();
        long[] end = args.get("end", Operands::indices).toLongArray();
        long[] strides = args.isNone("strides")
                ? null
                : args.get("strides", Operands::indices).toLongArray();
        if (end.length != begin.length || (strides != null && strides.length != begin.length)) {
            throw INVALID_ARGUMENT.of("begin has %d entries, so end and strides need as many", begin.length);
        }
        List<Index> indices = new ArrayList<>();
        for (int i = 0; i < Sizes.checkedRank(begin.length); i++) {
            long bit = i < Long.SIZE ? 1L << i : 0;
            Predicate<String> isSet = mask -> (args.asLong(mask + "_mask") & bit) != 0;
            if (isSet.test("ellipsis")) {
                indices.add(Index.Marker.ELLIPSIS);
            } else if (isSet.test("new_axis")) {
                indices.add(Index.Marker.NEW_AXIS);
            } else if (isSet.test("shrink_axis")) {
                indices.add(Index.at(begin[i]));
            } else {
                indices.add(Specifiers.index(new PySlice(
                        isSet.test("begin") ? NONE : begin[i],
                        isSet.test("end") ? NONE : end[i],
                        strides == null ? NONE : strides[i])));
            }
        }
        return Slicing.get(x, indices);
    }

    private static void declareParts(Names names) {
        names.function("tf.dynamic_partition(data, partitions, num_partitions, name=None)")
                .help("A list of tensors, where the i-th holds the items of data whose partition is i.")
                .exampleCall("[1., 2., 3.], [1, 0, 1], 2")
                .body(args -> Slicing.unstack(RaggedNames.stackDynamicPartitions(args), 0));
        names.function("tf.dynamic_stitch(indices, data, name=None)")
                .help("One tensor, with each item of each tensor of data at its index; of two at one index, the later.")
                .exampleCall("[[1], [0, 2]], [[2.], [1., 3.]]")
                .body(PlacingNames::stitch);
    }

    private static Tensor stitch(Arguments args) {
        List<Tensor> indices =
                args.asList("indices").stream().map(Operands::indices).toList();
        List<Tensor> data = Operands.matched(args.asList("data"));
        if (indices.isEmpty() || indices.size() != data.size()) {
            throw VALUE_ERROR.of("there are %d tensors of indices for %d of data", indices.size(), data.size());
        }
        List<Tensor> places = new ArrayList<>();
        List<Tensor> items = new ArrayList<>();
        for (int i = 0; i < data.size(); i++) {
            Tensor own = indices.get(i);
            Shape shape = Reshaping.requireDense("dynamic_stitch", data.get(i)).shape();
            Gathering.requireSameOuterRows("data", shape, "indices", own.shape(), own.rank());
            int[] inner = Arrays.copyOfRange(shape.dims(), own.rank(), shape.rank());
            places.add(Reshaping.reshape(Reshaping.cast(own, DType.INT64), own.size(), 1));
            items.add(Reshaping.reshape(data.get(i), Shape.of(own.size()).append(inner)));
        }
        Tensor at = Joining.concat(places, 0);
        Tensor updates = Joining.concat(items, 0);
        int[] dims = updates.shape().dims();
        dims[0] = countOf(at);
        return Gathering.scatterInto(Creation.zeros(Shape.of(dims), updates.dtype()), at, updates, null);
    }

    /** One more than the greatest index. */
    private static int countOf(Tensor indices) {
        return indices.size() == 0 ? 0 : Math.max(Specifiers.size(Reductions.max(indices, Axes.ALL)) + 1, 0);
    }

    private static void declareBins(Names names) {
        names.function("tf.searchsorted(sorted_sequence, values, side='left', out_type=tf.int32, name=None)")
                .help("Where values would go in a sorted vector, or in the same row of a batch of them.")
                .exampleCall("[0, 3, 3, 5], [0, 3, 4], side='right'")
                .body(PlacingNames::search);
        String binning = "(values, value_range, nbins=100, dtype=tf.int32, name=None)";
        String example = "[-1., 0.5, 1.5, 1.7, 9.], [0., 3.], 3";
        names.function("tf.histogram_fixed_width_bins" + binning)
                .help("The bin of each value, among equal bins over a range; those beyond it go in the end bins.")
                .exampleCall(example)
                .body(args -> Reshaping.cast(bins(args), args.get("dtype", Specifiers::indexDType)));
        names.function("tf.histogram_fixed_width" + binning)
                .help("How many values are in each of some equal bins over a range, or beyond it at that end.")
                .exampleCall(example)
                .body(args -> Reshaping.cast(
                        Segments.bincount(bins(args), null, args.get("nbins", Specifiers::size), false),
                        args.get("dtype", Specifiers::indexDType)));
        names.function(
                        "tf.math.confusion_matrix(labels, predictions, num_classes=None, weights=None, dtype=tf.int32, name=None)")
                .help("How often each label, by row, came with each prediction, by column.")
                .exampleCall("[0, 1, 1], [0, 0, 1]")
                .body(args -> {
                    Tensor labels = Reshaping.cast(Operands.tensor(args, "labels"), DType.INT64);
                    Tensor predictions = Reshaping.cast(Operands.tensor(args, "predictions"), DType.INT64);
                    Tensor pairs = Joining.stack(List.of(labels, predictions), -1);
                    int count = args.isNone("num_classes") ? countOf(pairs) : args.get("num_classes", Specifiers::size);
                    DType dtype = Specifiers.dtype(args, "dtype", DType.INT32);
                    Tensor weights = args.isNone("weights")
                            ? Creation.ones(labels.shape(), dtype)
                            : Reshaping.cast(Operands.tensor(args, "weights"), dtype);
                    return Gathering.scatterNd(pairs, weights, Shape.of(count, count));
                });
    }

    private static Tensor search(Arguments args) {
        List<Tensor> both = Operands.matched(args.get("sorted_sequence"), args.get("values"));
        DTypes.common("sorted_sequence and values", both);
        Tensor sorted = Reshaping.requireDense("searchsorted", both.get(0));
        Tensor values = Reshaping.requireDense("searchsorted", both.get(1));
        DTypes.requireNumeric("searchsorted", sorted);
        int batch = sorted.shape().axis(-1);
        Gathering.requireSameOuterRows("sorted_sequence", sorted.shape(), "values", values.shape(), batch);
        boolean orEqual = args.oneOf("side", "left", "right").equals("right");
        DType dtype = args.get("out_type", Specifiers::indexDType);
        if (values.size() == 0) {
            return Creation.zeros(values.shape(), dtype);
        }
        int count = sorted.shape().count(batch);
        Tensor bounds = Reshaping.reshape(sorted, count, sorted.size() / count);
        Tensor sought = Reshaping.reshape(values, count, -1);
        List<Tensor> places = new ArrayList<>();
        try (Budget.Hold ignored = Budget.current().hold(places)) {
            for (int row = 0; row < count; row++) {
                places.add(Sorting.search(Slicing.row(bounds, row), Slicing.row(sought, row), orEqual));
            }
            return Reshaping.cast(Reshaping.reshape(Joining.concat(places, 0), values.shape()), dtype);
        }
    }

    private static Tensor bins(Arguments args) {
        List<Tensor> both = Operands.matched(args.get("values"), args.get("value_range"));
        both.forEach(part -> DTypes.requireNumeric("a histogram", part));
        Tensor values = Reshaping.cast(both.get(0), DType.FLOAT64);
        double[] range = both.get(1).toDoubleArray();
        int count = args.get("nbins", Specifiers::size);
        if (count < 1 || range.length != 2 || !(range[0] < range[1]) || !Double.isFinite(range[1] - range[0])) {
            throw VALUE_ERROR.of(
                    "a histogram needs 1 or more bins between two rising bounds, not %d over %s",
                    count, Py.brief(args.get("value_range")));
        } else if (Logic.anyTrue(Logic.isNan(values))) {
            throw INVALID_ARGUMENT.of("NaN is in no bin; drop it with tf.boolean_mask");
        }
        Tensor places = Arithmetic.divide(
                Arithmetic.subtract(values, values.like(range[0])), values.like((range[1] - range[0]) / count));
        return Reshaping.cast(Arithmetic.clip(places, values.like(0), values.like(count - 1)), DType.INT32);
    }
}
