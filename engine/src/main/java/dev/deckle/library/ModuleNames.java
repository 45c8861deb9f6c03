package dev.deckle.library;

import static dev.deckle.runtime.ErrorKind.OP_ERROR;

import dev.deckle.interpreter.builtins.ExceptionTypes;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.value.PyException;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.ErrorKind;

/** The library's modules, what {@code import} calls them, and TensorFlow's kinds of error. */
final class ModuleNames {
    private ModuleNames() {}

    static void declare(Names names) {
        names.module("tf")
                .alias("tf.compat.v2")
                .importedAs("tensorflow")
                .predefined()
                .help("Tensors and their ops, as in TensorFlow.");
        names.module("tfp")
                .importedAs("tensorflow_probability")
                .predefined()
                .help("Probability, as in TensorFlow Probability.");
        names.module("tfp.distributions").alias("tfd").help("Probability distributions.");
        names.module("tfp.bijectors").alias("tfb").help("Invertible transformations of distributions.");
        names.module("np").importedAs("numpy").predefined().help("Arrays, as in NumPy.");
        names.module("dk").importedAs("deckle").predefined().help("Deckle's own functions.");
        names.module("plt").importedAs("matplotlib.pyplot").help("Plots, as in Matplotlib.");
        names.constant("tf.__version__")
                .alias("tf.version.VERSION")
                .help("The TensorFlow that Deckle follows.")
                .example("tf.__version__")
                .value("2.19.0");
        names.constant("tfp.__version__")
                .help("The TensorFlow Probability that Deckle follows.")
                .example("tfp.__version__")
                .value("0.23.0");
        names.module("tf.errors").help("The errors that ops raise.");
        for (ErrorKind kind : ErrorKind.values()) {
            if (kind.isA(OP_ERROR)) {
                ExceptionTypes.declare(names, "tf.errors.", kind)
                        .constructor("(node_def, op, message, *args)")
                        .body(args -> new PyException(kind, PyTuple.of(args.get("message"))));
            }
        }
        names.type("tf.errors.OpError", PyException.class)
                .property("message")
                .help("What went wrong.")
                .example(
                        "try:\n    tf.range(3)[5]\nexcept tf.errors.InvalidArgumentError as error:\n    print(error.message)")
                .get(PyException::message);
    }
}
