package dev.deckle.library.numpy;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.PyType;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.library.tensors.NumpyArray;
import dev.deckle.library.tensors.Specifiers;
import dev.deckle.ops.strings.UnicodeStrings;
import dev.deckle.runtime.Bytes;
import dev.deckle.runtime.DeckleException;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The types of arrays, of their scalars and of their dtypes. */
final class ArrayTypes {
    private ArrayTypes() {}

    /** What an array's {@code dtype} is. */
    record NumpyDType(DType toDType, String name) implements Specifiers.DTypeLike {
        static NumpyDType of(NumpyArray array) {
            if (array.isText()) {
                int longest = Arrays.stream(array.toTensor().buffer().objects())
                        .mapToInt(text -> UnicodeStrings.length((Bytes) text))
                        .max()
                        .orElse(1);
                return new NumpyDType(DType.STRING, "<U" + Math.max(longest, 1));
            }
            return of(array.dtype());
        }

        static NumpyDType of(DType dtype) {
            return new NumpyDType(dtype, dtype.isObject() ? "object" : dtype.toString());
        }
    }

    static void declare(Names names, Functions np) {
        names.type("np.ndarray", NumpyArray.class)
                .when(array -> !array.isScalar())
                .help("An array: a dense tensor with NumPy's dtypes and promotion, whose items can be assigned.")
                .example("a = np.zeros(3)\na[1] = 5\na");
        scalarType(names, "generic", null, dtype -> true, "any scalar").hash(self -> Py.hash(self.first()));
        scalarType(names, "number", "generic", DType::isNumeric, "any scalar that is a number");
        scalarType(names, "integer", "number", DType::isInteger, "any integer scalar");
        scalarType(names, "floating", "number", DType::isFloating, "any float scalar");
        for (DType dtype : DType.values()) {
            if (!dtype.isObject()) {
                declareScalar(names, dtype);
            }
        }
        declareDType(names);
        declareLimits(names);
        np.function(
                "issubdtype(arg1, arg2)",
                "np.int32, np.integer",
                "Whether a dtype is of a kind, such as np.floating.",
                args -> {
                    DType dtype = args.get("arg1", Promotion::dtype);
                    return args.get("arg2") instanceof PyType kind && !kind.isPython()
                            ? !dtype.isObject() && kind.isInstance(new NumpyArray(Tensor.scalar(dtype, 0)))
                            : dtype == args.get("arg2", Promotion::dtype);
                });
    }

    private static TypeDeclaration<NumpyArray> scalarType(
            Names names, String name, @Nullable String parent, Predicate<DType> test, String what) {
        var type = names.type("np." + name, NumpyArray.class)
                .when(value -> value.isScalar() && test.test(value.dtype()))
                .help("The type of " + what + ".")
                .example("isinstance(np.mean([1, 2]), np." + name + ")");
        return parent == null ? type : type.extending("np." + parent);
    }

    private static void declareScalar(Names names, DType dtype) {
        String parent = dtype.isFloating() ? "floating" : dtype.isInteger() ? "integer" : "generic";
        var type = scalarType(
                        names,
                        dtype.toString(),
                        parent,
                        own -> own == dtype,
                        dtype + " scalars, which also names their dtype")
                .example("np." + dtype + "(1)");
        type.constructor("(value=0)").body(args -> new NumpyArray(Promotion.tensor(args.get("value"), dtype)));
        switch (dtype) {
            case BOOL -> type.alias("np.bool_");
            case INT64 -> type.alias("np.int_", "np.intp");
            case FLOAT32 -> type.alias("np.single");
            case FLOAT64 -> type.alias("np.double");
            default -> {}
        }
        if (dtype == DType.FLOAT64) {
            names.type("float", Double.class)
                    .alsoInstance(value -> value instanceof NumpyArray x && x.isScalar() && x.dtype() == dtype);
        }
    }

    private static void declareDType(Names names) {
        var type = names.type("np.dtype", NumpyDType.class)
                .help("The type of an array's elements.")
                .example("np.zeros(2).dtype");
        type.constructor("(dtype)").body(args -> NumpyDType.of(Promotion.dtype(args, DType.FLOAT64)));
        type.repr(self -> "dtype('" + (self.name().equals("object") ? "O" : self.name()) + "')")
                .str(NumpyDType::name)
                .equality(ArrayTypes::isNamedBy)
                .hash(self -> Py.hash(self.toDType()));
        type.property("name")
                .help("Its name, as a str.")
                .example("np.dtype(float).name")
                .get(NumpyDType::name);
        type.property("itemsize")
                .help("The bytes that one element takes.")
                .example("np.dtype(float).itemsize")
                .get(self -> self.toDType().byteSize());
        type.property("kind")
                .help("A letter: b for bool, i or u for integers, f for floats.")
                .example("np.dtype(float).kind")
                .get(self -> switch (self.toDType()) {
                    case BOOL -> "b";
                    case UINT8 -> "u";
                    case INT8, INT32, INT64 -> "i";
                    case FLOAT32, FLOAT64 -> "f";
                    case STRING, VARIANT -> self.name().equals("object") ? "O" : "U";
                });
        names.type("tf.DType", DType.class)
                .property("as_numpy_dtype")
                .help("NumPy's type of the same name.")
                .example("tf.float32.as_numpy_dtype")
                .get(self -> self.isObject() ? NumpyDType.of(self) : Py.typeOf(new NumpyArray(Tensor.scalar(self, 0))));
    }

    private static boolean isNamedBy(NumpyDType self, Object other) {
        try {
            return other.equals(self.name()) || self.toDType() == Promotion.dtype(other);
        } catch (DeckleException notADType) {
            return false;
        }
    }

    private record FloatLimits(DType dtype) {
        NumpyArray of(float single, double wide) {
            return new NumpyArray(Tensor.scalar(dtype, dtype == DType.FLOAT32 ? single : wide));
        }
    }

    private record IntegerLimits(DType dtype) {}

    private static void declareLimits(Names names) {
        var floats = names.type("np.finfo", FloatLimits.class)
                .help("The limits of a float dtype.")
                .example("np.finfo(np.float32).eps");
        floats.constructor("(dtype)").body(args -> new FloatLimits(limited(args, DType::isFloating)));
        limit(
                floats,
                "finfo(float).eps",
                "The gap between 1 and the next float.",
                self -> self.of(Math.ulp(1f), Math.ulp(1.0)));
        limit(
                floats,
                "finfo(float).tiny",
                "The least positive float of full precision.",
                self -> self.of(Float.MIN_NORMAL, Double.MIN_NORMAL));
        limit(
                floats,
                "finfo(float).max",
                "The greatest finite value.",
                self -> self.of(Float.MAX_VALUE, Double.MAX_VALUE));
        limit(
                floats,
                "finfo(float).min",
                "The least finite value.",
                self -> self.of(-Float.MAX_VALUE, -Double.MAX_VALUE));
        var integers = names.type("np.iinfo", IntegerLimits.class)
                .help("The limits of an integer dtype.")
                .example("np.iinfo(np.int32).max");
        integers.constructor("(dtype)").body(args -> new IntegerLimits(limited(args, DType::isInteger)));
        limit(
                integers,
                "iinfo(int).max",
                "The greatest value.",
                self -> self.dtype().maxInteger());
        limit(
                integers,
                "iinfo(int).min",
                "The least value.",
                self -> self.dtype().minInteger());
    }

    private static <T> void limit(TypeDeclaration<T> type, String use, String help, Function<T, Object> get) {
        type.property(use.substring(use.indexOf('.') + 1))
                .help(help)
                .example("np." + use)
                .get(get);
    }

    private static DType limited(Arguments args, Predicate<DType> suits) {
        DType dtype = args.get("dtype", Promotion::dtype);
        if (!suits.test(dtype)) {
            throw VALUE_ERROR.of(
                    "np.finfo describes floats and np.iinfo integers; %s was given to the wrong one", dtype);
        }
        return dtype;
    }
}
