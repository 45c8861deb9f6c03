package dev.deckle.library.tensors;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.OUT_OF_RANGE;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.ops.Creation;
import dev.deckle.ops.Joining;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.Slicing;
import dev.deckle.runtime.Budget;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** {@code tf.TensorArray}: a list of tensors of one dtype. As in eager TensorFlow, a write changes it in place. */
final class TensorArray {
    private static final String EXAMPLE = "tf.TensorArray(tf.float32, size=2).write(0, [1., 2.]).write(1, [3., 4.])";

    /** What stands where a tensor was read and dropped. None stands where none was written. */
    private enum Gap {
        CLEARED
    }

    private final PyList items = new PyList();
    private final DType dtype;
    private final boolean grows;
    private final boolean clearsAfterRead;
    private final boolean infersShape;
    private StaticShape elementShape;

    private TensorArray(Arguments args) {
        dtype = args.get("dtype", Specifiers::dtype);
        grows = args.asBoolean("dynamic_size");
        clearsAfterRead = args.isNone("clear_after_read") || args.asBoolean("clear_after_read");
        infersShape = args.asBoolean("infer_shape");
        elementShape = args.get("element_shape", Specifiers::staticShape);
        int size = args.get("size", Specifiers::size);
        if (size < 0) {
            throw VALUE_ERROR.of("size = %d is negative", size);
        }
        growTo(size);
    }

    static void declare(Names names) {
        var type = names.type("tf.TensorArray", TensorArray.class)
                .help("A list of tensors of one dtype, for a loop to fill.")
                .example(EXAMPLE + ".stack()");
        type.constructor("(dtype, size=None, dynamic_size=None, clear_after_read=None, tensor_array_name=None,"
                        + " handle=None, flow=None, infer_shape=True, element_shape=None,"
                        + " colocate_with_first_write_call=True, name=None)")
                .unsupported("handle", "flow")
                .body(TensorArray::new);
        type.property("dtype")
                .help("The type of its elements.")
                .example(EXAMPLE + ".dtype")
                .get(self -> self.dtype);
        type.method("size(name=None)")
                .help("The number of its places.")
                .exampleCallOn(EXAMPLE, "")
                .body((self, args) -> Tensor.scalar(DType.INT32, self.items.size()));
        type.method("write(index, value, name=None)")
                .help("Puts a tensor in a place, and returns the array.")
                .exampleCallOn(EXAMPLE, "0, [5., 6.]")
                .body((self, args) -> {
                    self.write(args.get("index", Specifiers::size), self.value(args));
                    return self;
                });
        type.method("unstack(value, name=None)")
                .help("Puts the rows of a tensor in its first places, and returns the array.")
                .exampleCallOn(EXAMPLE, "[[5., 6.], [7., 8.]]")
                .body((self, args) -> {
                    List<Tensor> rows = Slicing.unstack(self.value(args), 0);
                    for (int i = 0; i < rows.size(); i++) {
                        self.write(i, rows.get(i));
                    }
                    return self;
                });
        type.method("read(index, name=None)")
                .help("The tensor in a place, which is then cleared unless clear_after_read=False.")
                .exampleCallOn(EXAMPLE, "1")
                .body((self, args) -> self.read(args.get("index", Specifiers::size)));
        type.method("stack(name=None)")
                .help("Its tensors along a new first axis.")
                .exampleCallOn(EXAMPLE, "")
                .body((self, args) -> self.joined(Joining::stack));
        type.method("concat(name=None)")
                .help("Its tensors end to end, along their first axis.")
                .exampleCallOn(EXAMPLE, "")
                .body((self, args) -> self.joined(Joining::concat));
    }

    private Tensor value(Arguments args) {
        return args.get("value", value -> Reshaping.requireDense("a TensorArray", Operands.tensor(value, dtype)));
    }

    private void growTo(int size) {
        Budget.current().charge((long) Long.BYTES * Math.max(size - items.size(), 0));
        while (items.size() < size) {
            Budget.current().poll();
            items.add(NONE);
        }
    }

    private void write(int index, Tensor value) {
        StaticShape own = value.shape().toStatic();
        if (!own.isCompatibleWith(elementShape)) {
            throw VALUE_ERROR.of(
                    "the array holds tensors of the shape %s, not %s; infer_shape=False lets them differ",
                    elementShape, own);
        } else if (grows) {
            growTo(index + 1);
        }
        items.set(checked(index), value);
        elementShape = infersShape ? own : elementShape;
    }

    private int checked(int index) {
        if (index < 0 || index >= items.size()) {
            throw OUT_OF_RANGE.of(
                    "index %d is outside an array of size %d; with dynamic_size=True a write can grow it",
                    index, items.size());
        }
        return index;
    }

    private Tensor read(int index) {
        Tensor value = at(checked(index));
        if (clearsAfterRead) {
            items.set(index, Gap.CLEARED);
        }
        return value;
    }

    private Tensor at(int index) {
        if (items.get(index) == Gap.CLEARED) {
            throw INVALID_ARGUMENT.of("index %d was cleared when it was read; clear_after_read=False keeps it", index);
        } else if (items.get(index) == NONE && !elementShape.isFullyDefined()) {
            throw INVALID_ARGUMENT.of(
                    "index %d was never written; with an element_shape it would read as zeros", index);
        }
        return items.get(index) instanceof Tensor value ? value : Creation.zeros(elementShape.toShape(), dtype);
    }

    private Tensor joined(BiFunction<List<Tensor>, Integer, Tensor> join) {
        if (items.isEmpty()) {
            int[] inner = elementShape.isFullyDefined() ? elementShape.toShape().dims() : new int[0];
            return Creation.zeros(Shape.of(0).append(inner), dtype);
        }
        List<Tensor> parts = new ArrayList<>();
        try (Budget.Hold ignored = Budget.current().hold(parts)) {
            for (int i = 0; i < items.size(); i++) {
                parts.add(at(i));
            }
            return join.apply(parts, 0);
        }
    }
}
