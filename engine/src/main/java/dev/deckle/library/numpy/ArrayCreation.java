package dev.deckle.library.numpy;

import static dev.deckle.interpreter.value.None.NONE;

import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.library.tensors.NumpyArray;
import dev.deckle.library.tensors.Specifiers;
import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Creation;
import dev.deckle.ops.Index;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Permuting;
import dev.deckle.ops.Ranges;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.Slicing;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.List;
import java.util.function.BiFunction;

/** The constants, and the functions that make arrays. */
final class ArrayCreation {
    private ArrayCreation() {}

    static void declare(Names names, Functions np) {
        constant(names, "pi", "The ratio of a circle's circumference to its diameter.", Math.PI);
        constant(names, "e", "The base of natural logarithms.", Math.E);
        constant(names, "euler_gamma", "The Euler-Mascheroni constant.", 0.5772156649015329);
        constant(names, "inf", "Positive infinity.", Double.POSITIVE_INFINITY);
        constant(names, "nan", "Not a number.", Double.NaN);
        constant(names, "newaxis", "In an index, adds a dimension of size 1.", NONE);
        np.function(
                "array(object, dtype=None, *, copy=True, ndmin=0)",
                "[[1, 2], [3, 4]]",
                "A new array. Python's numbers become int64 or float64.",
                args -> {
                    NumpyArray array = converted(args, args.isNone("copy") || !args.asBoolean("copy"));
                    return ArrayShapes.atLeast(array, args.asInt("ndmin"));
                });
        np.function(
                "asarray(a, dtype=None)",
                "tf.range(3)",
                "As np.array, but an array of that dtype is not copied.",
                args -> converted(args, true));
        np.withMethod("copy(a)", "[1, 2]", "", "A copy that can be changed by itself.", (x, args) -> x);
        declareFilled(np, "zeros", "zeros", Creation::zeros);
        declareFilled(np, "empty", "zeros", Creation::zeros);
        declareFilled(np, "ones", "ones", Creation::ones);
        np.function(
                "full(shape, fill_value, dtype=None)",
                "[2, 3], 0.5",
                "An array with one value throughout.",
                args -> new NumpyArray(
                        Reshaping.broadcastTo(
                                Promotion.tensor(args.get("fill_value"), Promotion.dtype(args)),
                                args.get("shape", Specifiers::shape)),
                        false,
                        Promotion.isText(args.get("fill_value"))));
        np.ofArray(
                "full_like(a, fill_value, dtype=None)",
                "[1, 2], 7",
                "One value in the shape and dtype of an array.",
                (x, args) -> Reshaping.broadcastTo(
                        Promotion.tensor(args.get("fill_value"), Promotion.dtype(args, x.dtype())), x.shape()));
        np.function(
                "eye(N, M=None, k=0, dtype=float)",
                "3",
                "Ones on a diagonal of a matrix, and zeros elsewhere.",
                args -> {
                    int rows = args.get("N", Specifiers::size);
                    int columns = args.isNone("M") ? rows : args.get("M", Specifiers::size);
                    Tensor shifted = Arithmetic.add(
                            Reshaping.reshape(Ranges.range(rows), rows, 1),
                            Tensor.scalar(DType.INT32, args.get("k", Specifiers::size)));
                    return Reshaping.cast(
                            Logic.equal(shifted, Ranges.range(columns)), Promotion.dtype(args, DType.FLOAT64));
                });
        np.function("identity(n, dtype=None)", "2", "The identity matrix.", args -> {
            int side = args.get("n", Specifiers::size);
            return Creation.eye(side, side, Promotion.dtype(args, DType.FLOAT64));
        });
        declareRanges(np);
    }

    private static void constant(Names names, String name, String help, Object value) {
        names.constant("np." + name).help(help).example("np." + name).value(value);
    }

    private static NumpyArray converted(Arguments args, boolean mayShare) {
        Object value = args.get(0);
        DType dtype = Promotion.dtype(args);
        if (mayShare
                && value instanceof NumpyArray array
                && !array.isScalar()
                && (dtype == null || dtype == array.dtype())) {
            return array;
        }
        return new NumpyArray(Promotion.tensor(value, dtype), false, dtype != null || Promotion.isText(value));
    }

    private static void declareFilled(Functions np, String name, String what, BiFunction<Shape, DType, Tensor> make) {
        np.function(
                name + "(shape, dtype=None)",
                "[2, 3]",
                "An array of " + what + ", float64 unless a dtype is given.",
                args -> new NumpyArray(
                        make.apply(args.get("shape", Specifiers::shape), Promotion.dtype(args, DType.FLOAT64)),
                        false,
                        true));
        np.ofArray(
                name + "_like(a, dtype=None)",
                "[[1, 2]]",
                "An array of " + what + " in the shape and dtype of another.",
                (x, args) -> new NumpyArray(
                        make.apply(x.shape(), Promotion.dtype(args, x.dtype())), false, Promotion.isText(args.get(0))));
    }

    private static void declareRanges(Functions np) {
        np.function(
                "arange(start=0, stop=None, step=1, dtype=None)",
                "1, 2, 0.25",
                "Evenly spaced values from start up to but not including stop.",
                ArrayCreation::arange);
        np.function(
                "linspace(start, stop, num=50, endpoint=True, retstep=False, dtype=None)",
                "0, 1, 5",
                "A number of evenly spaced values from start to stop.",
                args -> {
                    Tensor values = linspace(args);
                    DType dtype = Promotion.dtype(args, values.dtype());
                    return Reshaping.cast(dtype.isInteger() ? Arithmetic.floor(values) : values, dtype);
                });
        np.function(
                "logspace(start, stop, num=50, endpoint=True, base=10.0, dtype=None)",
                "0, 3, 4",
                "The powers of base at evenly spaced exponents.",
                args -> {
                    Tensor exponents = linspace(args);
                    return Reshaping.cast(
                            Arithmetic.pow(exponents.like(args.asDouble("base")), exponents),
                            Promotion.dtype(args, exponents.dtype()));
                });
        np.function(
                "meshgrid(*xi, indexing='xy')",
                "[1, 2, 3], [10, 20]",
                "For each vector, its values spread over the grid of them all.",
                args -> PyTuple.from(Permuting.meshgrid(
                                args.rest().stream().map(Promotion::tensor).toList(),
                                args.oneOf("indexing", "xy", "ij").equals("xy"))
                        .stream()
                        .map(NumpyArray::new)
                        .toList()));
    }

    private static Tensor arange(Arguments args) {
        Object step = args.isNone("step") ? 1L : args.get("step");
        List<Object> given = args.isNone("stop")
                ? List.of(0L, args.get("start"), step)
                : List.of(args.get("start"), args.get("stop"), step);
        DType wide = Promotion.commonDType(given).isFloating() ? DType.FLOAT64 : DType.INT64;
        List<Tensor> bounds = Promotion.all(given, wide).stream()
                .map(x -> Reshaping.reshape(x, Shape.SCALAR))
                .toList();
        Tensor values =
                Ranges.raggedRange(bounds.get(0), bounds.get(1), bounds.get(2)).flatValues();
        if (wide == DType.FLOAT64) {
            // NumPy steps by the distance between the first two values as they are rounded.
            Tensor delta = Arithmetic.subtract(Arithmetic.add(bounds.get(0), bounds.get(2)), bounds.get(0));
            values = Arithmetic.add(
                    Arithmetic.multiply(Reshaping.cast(Ranges.range(values.size()), wide), delta), bounds.get(0));
        }
        return Reshaping.cast(values, Promotion.dtype(args, wide));
    }

    private static Tensor linspace(Arguments args) {
        int count = args.get("num", Specifiers::size);
        List<Tensor> ends = Promotion.operands(List.of(args.get("start"), args.get("stop")));
        boolean closed = args.asBoolean("endpoint") || count <= 0;
        Tensor values = Ranges.linspace(
                Promotion.real(ends.get(0)),
                Promotion.real(ends.get(1)),
                count == 0 ? 1 : closed ? count : count + 1,
                0);
        return Slicing.get(values, Index.between(0, count));
    }
}
