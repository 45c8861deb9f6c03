package dev.deckle.library.tensors;

import static dev.deckle.interpreter.value.None.NONE;

import dev.deckle.distributions.joint.Coerced;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.ops.Axes;
import dev.deckle.ops.Creation;
import dev.deckle.ops.Ranges;
import dev.deckle.ops.Reductions;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.sparse.SparseTensor;
import dev.deckle.runtime.DeckleException;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The functions that make dense tensors. */
final class CreationNames {
    private CreationNames() {}

    static void declare(Names names) {
        names.function("tf.constant(value, dtype=None, shape=None, name='Const')")
                .help("A dense tensor from a number, a string or nested lists of them.")
                .example("tf.constant([[1, 2], [3, 4]])")
                .body(CreationNames::constant);
        names.function("tf.convert_to_tensor(value, dtype=None, dtype_hint=None, name=None)")
                .help("The dense tensor that a value stands for.")
                .example("tf.convert_to_tensor([1, 2], tf.float32)")
                .body(CreationNames::convert);
        names.function("tf.cast(x, dtype, name=None)")
                .alias("tf.dtypes.cast")
                .help("Converts the elements to another dtype; a float is cut toward zero.")
                .example("tf.cast([1.8, -2.2], tf.float64)")
                .body(args -> {
                    DType dtype = args.get("dtype", Specifiers::dtype);
                    return args.get("x") instanceof SparseTensor sparse
                            ? sparse.withValues(Reshaping.cast(sparse.values(), dtype))
                            : Reshaping.cast(Operands.tensor(args, "x"), dtype);
                });
        declareFilled(names, "zeros", Creation::zeros);
        declareFilled(names, "ones", Creation::ones);
        names.function("tf.fill(dims, value, name=None)")
                .help("A tensor of this shape, dense or ragged, with one value throughout.")
                .example("tf.fill([2, 3], 0.5)")
                .body(args -> Creation.fill(args.get("dims", Specifiers::shape), Operands.tensor(args, "value")));
        names.function("tf.range(start, limit=None, delta=1, dtype=None, name='range')")
                .help("The numbers from start up to but not including limit; with one argument, from 0.")
                .example("tf.range(2, 12, 3)")
                .body(args -> {
                    List<Tensor> bounds = rangeBounds(args);
                    return Ranges.range(bounds.get(0), bounds.get(1), bounds.get(2));
                });
        names.function("tf.linspace(start, stop, num, name=None, axis=0)")
                .help("num evenly spaced numbers from start to stop, both included.")
                .example("tf.linspace(0., 1., 5)")
                .body(args -> {
                    List<Tensor> ends = Operands.matched(args.get("start"), args.get("stop"));
                    return Ranges.linspace(
                            ends.get(0), ends.get(1), args.get("num", Specifiers::size), args.asInt("axis"));
                });
        names.function("tf.eye(num_rows, num_columns=None, batch_shape=None, dtype=tf.float32, name=None)")
                .alias("tf.linalg.eye")
                .help("An identity matrix, or a batch of them.")
                .example("tf.eye(3)")
                .body(CreationNames::eye);
        names.function("tf.one_hot(indices, depth, on_value=None, off_value=None, axis=None, dtype=None, name=None)")
                .help("Adds an axis of size depth that is 1 at each index and 0 elsewhere.")
                .example("tf.one_hot([2, 0], 3)")
                .body(CreationNames::oneHot);
        names.function("tf.sequence_mask(lengths, maxlen=None, dtype=tf.bool, name=None)")
                .help("Rows that are true at their first lengths[i] positions.")
                .example("tf.sequence_mask([1, 3, 0])")
                .body(CreationNames::sequenceMask);
    }

    private static void declareFilled(Names names, String name, BiFunction<Shape, DType, Tensor> make) {
        names.function("tf." + name + "(shape, dtype=tf.float32, name=None)")
                .help("A tensor of " + name + " in this shape, dense or ragged.")
                .example("tf." + name + "([2, 3])")
                .body(args -> make.apply(
                        args.get("shape", Specifiers::shape), Specifiers.dtype(args, "dtype", DType.FLOAT32)));
        names.function("tf." + name + "_like(input, dtype=None, name=None)")
                .help("A tensor of " + name + " with the rows of another.")
                .example("tf." + name + "_like(tf.ragged.constant([[1, 2], [3]]))")
                .body(args -> {
                    Tensor like = Dispatch.like(args.get("input"));
                    return make.apply(like.shape(), Specifiers.dtype(args, "dtype", like.dtype()));
                });
    }

    private static Tensor constant(Arguments args) {
        Tensor value = own(args.get("value"), Operands.tensor(args.get("value"), Specifiers.dtype(args, "dtype")));
        if (args.isNone("shape")) {
            return value;
        }
        Shape shape = args.get("shape", Specifiers::shape);
        return value.size() == 1
                ? Creation.fill(shape, Reshaping.reshape(value, Shape.SCALAR))
                : Reshaping.reshape(value, shape);
    }

    private static Object convert(Arguments args) {
        Object value = args.get("value");
        if (value instanceof Coerced coerced && args.isNone("dtype")) {
            return coerced.value();
        } else if (args.isNone("dtype") && !args.isNone("dtype_hint")) {
            DType hint = args.get("dtype_hint", Specifiers::dtype);
            try {
                return own(value, Operands.hinted(value, hint));
            } catch (DeckleException unfit) {
                if (!unfit.kind().isCatchable()) {
                    throw unfit;
                }
            }
        }
        return own(value, Operands.tensor(value, Specifiers.dtype(args, "dtype")));
    }

    /** Two tensors made from one array or variable must not be one and the same to a tape. */
    private static Tensor own(Object source, Tensor converted) {
        Reshaping.requireDense("this function", converted);
        return source instanceof TensorLike && !(source instanceof Tensor) ? Reshaping.identity(converted) : converted;
    }

    /** The start, limit and delta, which are the first three arguments, in the widest of their dtypes. */
    static List<Tensor> rangeBounds(Arguments args) {
        List<Object> bounds = args.get(1) == NONE
                ? List.of(0L, args.get(0), args.get(2))
                : List.of(args.get(0), args.get(1), args.get(2));
        DType widest =
                bounds.stream().map(bound -> Operands.tensor(bound).dtype()).reduce(DType.INT32, Scalars::wider);
        DType dtype = Specifiers.dtype(args, "dtype", widest);
        return bounds.stream()
                .map(bound -> Reshaping.cast(Operands.hinted(bound, dtype), dtype))
                .toList();
    }

    private static Tensor eye(Arguments args) {
        int rows = args.get("num_rows", Specifiers::size);
        int columns = args.isNone("num_columns") ? rows : args.get("num_columns", Specifiers::size);
        Tensor eye = Creation.eye(rows, columns, Specifiers.dtype(args, "dtype", DType.FLOAT32));
        return args.isNone("batch_shape")
                ? eye
                : Reshaping.broadcastTo(
                        eye, args.get("batch_shape", Specifiers::shape).append(rows, columns));
    }

    private static Tensor oneHot(Arguments args) {
        List<Object> given = Stream.of(args.get("on_value"), args.get("off_value"))
                .filter(value -> value != NONE)
                .toList();
        DType dtype =
                Specifiers.dtype(args, "dtype", Objects.requireNonNullElse(Operands.commonDType(given), DType.FLOAT32));
        return Creation.oneHot(
                args.get("indices", Operands::indices),
                args.get("depth", Specifiers::size),
                args.get("on_value", value -> Operands.tensor(value == NONE ? 1L : value, dtype)),
                args.get("off_value", value -> Operands.tensor(value == NONE ? 0L : value, dtype)),
                Specifiers.axis(args, -1));
    }

    private static Tensor sequenceMask(Arguments args) {
        Tensor lengths = Operands.tensor(args, "lengths");
        int width = args.isNone("maxlen")
                ? Sizes.checked(
                        Math.max(Reductions.max(lengths, Axes.ALL).buffer().getLong(0), 0))
                : args.get("maxlen", Specifiers::size);
        return Reshaping.cast(Creation.sequenceMask(lengths, width), Specifiers.dtype(args, "dtype", DType.BOOL));
    }
}
