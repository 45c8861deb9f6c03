package dev.deckle.interpreter.builtins;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.BASE_EXCEPTION;
import static dev.deckle.runtime.ErrorKind.IMPORT_ERROR;
import static dev.deckle.runtime.ErrorKind.OP_ERROR;
import static dev.deckle.runtime.ErrorKind.OS_ERROR;
import static dev.deckle.runtime.ErrorKind.STOP_ITERATION;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.interpreter.value.PyException;
import dev.deckle.runtime.ErrorKind;
import java.util.List;

/** A type for each kind of error that code can handle. */
public final class ExceptionTypes {
    private ExceptionTypes() {}

    static void declare(Names names) {
        for (ErrorKind kind : ErrorKind.values()) {
            if (kind.isCatchable() && !kind.isA(OP_ERROR)) {
                declare(names, kind == ErrorKind.JSON_DECODE_ERROR ? "json." : "", kind);
            }
        }
        var base = names.type(BASE_EXCEPTION.pythonName(), PyException.class)
                .str(PyException::message)
                .hash(error -> error.kind().pythonName().hashCode());
        base.property("args")
                .help("The values that the exception was made with.")
                .example("KeyError('k').args")
                .get(PyException::arguments);
        base.property("__cause__")
                .help("The exception that it was raised from, or None.")
                .example("ValueError().__cause__")
                .get(PyException::cause);
        names.type(OS_ERROR.pythonName(), PyException.class).alias("IOError");
        names.type(IMPORT_ERROR.pythonName(), PyException.class).alias("ModuleNotFoundError");
        for (String name : List.of("KeyboardInterrupt", "MemoryError")) {
            names.type(name, PyException.class)
                    .when(error -> false)
                    .help("For except clauses, where it matches nothing: a stop or a limit cannot be handled.")
                    .example("issubclass(" + name + ", BaseException)");
        }
        names.type(STOP_ITERATION.pythonName(), PyException.class)
                .property("value")
                .help("Its first argument, or None.")
                .example("StopIteration(3).value")
                .get(self ->
                        self.arguments().isEmpty() ? NONE : self.arguments().get(0));
    }

    /** Declares the type of {@code kind} under a prefix such as "tf.errors.", which TensorFlow's kinds share. */
    @CanIgnoreReturnValue
    public static TypeDeclaration<PyException> declare(Names names, String prefix, ErrorKind kind) {
        var type = names.type(prefix + kind.pythonName(), PyException.class)
                .help("A kind of error, for raise and except.")
                .example((prefix.equals("json.") ? "import json\n" : "") + "issubclass(" + prefix + kind.pythonName()
                        + ", BaseException)");
        type.constructor("(*args)").body(args -> new PyException(kind, args.rest()));
        ErrorKind parent = kind.parent();
        if (parent != null) {
            type.when(error -> error.kind().isA(kind))
                    .extending((parent.isA(OP_ERROR) ? prefix : "") + parent.pythonName());
        }
        return type;
    }
}
