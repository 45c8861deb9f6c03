package dev.deckle.library.distributions;

import dev.deckle.autodiff.Variable;
import dev.deckle.distributions.bijectors.Bijector;
import dev.deckle.distributions.bijectors.TransformedVariable;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.library.tensors.Operands;
import dev.deckle.library.tensors.Specifiers;
import dev.deckle.tensor.TensorFormat;

/** {@code tfp.util.TransformedVariable}. */
final class TransformedVariableNames {
    private static final String EXAMPLE = "tfp.util.TransformedVariable(2., tfb.Softplus())";

    private TransformedVariableNames() {}

    static void declare(Names names) {
        names.module("tfp.util").help("Variables for parameters that have a range.");
        var type = names.type("tfp.util.TransformedVariable", TransformedVariable.class)
                .help("A variable that stays in a bijector's range, as a scale must stay positive while it is fitted.")
                .example(EXAMPLE)
                .repr(self -> "<TransformedVariable: fn=\"" + self.bijector().name() + "\", numpy="
                        + TensorFormat.arrayStr(self.toTensor(), TensorFormat::bytes) + ">")
                .format((self, spec) -> spec.isEmpty() ? Py.str(self) : Py.format(self.toTensor(), spec));
        type.constructor("(initial_value, bijector, dtype=None, name=None, *, trainable=True)")
                .body(args -> new TransformedVariable(
                        Operands.tensor(args.get("initial_value"), Specifiers.dtype(args, "dtype")),
                        args.as("bijector", Bijector.class),
                        args.asBoolean("trainable")));
        type.property("bijector")
                .help("What turns the variable underneath into its value.")
                .example(EXAMPLE + ".bijector")
                .get(TransformedVariable::bijector);
        type.property("pretransformed_input")
                .help("The variable underneath.")
                .example(EXAMPLE + ".pretransformed_input")
                .get(TransformedVariable::source);
        type.property("trainable_variables")
                .help("The trainable variables that its value depends on.")
                .example(EXAMPLE + ".trainable_variables")
                .get(self -> PyTuple.from(
                        self.variables().stream().filter(Variable::isTrainable).toList()));
        type.method("assign(value)")
                .help("Sets the variable underneath so that it has this value.")
                .example(EXAMPLE + ".assign(3.)")
                .body((self, args) -> {
                    self.assign(Operands.tensor(args.get("value"), self.source().dtype()));
                    return self;
                });
    }
}
