package dev.deckle.library.tensors;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.PyType;
import dev.deckle.interpreter.value.Ellipsis;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.interpreter.value.PySlice;
import dev.deckle.ops.Axes;
import dev.deckle.ops.Index;
import dev.deckle.runtime.Slice;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the arguments that say how an op is to work: dtypes, shapes, sizes, axes and indices. */
public final class Specifiers {
    private static final Map<String, DType> OTHER_NAMES =
            Map.of("float", DType.FLOAT32, "double", DType.FLOAT64, "int", DType.INT32, "str", DType.STRING);
    private static final Set<String> NOT_BUILT =
            Set.of("int16", "uint16", "uint32", "uint64", "float16", "bfloat16", "half", "complex64", "complex128");

    private Specifiers() {}

    /** A value that stands for a dtype, as {@code np.float32} does. */
    public interface DTypeLike {
        DType toDType();
    }

    public static DType dtype(Object value) {
        if (value instanceof DType dtype) {
            return dtype;
        } else if (value instanceof DTypeLike like) {
            return like.toDType();
        }
        String name = value instanceof PyType type ? type.name() : value instanceof String text ? text : "";
        DType dtype = DType.named(name).orElse(OTHER_NAMES.get(name));
        if (dtype != null) {
            return dtype;
        }
        throw NOT_BUILT.contains(name)
                ? NOT_SUPPORTED.of("the dtype %s is not built; there are %s", name, Arrays.toString(DType.values()))
                : TYPE_ERROR.of("%s is not a dtype; there are %s", Py.describe(value), Arrays.toString(DType.values()));
    }

    /** The argument as a dtype, or null for None. */
    public static @Nullable DType dtype(Arguments args, String name) {
        return args.orNull(name, Specifiers::dtype);
    }

    public static DType dtype(Arguments args, String name, DType otherwise) {
        return args.isNone(name) ? otherwise : args.get(name, Specifiers::dtype);
    }

    /** A dtype for indices: int32 or int64. */
    public static DType indexDType(Object value) {
        DType dtype = dtype(value);
        if (dtype != DType.INT32 && dtype != DType.INT64) {
            throw TYPE_ERROR.of("int32 or int64 is needed, not %s", dtype);
        }
        return dtype;
    }

    /** An integer, or a list or vector of them. One that is too large for any tensor is refused. */
    public static int[] ints(Object value) {
        long[] values;
        if (value instanceof TensorLike) {
            Tensor tensor = Operands.indices(value);
            if (tensor.rank() > 1) {
                throw VALUE_ERROR.of("an integer or a vector of them is needed, not the shape %s", tensor.shape());
            }
            values = tensor.toLongArray();
        } else {
            values = Py.indices(value);
        }
        return Arrays.stream(values).mapToInt(Specifiers::size).toArray();
    }

    /** One integer that counts or indexes something. */
    public static int size(Object value) {
        long size = Py.index(value);
        return Sizes.checked(Math.max(size, -Sizes.MAX_ELEMENTS));
    }

    /** A list or vector of sizes, a {@code TensorShape} with none unknown, or a {@code DynamicRaggedShape}. */
    public static Shape shape(Object value) {
        if (value instanceof Shape shape) {
            return shape;
        }
        return value instanceof StaticShape declared ? declared.toShape() : Shape.of(ints(value));
    }

    /** As {@code tf.TensorShape(value)}: None for any size, or for the whole. */
    public static StaticShape staticShape(Object value) {
        if (value instanceof StaticShape shape) {
            return shape;
        } else if (value == NONE) {
            return StaticShape.UNKNOWN;
        }
        boolean single = value instanceof TensorLike like ? like.toTensor().rank() == 0 : !Py.isIterable(value);
        List<Object> sizes = single ? List.of(value) : Py.items(value);
        // A tensor cannot hold None, so it has -1 instead.
        return StaticShape.of(sizes.stream()
                .mapToInt(size -> value instanceof Tensor && size(size) == -1 ? StaticShape.NONE : declaredSize(size))
                .toArray());
    }

    private static int declaredSize(Object value) {
        if (value == NONE) {
            return StaticShape.NONE;
        } else if (size(value) < 0) {
            throw VALUE_ERROR.of("the size %d is negative; use None for a size that is not known", size(value));
        }
        return size(value);
    }

    /** The argument {@code axis}, or {@code otherwise} for None. */
    public static int axis(Arguments args, int otherwise) {
        return args.isNone("axis") ? otherwise : args.asInt("axis");
    }

    /** The arguments {@code axis}, where None is all, and {@code keepdims}. */
    public static Axes axes(Arguments args) {
        return axes(args, "axis");
    }

    static Axes axes(Arguments args, String name) {
        Axes axes = args.isNone(name) ? Axes.ALL : Axes.of(args.get(name, Specifiers::ints));
        return args.asBoolean("keepdims") ? axes.keepDims() : axes;
    }

    /** What stands between the brackets of {@code x[key]}. As in TensorFlow, a list there means what a tuple does. */
    public static List<Index> indices(Object key) {
        return key instanceof PySequence parts
                ? parts.stream().map(Specifiers::index).toList()
                : List.of(index(key));
    }

    public static Index index(Object part) {
        if (part instanceof PySlice slice) {
            return new Index.Range(new Slice(slice.startIndex(), slice.stopIndex(), slice.stepSize()));
        } else if (part == NONE) {
            return Index.Marker.NEW_AXIS;
        } else if (part instanceof Ellipsis) {
            return Index.Marker.ELLIPSIS;
        }
        boolean integer = part instanceof TensorLike like
                ? like.toTensor().rank() == 0 && like.toTensor().dtype().isInteger()
                : Py.isIndex(part) && !(part instanceof Boolean);
        if (!integer) {
            throw TYPE_ERROR.of(
                    "an index is an integer, a slice, ... or tf.newaxis, not %s; tf.gather takes a list of indices",
                    Py.describe(part));
        }
        return Index.at(Py.index(part));
    }
}
