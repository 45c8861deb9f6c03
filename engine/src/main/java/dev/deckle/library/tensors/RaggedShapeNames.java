package dev.deckle.library.tensors;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.INDEX_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PyRange;
import dev.deckle.interpreter.value.PySlice;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** {@code tf.experimental.DynamicRaggedShape}, which is the engine's {@link Shape}. */
final class RaggedShapeNames {
    private static final String TYPE = "tf.experimental.DynamicRaggedShape";
    private static final String SHAPE = TYPE + ".from_lengths([2, (1, 3), 4])";

    private RaggedShapeNames() {}

    static void declare(Names names) {
        var type = names.type(TYPE, Shape.class)
                .help("The exact shape of a tensor: its row partitions, and the shape of its flat values.")
                .example(SHAPE);
        type.constructor("(row_partitions, inner_shape, dtype=None, validate=False, static_inner_shape=None)")
                .unsupported("static_inner_shape")
                .body(RaggedShapeNames::fromPartitions);
        type.staticMethod("from_lengths(lengths, num_row_partitions=None, dtype=tf.int64)")
                .help("A shape from a size for each uniform dimension and a tuple of row lengths for each ragged one.")
                .example(SHAPE)
                .body(RaggedShapeNames::fromLengths);
        type.staticMethod("from_tensor(t, dtype=None)")
                .help("The shape of a dense or ragged tensor.")
                .example(TYPE + ".from_tensor(tf.ragged.constant([[1, 2], [3]]))")
                .body(args -> {
                    Shape shape = args.get("t", Dispatch::shapeOf);
                    return withDType(shape.isRagged() ? shape : shape.withRowSplitsDType(DType.INT32), args);
                });
        type.staticMethod("from_row_partitions(row_partitions, dtype=None)")
                .help("The shape whose every dimension after the first is one of these partitions.")
                .example(TYPE + ".from_row_partitions([RowPartition.from_row_lengths([2, 1])])")
                .body(args -> {
                    List<RowPartition> partitions = args.asList("row_partitions", RowPartition.class);
                    if (partitions.isEmpty()) {
                        throw VALUE_ERROR.of("row_partitions is empty; give at least one");
                    }
                    return partitioned(
                            Shape.of(partitions.get(partitions.size() - 1).nvals()), partitions, args);
                });
        type.repr(shape -> "<DynamicRaggedShape lengths=" + Py.repr(lengths(shape, true)) + " num_row_partitions="
                        + shape.raggedRank() + ">")
                .getItem(RaggedShapeNames::item);
        property(type, "rank", "The number of dimensions.", Shape::rank);
        property(type, "num_row_partitions", "The number of row partitions.", Shape::raggedRank);
        property(
                type,
                "inner_rank",
                "The rank of the flat values.",
                shape -> shape.flat().rank());
        property(type, "dtype", "The dtype of its sizes.", Shape::rowSplitsDType);
        property(
                type,
                "row_partitions",
                "The partitions, outermost first.",
                shape -> PyTuple.of(shape.partitions().toArray()));
        property(
                type,
                "inner_shape",
                "The sizes of the flat values.",
                shape -> ShapeNames.sizes(shape.flat().dims(), shape.rowSplitsDType()));
        type.method("static_lengths(ragged_lengths=True)")
                .help("A size for each uniform dimension, and the row lengths of each ragged one.")
                .example(SHAPE + ".static_lengths()")
                .body((self, args) -> lengths(self, args.asBoolean("ragged_lengths")));
        type.method("is_uniform(axis)")
                .help("Whether every row of a dimension is declared to have one length.")
                .example(SHAPE + ".is_uniform(1)")
                .body((self, args) -> self.dim(self.axis(args.asLong("axis"))) != Shape.RAGGED);
        type.method("with_dtype(dtype)")
                .help("The same shape with int32 or int64 partitions.")
                .example(SHAPE + ".with_dtype(tf.int32)")
                .body(RaggedShapeNames::withDType);
    }

    private static void property(TypeDeclaration<Shape> type, String name, String help, Function<Shape, Object> get) {
        type.property(name).help(help).example(SHAPE + "." + name).get(get);
    }

    private static Shape withDType(Shape shape, Arguments args) {
        return args.isNone("dtype") ? shape : shape.withRowSplitsDType(args.get("dtype", Specifiers::indexDType));
    }

    private static Shape fromPartitions(Arguments args) {
        return partitioned(
                args.get("inner_shape", Specifiers::shape), args.asList("row_partitions", RowPartition.class), args);
    }

    private static Shape partitioned(Shape inner, List<RowPartition> partitions, Arguments args) {
        boolean wide = partitions.stream().anyMatch(rows -> rows.dtype() == DType.INT64);
        Shape shape = inner;
        for (int i = partitions.size() - 1; i >= 0; i--) {
            shape = shape.partitionedBy(partitions.get(i).withDType(wide ? DType.INT64 : DType.INT32));
        }
        return withDType(shape, args);
    }

    private static Shape fromLengths(Arguments args) {
        List<RowPartition> levels = new ArrayList<>();
        int raggedRank = 0;
        int count = 1;
        for (Object length : args.asList("lengths")) {
            int axis = Sizes.checkedRank(levels.size());
            RowPartition rows = length instanceof List
                    ? RowPartition.fromRowLengths(Py.indices(length))
                    : RowPartition.fromUniformRowLength(Py.index(length), null, (long) count);
            if (rows.nrows() != count || (axis == 0 && !rows.isUniform())) {
                throw VALUE_ERROR.of(
                        "lengths[%d] gives %d row lengths, but %s",
                        axis, rows.nrows(), axis == 0 ? "the first must be one size" : "there are " + count + " rows");
            }
            raggedRank = rows.isUniform() ? raggedRank : axis;
            count = rows.nvals();
            levels.add(rows);
        }
        int wanted = args.isNone("num_row_partitions") ? raggedRank : args.asInt("num_row_partitions");
        if (wanted < raggedRank || wanted >= Math.max(levels.size(), 1)) {
            throw VALUE_ERROR.of(
                    "num_row_partitions = %d does not fit these lengths; use one from %d to %d",
                    wanted, raggedRank, Math.max(levels.size() - 1, 0));
        }
        return withDType(Shape.ofLevels(levels, wanted, DType.INT64), args);
    }

    private static PyList lengths(Shape shape, boolean ofRows) {
        PyList lengths = new PyList();
        for (RowPartition level : shape.levels()) {
            if (level.isUniform()) {
                lengths.add((long) level.uniformLength());
            } else {
                lengths.add(ofRows ? PyTuple.of(((List<?>) level.rowLengths().toList()).toArray()) : NONE);
            }
        }
        return lengths;
    }

    private static Object item(Shape shape, Object key) {
        if (key instanceof PySlice slice) {
            PyRange axes = slice.over(shape.rank());
            int from = (int) axes.start();
            int to = Math.max((int) axes.stop(), from);
            if (axes.step() != 1) {
                throw INDEX_ERROR.of("a ragged shape is sliced with step 1 only, not %d", axes.step());
            }
            Shape part = from == 0
                    ? shape.prefix(to)
                    : Shape.of(IntStream.range(from, to)
                            .map(axis -> size(shape, axis))
                            .toArray());
            return part.withRowSplitsDType(shape.rowSplitsDType());
        }
        return Tensor.scalar(shape.rowSplitsDType(), size(shape, (int) Py.position(key, shape.rank(), "shape")));
    }

    private static int size(Shape shape, int axis) {
        if (shape.dim(axis) == Shape.RAGGED) {
            throw VALUE_ERROR.of(
                    "dimension %d of %s is ragged, so it has no one size; see row_partitions", axis, shape);
        }
        return shape.dim(axis);
    }
}
