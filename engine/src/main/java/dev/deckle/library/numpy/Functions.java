package dev.deckle.library.numpy;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.FunctionDeclaration;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.library.tensors.NumpyArray;
import dev.deckle.runtime.DeckleException;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Declares NumPy's functions, many of which are also methods of an array. A tensor that one returns becomes an array. */
final class Functions {
    private final Names names;
    private final TypeDeclaration<NumpyArray> values;

    Functions(Names names) {
        this.names = names;
        values = names.type("NumpyValue", NumpyArray.class).hidden();
    }

    /** The type of what arrays and scalars have in common. */
    TypeDeclaration<NumpyArray> values() {
        return values;
    }

    /** {@code np.}<i>signature</i>, whose example calls it with {@code arguments}. */
    @CanIgnoreReturnValue
    FunctionDeclaration function(String signature, String arguments, String help, Function<Arguments, Object> body) {
        FunctionDeclaration function =
                names.function("np." + signature).help(help).exampleCall(arguments);
        function.unsupported(notBuilt(signature)).body(args -> asNumpy(args.get(0), () -> body.apply(args)));
        return function;
    }

    /** A function of an array and other arguments. */
    @CanIgnoreReturnValue
    FunctionDeclaration ofArray(
            String signature, String arguments, String help, BiFunction<Tensor, Arguments, Object> body) {
        return function(signature, arguments, help, args -> body.apply(Promotion.tensor(args.get(0)), args));
    }

    /** As {@link #ofArray}, and the method of the same name. The examples give {@code array} and {@code others}. */
    @CanIgnoreReturnValue
    FunctionDeclaration withMethod(
            String signature, String array, String others, String help, BiFunction<Tensor, Arguments, Object> body) {
        method(
                signature.replaceFirst("\\(\\w+(, )?", "("),
                array,
                others,
                help,
                (self, args) -> body.apply(self.toTensor(), args));
        return ofArray(signature, others.isEmpty() ? array : array + ", " + others, help, body);
    }

    void method(
            String signature,
            String array,
            String arguments,
            String help,
            BiFunction<NumpyArray, Arguments, Object> body) {
        values.method(signature)
                .unsupported(notBuilt(signature))
                .help(help)
                .exampleCallOn("np.array(" + array + ")", arguments)
                .body((self, args) -> asNumpy(self, () -> body.apply(self, args)));
    }

    /** The parameters that NumPy has everywhere and that are built nowhere here. */
    private static String[] notBuilt(String signature) {
        return Stream.of("out", "order", "method", "retstep")
                .filter(name -> signature.contains(" " + name + "=") || signature.contains("(" + name + "="))
                .toArray(String[]::new);
    }

    /** What {@code op} gives, with NumPy's kinds of result and error. Strings come out as str if {@code source} has them so. */
    static Object asNumpy(Object source, Supplier<Object> op) {
        try {
            Object result = op.get();
            return result instanceof Tensor tensor ? wrap(tensor, source) : result;
        } catch (DeckleException e) {
            throw e.kind() == INVALID_ARGUMENT ? VALUE_ERROR.of("%s", e.getMessage()) : e;
        }
    }

    static Object wrap(Tensor tensor, Object source) {
        if (tensor.dtype() != DType.STRING) {
            return new NumpyArray(tensor);
        }
        NumpyArray array = new NumpyArray(tensor, false, Promotion.isText(source));
        return tensor.rank() == 0 ? item(array, array.first()) : array;
    }

    /** An element of {@code array} as a Python value. */
    static Object item(NumpyArray array, Object element) {
        return array.isText() ? element.toString() : element;
    }
}
