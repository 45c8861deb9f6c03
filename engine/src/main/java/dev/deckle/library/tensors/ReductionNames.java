package dev.deckle.library.tensors;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.math.LongMath;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.FunctionDeclaration;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Axes;
import dev.deckle.ops.Creation;
import dev.deckle.ops.Extremes;
import dev.deckle.ops.Gathering;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Reductions;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.Scans;
import dev.deckle.ops.Segments;
import dev.deckle.ops.Statistic;
import dev.deckle.ops.sparse.SparseTensor;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;

/** The functions that combine values along axes or in segments. */
final class ReductionNames {
    private static final String ROWS = "tf.ragged.constant([[3., 1., 4.], [], [2., 6.]])";
    private static final String FLAGS = "tf.ragged.constant([[True, False], [], [True]])";
    private static final String MATRIX = "[[3., 1., 4.], [1.5, 5., 9.]]";

    private ReductionNames() {}

    static void declare(Names names) {
        for (Statistic statistic : Statistic.values()) {
            String name = statistic.name().toLowerCase(Locale.ROOT);
            boolean logical = statistic == Statistic.ALL || statistic == Statistic.ANY;
            FunctionDeclaration reduce =
                    names.function("tf.math.reduce_" + name + "(input_tensor, axis=None, keepdims=False, name=None)");
            if (statistic != Statistic.VARIANCE && statistic != Statistic.STD) {
                reduce.alias("tf.reduce_" + name);
            }
            reduce.help(describe(statistic) + " along some axes, or all of them.")
                    .example("tf.math.reduce_" + name + "(" + (logical ? FLAGS : ROWS) + ", axis=1)")
                    .body(args -> Reductions.reduce(
                            statistic,
                            args.get("input_tensor", x -> Operands.hinted(x, logical ? DType.BOOL : null)),
                            Specifiers.axes(args)));
        }
        for (Statistic statistic :
                List.of(Statistic.SUM, Statistic.PROD, Statistic.MEAN, Statistic.MIN, Statistic.MAX)) {
            declareSegments(names, statistic);
        }
        declarePosition(names, "argmax", "greatest", Extremes::argmax);
        declarePosition(names, "argmin", "least", Extremes::argmin);
        declareSoftmax(names, "softmax", "Exponentials scaled to sum to 1 along an axis.", Reductions::softmax);
        declareSoftmax(names, "log_softmax", "The log of softmax, with no underflow.", Reductions::logSoftmax);
        declareScan(names, "cumsum", "sums", Scans::cumsum).alias("tf.cumsum");
        declareScan(names, "cumprod", "products", Scans::cumprod);
        names.function(
                        "tf.math.bincount(arr, weights=None, minlength=None, maxlength=None, dtype=tf.int32, name=None, axis=None, binary_output=False)")
                .help("How often each integer from 0 up comes, in all or with axis=-1 in each row.")
                .example("tf.math.bincount(tf.ragged.constant([[1, 1, 3], [], [0]]))")
                .body(ReductionNames::bincount);
        names.function("tf.math.count_nonzero(input, axis=None, keepdims=None, dtype=tf.int64, name=None)")
                .help("How many values are not zero, false or empty.")
                .example("tf.math.count_nonzero([[0, 2], [3, 4]], axis=1)")
                .body(args -> {
                    Tensor x = Operands.tensor(args, "input");
                    Tensor counted = Logic.notEqual(x, Creation.zeros(Shape.SCALAR, x.dtype()));
                    return Specifiers.axes(args)
                            .group(x.shape())
                            .sum(counted, Specifiers.dtype(args, "dtype", DType.INT64));
                });
    }

    private static Tensor bincount(Arguments args) {
        long axis = args.isNone("axis") ? 0 : args.asLong("axis");
        if (axis != 0 && axis != -1) {
            throw VALUE_ERROR.of(
                    "axis is %d, but must be 0 to count all values together, or -1 to count each row", axis);
        } else if (args.asBoolean("binary_output") && !args.isNone("weights")) {
            throw VALUE_ERROR.of("bincount takes weights or binary_output, not both");
        }
        Tensor ids = args.get("arr", value -> Operands.integers(byRow(value, axis), DType.INT64));
        long bins = ids.size() == 0 ? 0 : LongMath.saturatedAdd(Py.index(Reductions.max(ids, Axes.ALL)), 1);
        bins = Math.max(bins, args.isNone("minlength") ? 0 : args.asLong("minlength"));
        bins = args.isNone("maxlength") ? bins : Math.min(bins, args.get("maxlength", Specifiers::size));
        Tensor weights = args.orNull("weights", value -> Operands.tensor(byRow(value, axis)));
        Tensor totals = Segments.bincount(ids, weights, Sizes.checked(bins), axis == -1);
        Tensor counts = args.asBoolean("binary_output") ? Arithmetic.minimum(totals, totals.like(1)) : totals;
        return weights != null ? totals : Reshaping.cast(counts, Specifiers.dtype(args, "dtype", DType.INT32));
    }

    /** Of a sparse tensor only the values count, and for {@code axis} -1 the rows that they are in. */
    private static Object byRow(Object value, long axis) {
        if (!(value instanceof SparseTensor sparse)) {
            return value;
        } else if (axis == 0 || sparse.rank() < 2) {
            return sparse.values();
        } else if (sparse.rank() > 2) {
            throw VALUE_ERROR.of(
                    "the rows of a sparse matrix can be counted, but this has %d dimensions", sparse.rank());
        }
        return Gathering.gather(sparse.values(), sparse.positionsByRow());
    }

    private static String describe(Statistic statistic) {
        return switch (statistic) {
            case SUM -> "The sum";
            case PROD -> "The product";
            case MIN -> "The least value";
            case MAX -> "The greatest value";
            case ALL -> "Whether all values are true,";
            case ANY -> "Whether any value is true,";
            case MEAN -> "The mean";
            case VARIANCE -> "The population variance";
            case STD -> "The population standard deviation";
            case LOGSUMEXP -> "log(sum(exp(x))), with no overflow,";
        };
    }

    private static void declareSegments(Names names, Statistic statistic) {
        String name = "segment_" + statistic.name().toLowerCase(Locale.ROOT);
        names.function("tf.math." + name + "(data, segment_ids, name=None)")
                .help(describe(statistic) + " of each run of rows that share an id.")
                .example("tf.math." + name + "([3., 1., 4., 2.], [0, 0, 2, 2])")
                .body(args -> Segments.sorted(statistic, Operands.tensor(args, "data"), ids(args)));
        names.function("tf.math.unsorted_" + name + "(data, segment_ids, num_segments, name=None)")
                .help(describe(statistic) + " of the rows that share each id, in any order.")
                .example("tf.math.unsorted_" + name + "(" + ROWS + ", [1, 0, 1], 2)")
                .body(args -> Segments.unsorted(
                        statistic,
                        Operands.tensor(args, "data"),
                        ids(args),
                        args.get("num_segments", Specifiers::size)));
    }

    private static Tensor ids(Arguments args) {
        return args.get("segment_ids", Operands::indices);
    }

    private static void declarePosition(
            Names names, String name, String which, BiFunction<Tensor, Integer, Tensor> op) {
        names.function("tf.math." + name + "(input, axis=None, output_type=tf.int64, name=None)")
                .alias("tf." + name)
                .help("The first position of the " + which + " value along an axis, which is 0 by default.")
                .example("tf." + name + "(" + MATRIX + ", axis=1)")
                .body(args -> Reshaping.cast(
                        op.apply(Operands.tensor(args, "input"), Specifiers.axis(args, 0)),
                        args.get("output_type", Specifiers::indexDType)));
    }

    private static void declareSoftmax(Names names, String name, String help, BiFunction<Tensor, Integer, Tensor> op) {
        names.function("tf.nn." + name + "(logits, axis=None, name=None)")
                .alias("tf.math." + name)
                .help(help)
                .example("tf.nn." + name + "(" + ROWS + ")")
                .body(args -> op.apply(Operands.tensor(args, "logits"), Specifiers.axis(args, -1)));
    }

    private interface Scan {
        Tensor apply(Tensor x, int axis, boolean exclusive, boolean reverse);
    }

    @CanIgnoreReturnValue
    private static FunctionDeclaration declareScan(Names names, String name, String what, Scan scan) {
        FunctionDeclaration function = names.function(
                        "tf.math." + name + "(x, axis=0, exclusive=False, reverse=False, name=None)")
                .help("The running " + what + " along an axis.")
                .example("tf.math." + name + "(" + ROWS + ", axis=1)");
        function.body(args -> scan.apply(
                Operands.tensor(args, "x"),
                args.asInt("axis"),
                args.asBoolean("exclusive"),
                args.asBoolean("reverse")));
        return function;
    }
}
