package dev.deckle.library.tensors;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.ops.Distinct;
import dev.deckle.ops.Gathering;
import dev.deckle.ops.Index;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Masking;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.Segments;
import dev.deckle.ops.Slicing;
import dev.deckle.ops.Sorting;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The functions that choose, cut and order. */
final class SelectingNames {
    private static final String ROWS = "tf.ragged.constant([[3., 1., 4.], [], [2., 6.]])";
    private static final String MATRIX = "[[1., 2., 3.], [4., 5., 6.]]";

    private SelectingNames() {}

    static void declare(Names names) {
        declareGathering(names);
        declareCutting(names);
        declareOrdering(names);
    }

    private static void declareGathering(Names names) {
        names.function("tf.gather(params, indices, validate_indices=None, axis=None, batch_dims=0, name=None)")
                .help("The slices along an axis that the indices name.")
                .example("tf.gather(" + ROWS + ", [2, 0, 0])")
                .body(SelectingNames::gather);
        names.function("tf.nn.embedding_lookup(params, ids, max_norm=None, name=None)")
                .unsupported("max_norm")
                .help("The row of a table for each id.")
                .example("tf.nn.embedding_lookup(" + MATRIX + ", tf.ragged.constant([[1, 0], [1]]))")
                .body(SelectingNames::embeddingLookup);
        names.function("tf.gather_nd(params, indices, batch_dims=0, name=None)")
                .help("The item at each innermost vector of indices.")
                .example("tf.gather_nd(" + ROWS + ", [[0, 2], [2, 1]])")
                .body(args -> Gathering.gatherNd(
                        Operands.tensor(args, "params"),
                        args.get("indices", Operands::indices),
                        args.asInt("batch_dims")));
        names.function("tf.scatter_nd(indices, updates, shape, name=None)")
                .help("Zeros of a shape, with each update added at its index.")
                .example("tf.scatter_nd([[3], [1], [3]], [1., 2., 4.], [5])")
                .body(args -> Gathering.scatterNd(
                        args.get("indices", Operands::indices),
                        Operands.tensor(args, "updates"),
                        args.get("shape", Specifiers::shape)));
        names.function("tf.boolean_mask(tensor, mask, axis=None, name='boolean_mask')")
                .help("The items at which a mask is true, in one dimension.")
                .example("tf.boolean_mask(" + MATRIX + ", [False, True])")
                .body(args -> {
                    int axis = ArrangingNames.axisOf(args.get("tensor"), Specifiers.axis(args, 0), 0);
                    return Dispatch.map(
                            args.get("tensor"),
                            x -> Masking.booleanMask(x, Reshaping.cast(mask(args, "mask"), DType.BOOL), axis));
                });
        names.function("tf.ragged.boolean_mask(data, mask, name=None)")
                .help("Drops the items at which a mask is false, and keeps every dimension.")
                .example("tf.ragged.boolean_mask(" + MATRIX + ", [[True, False, True], [False, True, False]])")
                .body(args -> Dispatch.map(args.get("data"), x -> Masking.raggedMask(x, mask(args, "mask"))));
        names.function("tf.where(condition, x=None, y=None, name=None)")
                .help("x where the condition holds and y elsewhere; with neither, the indices at which it holds.")
                .example("tf.where([True, False, True], " + MATRIX + ", 0.5)")
                .body(SelectingNames::where);
    }

    private static void declareCutting(Names names) {
        names.function("tf.unstack(value, num=None, axis=0, name='unstack')")
                .help("The slices along an axis, as a list.")
                .example("tf.unstack(" + MATRIX + ", axis=1)")
                .body(args -> {
                    List<Tensor> slices = Slicing.unstack(Operands.tensor(args, "value"), args.asInt("axis"));
                    if (!args.isNone("num") && args.asInt("num") != slices.size()) {
                        throw INVALID_ARGUMENT.of(
                                "num = %d, but the axis has size %d", args.asInt("num"), slices.size());
                    }
                    return slices;
                });
        names.function("tf.split(value, num_or_size_splits, axis=0, num=None, name='split')")
                .help("Cuts an axis into a number of equal pieces, or into pieces of given sizes.")
                .example("tf.split(" + ROWS + ", [1, 2])")
                .body(SelectingNames::split);
        names.function("tf.slice(input_, begin, size, name=None)")
                .help("A block of a dense tensor; a size of -1 runs to the end.")
                .example("tf.slice(" + MATRIX + ", [0, 1], [-1, 2])")
                .body(SelectingNames::block);
        names.function("tf.reverse(tensor, axis, name=None)")
                .help("Reverses some axes; each ragged row is reversed by itself.")
                .example("tf.reverse(" + ROWS + ", [1])")
                .body(args -> {
                    Object value = args.get("tensor");
                    int[] axes = Arrays.stream(args.get("axis", Specifiers::ints))
                            .map(axis -> ArrangingNames.axisOf(value, axis, 0))
                            .toArray();
                    return Dispatch.map(value, x -> Slicing.reverse(x, axes));
                });
    }

    private static void declareOrdering(Names names) {
        names.function("tf.sort(values, axis=-1, direction='ASCENDING', name=None)")
                .help("Sorts along an axis; NaN counts as the greatest.")
                .example("tf.sort(" + ROWS + ")")
                .body(args -> Sorting.sort(Operands.tensor(args, "values"), args.asInt("axis"), isDescending(args)));
        names.function("tf.argsort(values, axis=-1, direction='ASCENDING', stable=False, name=None)")
                .help("The positions that would sort along an axis. Equal values keep their order.")
                .example("tf.argsort(" + ROWS + ")")
                .body(args -> Sorting.argsort(Operands.tensor(args, "values"), args.asInt("axis"), isDescending(args)));
        names.function("tf.math.top_k(input, k=1, sorted=True, index_type=tf.int32, name=None)")
                .alias("tf.nn.top_k")
                .help("The k greatest values of each row, and their positions.")
                .example("tf.math.top_k(" + MATRIX + ", 2)")
                .body(SelectingNames::topK);
        names.function("tf.unique(x, out_idx=tf.int32, name=None)")
                .help("The distinct values of a vector, and each element's index among them.")
                .example("tf.unique([4, 1, 4, 2, 1])")
                .body(args -> unique(args, false));
        names.function("tf.unique_with_counts(x, out_idx=tf.int32, name=None)")
                .help("As tf.unique, with how often each value comes.")
                .example("tf.unique_with_counts(['a', 'b', 'a'])")
                .body(args -> unique(args, true));
    }

    private static Object gather(Arguments args) {
        Tensor indices = args.get("indices", Operands::indices);
        int batchDims = args.asInt("batch_dims");
        // With no axis, a negative batch_dims is also the axis of a dense tensor, counted from the end of its own rank.
        boolean ragged =
                indices.isRagged() || Dispatch.shapeOf(args.get("params")).isRagged();
        int usual = batchDims < 0 && ragged ? batchDims + indices.rank() : batchDims;
        int axis = ArrangingNames.axisOf(args.get("params"), Specifiers.axis(args, usual), 0);
        return Dispatch.map(args.get("params"), params -> Gathering.gather(params, indices, axis, batchDims));
    }

    private static Tensor embeddingLookup(Arguments args) {
        // A list of tensors is a table in shards, which for one shard is that table.
        Object table = args.get("params");
        if (table instanceof List<?> shards && !Operands.isFlexible(table)) {
            if (shards.size() > 1) {
                throw NOT_SUPPORTED.of("a table in %d shards is not built; give one tensor", shards.size());
            }
            table = shards.get(0);
        }
        return Gathering.gather(Operands.tensor(table), args.get("ids", Operands::indices));
    }

    private static Tensor mask(Arguments args, String name) {
        Tensor mask = Operands.tensor(args, name);
        return mask.size() == 0 ? Reshaping.cast(mask, DType.BOOL) : mask;
    }

    private static Tensor where(Arguments args) {
        if (args.isNone("x") != args.isNone("y")) {
            throw VALUE_ERROR.of("where takes both x and y, or neither");
        } else if (args.isNone("x")) {
            return Masking.coordinates(Operands.tensor(args, "condition"));
        }
        List<Tensor> choices = Operands.matched(args.get("x"), args.get("y"));
        return Logic.where(mask(args, "condition"), choices.get(0), choices.get(1));
    }

    private static List<Tensor> split(Arguments args) {
        Tensor x = Operands.tensor(args, "value");
        Tensor sizes = args.get("num_or_size_splits", Operands::indices);
        List<Tensor> pieces = sizes.rank() == 0
                ? Slicing.split(x, Specifiers.size(sizes), args.asInt("axis"))
                : Slicing.split(x, Specifiers.ints(sizes), args.asInt("axis"));
        if (!args.isNone("num") && args.asInt("num") != pieces.size()) {
            throw VALUE_ERROR.of("num = %d, but there are %d pieces", args.asInt("num"), pieces.size());
        }
        return pieces;
    }

    private static Tensor block(Arguments args) {
        Tensor x = Reshaping.requireDense("tf.slice", Operands.tensor(args, "input_"));
        int[] begin = args.get("begin", Specifiers::ints);
        int[] size = args.get("size", Specifiers::ints);
        if (begin.length != x.rank() || size.length != x.rank()) {
            throw INVALID_ARGUMENT.of("begin and size each need an entry for every dimension of %s", x.shape());
        }
        List<Index> indices = new ArrayList<>();
        for (int axis = 0; axis < x.rank(); axis++) {
            int dim = x.shape().dim(axis);
            long stop = size[axis] == -1 ? dim : (long) begin[axis] + size[axis];
            if (begin[axis] < 0 || stop < begin[axis] || stop > dim) {
                throw INVALID_ARGUMENT.of(
                        "begin[%d] = %d and size[%d] = %d do not lie within that axis of the shape %s",
                        axis, begin[axis], axis, size[axis], x.shape());
            }
            indices.add(Index.between(begin[axis], stop));
        }
        return Slicing.get(x, indices);
    }

    private static boolean isDescending(Arguments args) {
        return args.oneOf("direction", "ASCENDING", "DESCENDING").equals("DESCENDING");
    }

    private static Object topK(Arguments args) {
        Tensor x = Operands.tensor(args, "input");

        int k = args.get("k", Specifiers::size);
        int size = x.shape().dim(x.shape().axis(-1));
        if (k < 0 || (size != Shape.RAGGED && k > size)) {
            throw INVALID_ARGUMENT.of("k = %d does not fit the rows of the shape %s", k, x.shape());
        }
        Tensor positions = Sorting.greatest(x, k);
        return PyTuple.named(
                "TopKV2",
                List.of("values", "indices"),
                Gathering.gather(x, positions, -1, -1),
                Reshaping.cast(positions, args.get("index_type", Specifiers::indexDType)));
    }

    private static Object unique(Arguments args, boolean counted) {
        Tensor x = Operands.tensor(args, "x");
        if (x.rank() != 1) {
            throw INVALID_ARGUMENT.of("unique takes a vector, not the shape %s; flatten it with tf.reshape", x.shape());
        }
        Distinct distinct = Distinct.of(x, false);
        Tensor values = distinct.values();
        Tensor indices = Reshaping.cast(distinct.numbers(), args.get("out_idx", Specifiers::indexDType));
        if (!counted) {
            return PyTuple.named("Unique", List.of("y", "idx"), values, indices);
        }
        Tensor counts = Reshaping.cast(Segments.bincount(indices, null, values.size(), false), indices.dtype());
        return PyTuple.named("UniqueWithCounts", List.of("y", "idx", "count"), values, indices, counts);
    }
}
