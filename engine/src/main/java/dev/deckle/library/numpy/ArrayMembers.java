package dev.deckle.library.numpy;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.primitives.Ints;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.interpreter.value.PyIterator;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.library.tensors.NumpyArray;
import dev.deckle.ops.Reshaping;
import dev.deckle.runtime.Bytes;
import dev.deckle.syntax.Operator;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorFormat;
import java.util.function.Function;

/** What arrays and their scalars have of their own: attributes, conversions, indexing and text. */
final class ArrayMembers {
    private static final String MATRIX = "[[1, 2, 3], [4, 5, 6]]";

    private ArrayMembers() {}

    static void declare(Names names, Functions np) {
        TypeDeclaration<NumpyArray> type = np.values();
        attribute(
                np,
                "shape",
                "Its sizes, as a tuple.",
                self -> PyTuple.from(Ints.asList(self.shape().dims())));
        attribute(np, "ndim", "The number of dimensions.", self -> self.shape().rank());
        attribute(np, "size", "The number of elements.", self -> self.shape().size());
        property(type, "dtype", "The type of its elements.", ArrayTypes.NumpyDType::of);
        property(
                type,
                "nbytes",
                "The bytes that its elements take.",
                self -> (long) self.shape().size() * self.dtype().byteSize());
        property(type, "T", "A view with the dimensions in reverse order.", self -> ArrayShapes.transposed(self, NONE));
        np.method("tolist()", MATRIX, "", "Its values as nested Python lists.", (self, args) -> {
            Tensor values = self.toTensor();
            return values.toNested(i -> Functions.item(self, values.buffer().get(i)), PyList::from);
        });
        np.method(
                "item()",
                "[7]",
                "",
                "Its one element as a Python value.",
                (self, args) -> Functions.item(self, self.toTensor().item()));
        np.method(
                "astype(dtype, copy=True)",
                "[1.9, -1.9]",
                "int",
                "A copy in another dtype; floats are cut toward zero.",
                (self, args) -> {
                    DType dtype = args.get("dtype", Promotion::dtype);
                    return dtype == self.dtype() && !args.asBoolean("copy")
                            ? self
                            : new NumpyArray(
                                    Promotion.cast(self.toTensor(), dtype), self.isScalar() && !dtype.isObject(), true);
                });
        np.method("fill(value)", MATRIX, "0", "Sets every element.", (self, args) -> {
            Indexing.set(self, PyTuple.EMPTY, args.get("value"));
            return NONE;
        });
        type.getItem(Indexing::get)
                .setItem(Indexing::set)
                .length(ArrayMembers::length)
                .pyIterator(self -> PyIterator.indexed("iterator", length(self), row -> Indexing.get(self, row)))
                .contains((self, item) -> Py.truth(Py.call(Py.getAttribute(
                        new NumpyArray(Promotion.tensor(Py.binary(Operator.EQUAL, self, item))), "any"))))
                .truth(ArrayMembers::truth)
                .repr(ArrayMembers::repr)
                .str(ArrayMembers::str)
                .format((self, spec) -> self.shape().rank() == 0
                        ? Py.format(Functions.item(self, self.first()), spec)
                        : unformatted(self, spec));
        names.type("np.generic", NumpyArray.class)
                .round((self, digits) -> digits == NONE
                        ? Py.index(Reshaping.cast(ArrayMath.round(finite(self), 0), DType.INT64))
                        : new NumpyArray(ArrayMath.round(self.toTensor(), Py.intIndex(digits))));
    }

    private static Tensor finite(NumpyArray scalar) {
        if (!(Math.abs(Py.toDouble(scalar)) < 0x1p63)) {
            throw VALUE_ERROR.of("%s cannot be rounded to an int64; np.round keeps it a float", str(scalar));
        }
        return scalar.toTensor();
    }

    private static void attribute(Functions np, String name, String help, Function<NumpyArray, Object> get) {
        property(np.values(), name, help, get);
        np.function(name + "(a)", MATRIX, help, args -> get.apply(Promotion.array(args.get(0))));
    }

    private static void property(
            TypeDeclaration<NumpyArray> type, String name, String help, Function<NumpyArray, Object> get) {
        type.property(name)
                .help(help)
                .example("np.array(" + MATRIX + ")." + name)
                .get(get);
    }

    private static int length(NumpyArray array) {
        if (array.shape().rank() == 0) {
            throw TYPE_ERROR.of("%s has no dimensions, so it has no rows to count or iterate over", repr(array));
        }
        return array.shape().nrows();
    }

    private static boolean truth(NumpyArray array) {
        if (array.shape().size() != 1) {
            throw VALUE_ERROR.of(
                    "an array of the shape %s is not one value, so it is neither true nor false; use .any(), .all() or .size",
                    array.shape());
        }
        return Py.truth(array.first());
    }

    private static String unformatted(NumpyArray array, String spec) {
        if (!spec.isEmpty()) {
            throw TYPE_ERROR.of(
                    "'%s' suits one number, not an array of the shape %s; format each value, or use np.round",
                    spec, array.shape());
        }
        return str(array);
    }

    private static String str(NumpyArray array) {
        return array.isText() && array.shape().rank() == 0
                ? array.first().toString()
                : TensorFormat.arrayStr(array.toTensor(), quote(array));
    }

    private static String repr(NumpyArray array) {
        if (array.isScalar()) {
            return array.dtype() == DType.BOOL
                    ? "np." + str(array) + "_"
                    : "np." + array.dtype() + "(" + str(array) + ")";
        }
        String dtype = ArrayTypes.NumpyDType.of(array).name();
        return TensorFormat.arrayRepr(array.toTensor(), array.isText() ? "'" + dtype + "'" : dtype, quote(array));
    }

    private static Function<Bytes, String> quote(NumpyArray array) {
        return element -> Py.repr(Functions.item(array, element));
    }
}
