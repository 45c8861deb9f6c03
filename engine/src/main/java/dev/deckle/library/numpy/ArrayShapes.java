package dev.deckle.library.numpy;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.primitives.Ints;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.library.tensors.NumpyArray;
import dev.deckle.library.tensors.Operands;
import dev.deckle.library.tensors.Specifiers;
import dev.deckle.ops.Gathering;
import dev.deckle.ops.Index;
import dev.deckle.ops.Joining;
import dev.deckle.ops.Padding;
import dev.deckle.ops.Permuting;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.Slicing;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Slice;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** The functions that rearrange, join and split arrays. Those that NumPy makes views are views here too. */
final class ArrayShapes {
    private static final String MATRIX = "[[1, 2, 3], [4, 5, 6]]";

    private ArrayShapes() {}

    static void declare(Functions np) {
        declareViews(np);
        declareJoins(np);
        np.method(
                "flatten(order='C')", MATRIX, "", "A copy with one dimension.", (self, args) -> flat(self.toTensor()));
        np.ofArray(
                "broadcast_to(array, shape)",
                "[1, 2], [3, 2]",
                "The values repeated to fill a shape.",
                (x, args) -> Reshaping.broadcastTo(x, args.get("shape", Specifiers::shape)));
        np.withMethod(
                "repeat(a, repeats, axis=None)",
                "[7, 8]",
                "[1, 3]",
                "Repeats each element, or each slice along an axis.",
                (x, args) -> Gathering.repeat(
                        ArrayStatistics.flatUnlessAxis(x, args),
                        args.get("repeats", Operands::indices),
                        Specifiers.axis(args, 0)));
        np.function("tile(A, reps)", "[1, 2], [2, 2]", "Repeats the whole along each dimension.", args -> {
            int[] given = args.get("reps", Specifiers::ints);
            Tensor x = atLeast(Promotion.array(args.get(0)), given.length).toTensor();
            return Gathering.tile(x, Ints.concat(ones(x.rank() - given.length), given));
        });
        np.ofArray(
                "roll(a, shift, axis=None)",
                "[1, 2, 3], 1",
                "Moves values along, bringing those at the end round to the start.",
                (x, args) -> Reshaping.reshape(
                        Permuting.roll(
                                ArrayStatistics.flatUnlessAxis(x, args),
                                args.asLong("shift"),
                                Specifiers.axis(args, 0)),
                        x.shape()));
        np.ofArray(
                "pad(array, pad_width, mode='constant', constant_values=0)",
                "[1, 2], (0, 3)",
                "Adds a constant or a mirror image before and after each dimension.",
                ArrayShapes::pad);
    }

    private static void declareViews(Functions np) {
        String reshaping = "The same values in another shape, of which one size may be -1.";
        np.function(
                "reshape(a, shape, order='C')",
                MATRIX + ", [3, -1]",
                reshaping,
                args -> reshaped(Promotion.array(args.get(0)), args.get("shape", Specifiers::ints)));
        np.method(
                "reshape(*shape, order='C')",
                MATRIX,
                "3, -1",
                reshaping,
                (self, args) -> reshaped(self, Specifiers.ints(oneOrAll(args))));
        String transposing = "The dimensions in another order, by default reversed.";
        np.function(
                "transpose(a, axes=None)",
                MATRIX,
                transposing,
                args -> transposed(Promotion.array(args.get(0)), args.get("axes")));
        np.method(
                "transpose(*axes)",
                MATRIX,
                "",
                transposing,
                (self, args) -> transposed(self, args.rest().isEmpty() ? NONE : oneOrAll(args)));
        view(np, "ravel(a, order='C')", "", "The values in one dimension.", (array, args) -> reshaped(array, -1));
        view(np, "squeeze(a, axis=None)", "", "Drops dimensions of size 1.", (array, args) -> {
            Tensor squeezed = Reshaping.squeeze(
                    array.toTensor(), args.isNone("axis") ? new int[0] : args.get("axis", Specifiers::ints));
            return reshaped(array, squeezed.shape().dims());
        });
        view(np, "swapaxes(a, axis1, axis2)", "0, 1", "Exchanges two dimensions.", (array, args) -> {
            int[] order = IntStream.range(0, array.shape().rank()).toArray();
            int one = array.shape().axis(args.asLong("axis1"));
            int other = array.shape().axis(args.asLong("axis2"));
            order[one] = other;
            order[other] = one;
            return array.view(array.strides().transposed(order));
        });
        np.function(
                "moveaxis(a, source, destination)",
                MATRIX + ", 0, -1",
                "Moves one dimension to another place.",
                args -> {
                    NumpyArray array = Promotion.array(args.get(0));
                    List<Integer> order = new ArrayList<>(
                            Ints.asList(IntStream.range(0, array.shape().rank()).toArray()));
                    int moved = order.remove(array.shape().axis(args.asLong("source")));
                    order.add(array.shape().axis(args.asLong("destination")), moved);
                    return array.view(array.strides().transposed(Ints.toArray(order)));
                });
        np.function("expand_dims(a, axis)", "[1, 2], -1", "Inserts a dimension of size 1.", args -> {
            NumpyArray array = Promotion.array(args.get(0));
            return along(
                    array, array.shape().axis(args.asLong("axis"), array.shape().rank() + 1), Index.Marker.NEW_AXIS);
        });
        np.function("flip(m, axis=None)", MATRIX + ", 1", "Reverses some dimensions, by default all.", args -> {
            NumpyArray array = Promotion.array(args.get(0));
            for (int axis : args.isNone("axis")
                    ? IntStream.range(0, array.shape().rank()).toArray()
                    : args.get("axis", Specifiers::ints)) {
                array = along(array, array.shape().axis(axis), new Index.Range(Slice.REVERSED));
            }
            return array;
        });
        np.function(
                "atleast_1d(a)",
                "5",
                "An array of one dimension or more.",
                args -> atLeast(Promotion.array(args.get(0)), 1));
        np.function(
                "atleast_2d(a)",
                "[1, 2]",
                "An array of two dimensions or more.",
                args -> atLeast(Promotion.array(args.get(0)), 2));
        np.function(
                "split(ary, indices_or_sections, axis=0)",
                "np.arange(6), [2, 2]",
                "Cuts an array into equal parts, or before each index.",
                args -> split(args, true));
        np.function(
                "array_split(ary, indices_or_sections, axis=0)",
                "np.arange(5), 2",
                "As np.split, where the parts may differ in size by one.",
                args -> split(args, false));
    }

    private static void view(
            Functions np, String signature, String others, String help, BiFunction<NumpyArray, Arguments, Object> op) {
        np.function(
                signature,
                others.isEmpty() ? MATRIX : MATRIX + ", " + others,
                help,
                args -> op.apply(Promotion.array(args.get(0)), args));
        np.method(signature.replaceFirst("\\(a(, )?", "("), MATRIX, others, help, op);
    }

    private static Object oneOrAll(Arguments args) {
        return args.rest().size() == 1 ? args.rest().get(0) : args.rest();
    }

    private static NumpyArray reshaped(NumpyArray array, int... dims) {
        NumpyArray own = Promotion.array(array);
        if (own.strides().isPacked()) {
            return own.view(own.strides()
                    .reshaped(Reshaping.reshape(own.toTensor(), dims).shape()));
        }
        return new NumpyArray(Reshaping.reshape(own.toTensor(), dims), false, own.isText());
    }

    static NumpyArray transposed(NumpyArray array, Object axes) {
        int rank = array.shape().rank();
        int[] order = axes == NONE
                ? IntStream.range(0, rank).map(axis -> rank - 1 - axis).toArray()
                : Arrays.stream(Specifiers.ints(axes)).map(array.shape()::axis).toArray();
        if (order.length != rank || Arrays.stream(order).distinct().count() != rank) {
            throw VALUE_ERROR.of("axes = %s must name each axis of the shape %s once", Py.brief(axes), array.shape());
        }
        return rank == 0 ? array : array.view(array.strides().transposed(order));
    }

    private static NumpyArray along(NumpyArray array, int axis, Index index) {
        List<Index> indices = new ArrayList<>(Collections.nCopies(axis, Index.ALL));
        indices.add(index);
        return array.view(array.strides().indexed(indices));
    }

    /** With dimensions of size 1 in front, up to {@code rank}. */
    static NumpyArray atLeast(NumpyArray array, int rank) {
        int missing = Sizes.checkedRank(rank) - array.shape().rank();
        return missing <= 0
                ? array
                : array.view(array.strides().indexed(Collections.nCopies(missing, Index.Marker.NEW_AXIS)));
    }

    private static Object split(Arguments args, boolean evenly) {
        NumpyArray array = Promotion.array(args.get(0));
        int axis = array.shape().axis(args.asLong("axis"));
        int length = array.shape().dim(axis);
        Tensor given = args.get("indices_or_sections", Operands::indices);
        int count = given.rank() == 0 ? Specifiers.size(given) : given.size() + 1;
        if (given.rank() == 0 && (count <= 0 || (evenly && length % count != 0))) {
            throw VALUE_ERROR.of("%d values do not split into %d equal parts", length, count);
        }
        Budget.current().charge(160L * count);
        PyList parts = new PyList();
        long start = 0;
        for (int part = 1; part <= count; part++) {
            long end = part == count
                    ? length
                    : given.rank() > 0
                            ? given.buffer().getLong(part - 1)
                            : (long) (length / count) * part + Math.min(part, length % count);
            parts.add(along(array, axis, Index.between(start, end)));
            start = end;
        }
        return parts;
    }

    private static void declareJoins(Functions np) {
        String pair = "[[1, 2], [3, 4]]";
        np.function(
                        "concatenate(arrays, axis=0)",
                        pair,
                        "Joins arrays along a dimension that they have.",
                        args -> concatenate(args.asList("arrays"), args))
                .alias("np.concat");
        np.function(
                "append(arr, values, axis=None)",
                "[1, 2], 3",
                "A new array with values added at the end.",
                args -> concatenate(List.of(args.get(0), args.get(1)), args));
        np.function(
                "stack(arrays, axis=0)",
                pair + ", axis=1",
                "Joins arrays along a new dimension.",
                args -> Joining.stack(parts(args.asList("arrays"), 0), args.asInt("axis")));
        np.function(
                "vstack(tup)", pair, "Joins arrays as rows.", args -> Joining.concat(parts(args.asList("tup"), 2), 0));
        np.function("hstack(tup)", pair, "Joins vectors end to end, or matrices side by side.", args -> {
            List<Tensor> parts = parts(args.asList("tup"), 1);
            return Joining.concat(parts, parts.get(0).rank() == 1 ? 0 : 1);
        });
        np.function(
                "column_stack(tup)",
                pair,
                "Joins vectors as the columns of a matrix.",
                args -> Joining.concat(
                        parts(args.asList("tup"), 1).stream()
                                .map(x -> x.rank() == 1 ? Reshaping.expandDims(x, 1) : x)
                                .toList(),
                        1));
    }

    private static Tensor concatenate(List<Object> arrays, Arguments args) {
        return Joining.concat(
                parts(arrays, 0).stream()
                        .map(x -> ArrayStatistics.flatUnlessAxis(x, args))
                        .toList(),
                Specifiers.axis(args, 0));
    }

    private static List<Tensor> parts(List<Object> values, int leastRank) {
        if (values.isEmpty()) {
            throw VALUE_ERROR.of("there must be at least one array to join");
        }
        return Promotion.operands(values.stream()
                .map(value -> atLeast(Promotion.array(value), leastRank))
                .toList());
    }

    private static Tensor pad(Tensor x, Arguments args) {
        Tensor widths = Reshaping.broadcastTo(args.get("pad_width", Operands::indices), Shape.of(x.rank(), 2));
        int[] before = Specifiers.ints(Slicing.along(widths, 1, Index.at(0)));
        int[] after = Specifiers.ints(Slicing.along(widths, 1, Index.at(1)));
        String mode = args.oneOf("mode", "constant", "reflect", "symmetric");
        if (!mode.equals("constant") && args.isGiven("constant_values")) {
            throw VALUE_ERROR.of("constant_values has no meaning with mode='%s'; leave it out", mode);
        }
        return mode.equals("constant")
                ? Padding.pad(x, before, after, Promotion.tensor(args.get("constant_values"), x.dtype()))
                : Padding.mirror(x, before, after, mode.equals("symmetric"));
    }

    static Tensor flat(Tensor x) {
        return Reshaping.reshape(x, Shape.of(x.size()));
    }

    static int[] ones(int count) {
        return IntStream.range(0, count).map(i -> 1).toArray();
    }
}
