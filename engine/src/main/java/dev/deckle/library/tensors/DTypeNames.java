package dev.deckle.library.tensors;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.runtime.DeckleException;
import dev.deckle.tensor.DType;
import java.util.function.Function;

/** {@code tf.DType} and its values. */
final class DTypeNames {
    private DTypeNames() {}

    static void declare(Names names) {
        for (DType dtype : DType.values()) {
            names.constant("tf." + dtype)
                    .alias("tf.dtypes." + dtype)
                    .help("The dtype " + dtype + ".")
                    .example("tf." + dtype)
                    .value(dtype);
        }
        names.constant("tf.double")
                .help("Another name for float64.")
                .example("tf.double")
                .value(DType.FLOAT64);
        names.function("tf.as_dtype(type_value)")
                .alias("tf.dtypes.as_dtype")
                .help("The dtype that a name or a NumPy type stands for.")
                .example("tf.as_dtype('int64')")
                .body(args -> args.get("type_value", Specifiers::dtype));

        var type = names.type("tf.DType", DType.class)
                .alias("tf.dtypes.DType")
                .help("The type of a tensor's elements.")
                .example("tf.constant(1.5).dtype");
        type.repr(dtype -> "tf." + dtype)
                .str(dtype -> "<dtype: '" + dtype + "'>")
                .equality(DTypeNames::isNamedBy)
                .hash(dtype -> dtype.toString().hashCode());
        property(type, "name", "Its name, as a str.", DType::toString);
        property(type, "size", "The bytes that one element takes.", DType::byteSize);
        property(type, "base_dtype", "The dtype itself.", dtype -> dtype);
        property(type, "is_floating", "Whether it is float32 or float64.", DType::isFloating);
        property(type, "is_integer", "Whether it is one of the integer dtypes.", DType::isInteger);
        property(type, "is_numeric", "Whether it is a float or an integer dtype.", DType::isNumeric);
        property(type, "is_bool", "Whether it is bool.", dtype -> dtype == DType.BOOL);
        property(type, "is_unsigned", "Whether it is uint8.", dtype -> dtype == DType.UINT8);
        property(type, "is_complex", "False: there are no complex dtypes.", dtype -> false);
        property(type, "min", "Its least finite value.", dtype -> bound(dtype, false));
        property(type, "max", "Its greatest finite value.", dtype -> bound(dtype, true));
        type.method("is_compatible_with(other)")
                .help("Whether the other is the same dtype.")
                .example("tf.float32.is_compatible_with('float32')")
                .body((self, args) -> self == args.get("other", Specifiers::dtype));
    }

    private static void property(TypeDeclaration<DType> type, String name, String help, Function<DType, Object> get) {
        type.property(name).help(help).example("tf.int32." + name).get(get);
    }

    private static boolean isNamedBy(DType dtype, Object other) {
        try {
            return dtype == Specifiers.dtype(other);
        } catch (DeckleException notADType) {
            return false;
        }
    }

    private static Object bound(DType dtype, boolean upper) {
        if (dtype.isFloating()) {
            return upper ? dtype.maxFinite() : -dtype.maxFinite();
        } else if (dtype.isInteger()) {
            return upper ? dtype.maxInteger() : dtype.minInteger();
        }
        throw TYPE_ERROR.of("%s is not numeric, so it has no least or greatest value", dtype);
    }
}
