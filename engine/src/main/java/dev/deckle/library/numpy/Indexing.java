package dev.deckle.library.numpy;

import static dev.deckle.runtime.ErrorKind.INDEX_ERROR;
import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;
import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.library.tensors.NumpyArray;
import dev.deckle.library.tensors.Operands;
import dev.deckle.library.tensors.Specifiers;
import dev.deckle.library.tensors.Strides;
import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Creation;
import dev.deckle.ops.Index;
import dev.deckle.ops.Masking;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.Slicing;
import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.ops.kernel.BroadcastMismatch;
import dev.deckle.runtime.DeckleException;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code array[key]}, to read or assign. Integers and slices give a view; index arrays and masks give a copy. */
final class Indexing {
    /** The array as the key's integers and slices leave it. */
    private final Strides strides;

    /** For each index array, the axis of {@link #strides} that it picks along. */
    private final List<Integer> axes = new ArrayList<>();

    private final List<Tensor> pickers = new ArrayList<>();
    private boolean hasEllipsis;

    /** Whether no slice stands between the index arrays, so that their dimensions stay in their place. */
    private boolean adjacent = true;

    private Indexing(NumpyArray array, Object key) {
        List<Object> parts = spelledOut(key instanceof PyTuple tuple ? tuple : List.of(key), array.shape());
        boolean advanced = parts.stream().anyMatch(Tensor.class::isInstance);
        List<Index> basic = new ArrayList<>(parts.size());
        for (Object part : parts) {
            Tensor picker = part instanceof Tensor given
                    ? given
                    : advanced && part instanceof Index.At at ? Tensor.scalar(DType.INT64, at.position()) : null;
            if (picker != null) {
                adjacent &= axes.isEmpty() || axes.get(axes.size() - 1) == basic.size() - 1;
                axes.add(basic.size());
                pickers.add(picker);
            }
            basic.add(picker != null ? Index.ALL : (Index) part);
        }
        strides = array.strides().indexed(basic);
    }

    /** An {@link Index} or an integer tensor for each part, with no ellipsis, and masks as their coordinates. */
    private List<Object> spelledOut(List<Object> key, Shape shape) {
        List<Object> given = key.stream().map(Indexing::part).toList();
        int used = given.stream().mapToInt(Indexing::axesUsedBy).sum();
        if (used > shape.rank()) {
            throw INDEX_ERROR.of(
                    "there are %d indices, but the shape %s has only %d dimensions", used, shape, shape.rank());
        }
        List<Object> parts = new ArrayList<>();
        int axis = 0;
        for (Object part : given) {
            if (part == Index.Marker.ELLIPSIS) {
                if (hasEllipsis) {
                    throw INDEX_ERROR.of("an index can have only one ellipsis (...)");
                }
                hasEllipsis = true;
                parts.addAll(Collections.nCopies(shape.rank() - used, Index.ALL));
                axis += shape.rank() - used;
            } else if (part instanceof Tensor mask && mask.dtype() == DType.BOOL) {
                if (mask.rank() == 0
                        || !Arrays.equals(
                                mask.shape().dims(), Arrays.copyOfRange(shape.dims(), axis, axis + mask.rank()))) {
                    throw INDEX_ERROR.of(
                            "a mask of the shape %s does not match the shape %s from axis %d on",
                            mask.shape(), shape, axis);
                }
                parts.addAll(Slicing.unstack(Masking.coordinates(mask), 1));
            } else {
                parts.add(part);
            }
            axis += axesUsedBy(part);
        }
        return parts;
    }

    private static Object part(Object given) {
        if (given instanceof Long position) {
            return Index.at(position);
        } else if (!Operands.isConvertible(given)) {
            return Specifiers.index(given);
        }
        Tensor picker = Promotion.tensor(given);
        if (picker.dtype() == DType.BOOL) {
            return picker;
        } else if (!picker.dtype().isInteger() && (picker.size() > 0 || given instanceof TensorLike)) {
            throw INDEX_ERROR.of(
                    "an index is an integer, a slice, ..., None, or an array of integers or bools, not %s",
                    Py.describe(given));
        }
        return picker.rank() == 0 ? Index.at(picker.buffer().getLong(0)) : Reshaping.cast(picker, DType.INT64);
    }

    private static int axesUsedBy(Object part) {
        return part instanceof Index.Marker
                ? 0
                : part instanceof Tensor mask && mask.dtype() == DType.BOOL ? mask.rank() : 1;
    }

    static Object get(NumpyArray array, Object key) {
        Strides element = elementAt(array, key);
        if (element != null) {
            return Functions.wrap(array.read(element.map(), Shape.SCALAR), array);
        }
        if (isWholeMask(key, array)) {
            return Functions.wrap(Masking.booleanMask(array.toTensor(), ((NumpyArray) key).toTensor(), 0), array);
        }
        Indexing indexing = new Indexing(array, key);
        if (!indexing.pickers.isEmpty()) {
            Tensor places = indexing.places();
            return Functions.wrap(array.read(IndexMap.of(places.buffer().ints()), places.shape()), array);
        }
        NumpyArray view = array.view(indexing.strides);
        return view.shape().rank() > 0 || indexing.hasEllipsis ? view : Functions.wrap(view.toTensor(), array);
    }

    /** Whether the key is a mask for every element, which needs no coordinates. */
    private static boolean isWholeMask(Object key, NumpyArray array) {
        return key instanceof NumpyArray mask
                && mask.dtype() == DType.BOOL
                && mask.shape().rank() > 0
                && mask.shape().equals(array.shape());
    }

    /** The one element that a key of plain integers names, which loops ask for often; otherwise null. */
    private static @Nullable Strides elementAt(NumpyArray array, Object key) {
        List<Object> parts = key instanceof PyTuple tuple ? tuple : List.of(key);
        List<Index> indices = new ArrayList<>(parts.size());
        for (Object part : parts) {
            if (!(part instanceof Long position)) {
                return null;
            }
            indices.add(Index.at(position));
        }
        return indices.size() == array.shape().rank() ? array.strides().indexed(indices) : null;
    }

    static void set(NumpyArray array, Object key, Object value) {
        if (array.isScalar()) {
            throw TYPE_ERROR.of("a scalar such as %s cannot be changed", Py.brief(array));
        }
        Strides element = elementAt(array, key);
        Indexing indexing = element == null ? new Indexing(array, key) : null;
        if (indexing != null && !indexing.pickers.isEmpty()) {
            Tensor places = indexing.places();
            write(array, IndexMap.of(places.buffer().ints()), places.shape(), value);
        } else {
            Strides view = indexing != null ? indexing.strides : requireNonNull(element);
            write(array, view.map(), view.shape(), value);
        }
    }

    private static void write(NumpyArray array, IndexMap places, Shape shape, Object value) {
        Tensor values = Promotion.tensor(value, array.dtype());
        while (values.rank() > shape.rank() && values.shape().nrows() == 1) {
            values = Reshaping.squeeze(values, 0);
        }
        try {
            array.write(
                    places, (values.shape().equals(shape) ? values : Reshaping.broadcastTo(values, shape)).buffer());
        } catch (DeckleException e) {
            throw e.kind() == INVALID_ARGUMENT
                    ? VALUE_ERROR.of(
                            "values of the shape %s cannot be assigned to a part of the shape %s",
                            values.shape(), shape)
                    : e;
        }
    }

    /** The place in the array's buffer of each element that the index arrays pick, as int32. */
    private Tensor places() {
        Shape picked = pickedShape();
        int[] starts = Sizes.newInts(picked.size());
        List<Index> others = new ArrayList<>(Collections.nCopies(strides.shape().rank(), Index.ALL));
        for (int i = 0; i < axes.size(); i++) {
            int axis = axes.get(i);
            long[] positions =
                    Reshaping.broadcastTo(pickers.get(i), picked).buffer().longs();
            for (int at = 0; at < starts.length; at++) {
                starts[at] += strides.position(positions[at], axis) * strides.step(axis);
            }
            others.set(axis, Index.at(0));
        }
        int[] otherDims = IntStream.range(0, others.size())
                .filter(axis -> !axes.contains(axis))
                .map(strides.shape()::dim)
                .toArray();
        int before = adjacent ? axes.get(0) : 0;
        int[] outer = Arrays.copyOf(otherDims, before);
        int[] inner = Arrays.copyOfRange(otherDims, before, otherDims.length);
        Shape shape = Shape.of(Ints.concat(outer, picked.dims(), inner));
        if (shape.size() == 0) {
            return Creation.zeros(shape, DType.INT32);
        }
        Shape around = Shape.of(Shape.of(outer).size(), 1, Shape.of(inner).size());
        Tensor rest =
                Tensor.of(around, Buffer.wrap(strides.indexed(others).map().targets()));
        return Reshaping.reshape(
                Arithmetic.add(rest, Tensor.of(Shape.of(starts.length, 1), Buffer.wrap(starts))), shape);
    }

    private Shape pickedShape() {
        try {
            return pickers.stream().map(Tensor::shape).reduce(Shape.SCALAR, Broadcast::shape);
        } catch (BroadcastMismatch e) {
            throw INDEX_ERROR.of(
                    "index arrays of the shapes %s do not broadcast together",
                    pickers.stream().map(Tensor::shape).toList());
        }
    }
}
