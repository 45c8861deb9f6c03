package dev.deckle.library.tensors;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.ops.Gathering;
import dev.deckle.ops.Index;
import dev.deckle.ops.Joining;
import dev.deckle.ops.Padding;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.Slicing;
import dev.deckle.ops.kernel.DTypes;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** The functions that reshape, join, repeat and pad. */
final class ArrangingNames {
    private static final String ROWS = "tf.ragged.constant([[3., 1., 4.], [], [2., 6.]])";
    private static final String MATRIX = "[[1., 2., 3.], [4., 5., 6.]]";
    private static final Set<DType> BROADCAST_DTYPES =
            Set.of(DType.BOOL, DType.INT32, DType.INT64, DType.FLOAT32, DType.FLOAT64);

    private ArrangingNames() {}

    static void declare(Names names) {
        declareReshaping(names);
        declareJoining(names);
    }

    private static void declareReshaping(Names names) {
        names.function("tf.identity(input, name=None)")
                .help("A new tensor with the same values.")
                .example("tf.identity(" + ROWS + ")")
                .body(args -> Dispatch.map(args.get("input"), Reshaping::identity));
        names.function("tf.reshape(tensor, shape, name=None)")
                .help("The same values in another shape; one size may be -1.")
                .example("tf.reshape(" + MATRIX + ", [-1, 2])")
                .body(args -> args.get("shape") instanceof Shape shape
                        ? Reshaping.reshape(Operands.tensor(args, "tensor"), shape)
                        : Reshaping.reshape(Operands.tensor(args, "tensor"), args.get("shape", Specifiers::ints)));
        names.function("tf.transpose(a, perm=None, conjugate=False, name='transpose')")
                .help("Reorders the axes; by default, reverses them.")
                .example("tf.transpose(" + MATRIX + ")")
                .body(args -> {
                    Tensor x = Operands.tensor(args, "a");
                    int[] reversed = IntStream.range(0, x.rank())
                            .map(axis -> x.rank() - 1 - axis)
                            .toArray();
                    return Reshaping.transpose(x, args.isNone("perm") ? reversed : args.get("perm", Specifiers::ints));
                });
        names.function("tf.expand_dims(input, axis, name=None)")
                .help("Inserts a dimension of size 1.")
                .example("tf.expand_dims(" + ROWS + ", 1)")
                .body(args -> {
                    int axis = axisOf(args.get("input"), args.get("axis", ArrangingNames::onlyInt), 1);
                    return Dispatch.expandDims(args.get("input"), axis);
                });
        names.function("tf.squeeze(input, axis=None, name=None)")
                .help("Drops dimensions of size 1.")
                .example("tf.squeeze([[[1.], [2.]]], axis=0)")
                .body(args -> {
                    Tensor x = Operands.tensor(args, "input");
                    int[] axes = args.isNone("axis") ? new int[0] : args.get("axis", Specifiers::ints);
                    // An empty list means every axis of a dense tensor, and none of a ragged one.
                    return x.isRagged() && axes.length == 0 && !args.isNone("axis") ? x : Reshaping.squeeze(x, axes);
                });
        names.function("tf.broadcast_to(input, shape, name=None)")
                .help("Repeats a tensor to fill a shape, dense or ragged.")
                .example("tf.broadcast_to([[1.], [2.]], [2, 3])")
                .body(args ->
                        Reshaping.broadcastTo(Operands.tensor(args, "input"), args.get("shape", Specifiers::shape)));
        names.function("dk.broadcast_tensors(tensors)")
                .help("Every tensor of a list at their common shape, dense or ragged.")
                .example("dk.broadcast_tensors([" + ROWS + ", [[1.], [2.], [3.]]])")
                .body(args -> broadcastTensors(Operands.matched(args.asList("tensors"))));
    }

    private static void declareJoining(Names names) {
        names.function("tf.concat(values, axis, name='concat')")
                .help("Joins tensors along an axis that they have.")
                .example("tf.concat([" + ROWS + ", [[0.], [0.5], [1.]]], axis=1)")
                .body(args -> join(args, 0, Joining::concat));
        names.function("tf.stack(values, axis=0, name='stack')")
                .help("Joins tensors along a new axis.")
                .example("tf.stack([[1., 2.], [3., 4.]], axis=1)")
                .body(args -> join(args, 1, Joining::stack));
        names.function("tf.ragged.stack(values, axis=0, name=None)")
                .help("Joins tensors along a new axis; they may differ in length.")
                .example("tf.ragged.stack([[1., 2.], [3.]])")
                .body(args -> join(args, 1, Joining::raggedStack));
        names.function("tf.tile(input, multiples, name=None)")
                .help("Repeats each dimension's rows end to end.")
                .example("tf.tile(" + ROWS + ", [1, 2])")
                .body(args -> Dispatch.tile(args.get("input"), args.get("multiples", Specifiers::ints)));
        names.function("tf.repeat(input, repeats, axis=None, name=None)")
                .help("Repeats each slice along an axis, or each element if there is none.")
                .example("tf.repeat([1., 2., 3.], [2, 0, 1])")
                .body(args -> {
                    Tensor x = Operands.tensor(args, "input");
                    Tensor source = args.isNone("axis") || x.rank() == 0 ? Reshaping.reshape(x, -1) : x;
                    return Gathering.repeat(source, args.get("repeats", Operands::indices), Specifiers.axis(args, 0));
                });
        names.function("tf.pad(tensor, paddings, mode='CONSTANT', constant_values=0, name=None)")
                .help("Adds values before and after each dimension: a constant, or a REFLECT or SYMMETRIC image.")
                .example("tf.pad(" + MATRIX + ", [[0, 1], [2, 0]])")
                .body(ArrangingNames::pad);
    }

    /** An axis counted from the front, so that it means the same in every field of a composite value. */
    static int axisOf(Object value, int axis, int addedAxes) {
        Shape shape = Dispatch.shapeOf(value);
        return shape.axis(axis, shape.rank() + addedAxes);
    }

    private static int onlyInt(Object value) {
        int[] values = Specifiers.ints(value);
        if (values.length != 1) {
            throw VALUE_ERROR.of("one integer is needed, not %s", Py.describe(value));
        }
        return values[0];
    }

    private static Object join(Arguments args, int addedAxes, BiFunction<List<Tensor>, Integer, Tensor> op) {
        Object given = args.get("values");
        boolean rowsOfOne = args.function().equals("tf.stack") && given instanceof TensorLike;
        List<Object> values = given instanceof List || rowsOfOne ? args.asList("values") : List.of(given);
        if (values.isEmpty() && args.function().equals("tf.stack")) {
            return Operands.tensor(values);
        }
        int asked = args.asInt("axis");
        int axis = values.isEmpty() || (asked >= 0 && !Dispatch.isRecords(values.get(0)))
                ? asked
                : axisOf(values.get(0), asked, addedAxes);
        return Dispatch.join(values, parts -> op.apply(parts, axis));
    }

    private static List<Tensor> broadcastTensors(List<Tensor> tensors) {
        if (tensors.isEmpty()) {
            throw VALUE_ERROR.of("broadcast_tensors needs at least one tensor");
        }
        DType dtype = DTypes.common("the tensors to broadcast", tensors);
        if (!BROADCAST_DTYPES.contains(dtype)) {
            throw DTypes.refuse("broadcast_tensors", "bool, int32, int64, float32 or float64", dtype);
        }
        return Reshaping.broadcastAll(tensors);
    }

    private static Tensor pad(Arguments args) {
        Tensor x = Operands.tensor(args, "tensor");
        Tensor paddings = args.get("paddings", Operands::indices);
        if (!paddings.shape().equals(Shape.of(x.rank(), 2))) {
            throw INVALID_ARGUMENT.of(
                    "paddings has the shape %s, but needs a pair [before, after] for each dimension of %s",
                    paddings.shape(), x.shape());
        }
        int[] before = Specifiers.ints(Slicing.along(paddings, 1, Index.at(0)));
        int[] after = Specifiers.ints(Slicing.along(paddings, 1, Index.at(1)));
        Object constant = args.get("constant_values");
        return switch (args.asString("mode").toUpperCase(Locale.ROOT)) {
            case "CONSTANT" ->
                Padding.pad(x, before, after, constant.equals(0L) ? null : Operands.tensor(constant, x.dtype()));
            case "REFLECT" -> Padding.mirror(x, before, after, false);
            case "SYMMETRIC" -> Padding.mirror(x, before, after, true);
            default -> throw VALUE_ERROR.of("mode must be CONSTANT, REFLECT or SYMMETRIC, not %s", args.get("mode"));
        };
    }
}
