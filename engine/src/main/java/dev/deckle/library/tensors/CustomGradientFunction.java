package dev.deckle.library.tensors;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.autodiff.CustomGradient;
import dev.deckle.autodiff.GradientTape;
import dev.deckle.autodiff.Variable;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.value.PyCallable;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.Budget;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code tf.custom_gradient} makes of a function that returns its result and the function for its gradient. */
final class CustomGradientFunction implements PyCallable {
    private static final String VARIABLES = "variables";

    private final Object function;

    private CustomGradientFunction(Object function) {
        this.function = function;
    }

    static void declare(Names names) {
        names.function("tf.custom_gradient(f)")
                .help(
                        "Decorates a function that returns its result, and a function from upstream gradients to its arguments'.")
                .example("""
                        @tf.custom_gradient
                        def rounded(x):
                            return tf.round(x), lambda upstream: upstream
                        x = tf.Variable([0.4, 1.7])
                        with tf.GradientTape() as tape:
                            y = rounded(x) ** 2
                        tape.gradient(y, x)""")
                .body(args -> new CustomGradientFunction(args.asCallable("f")));
        names.type("CustomGradientFunction", CustomGradientFunction.class)
                .hidden()
                .repr(self -> "<tf.custom_gradient " + self.name() + ">");
    }

    @Override
    public String name() {
        return function instanceof PyCallable named ? named.name() : "function";
    }

    /** Gradients reach the positional arguments, and any other trainable variable that the function reads. */
    @Override
    public Object call(Object[] arguments, String[] keywords) {
        // This tape is asked for no gradient. It is here to see which variables are read.
        GradientTape watcher = new GradientTape();
        Budget budget = Budget.current();
        budget.enter();
        Object returned;
        try {
            returned = watcher.recording(() -> Py.call(function, arguments, keywords));
        } finally {
            budget.leave();
        }
        if (!(returned instanceof PySequence pair) || pair.size() != 2 || !Py.isCallable(pair.get(1))) {
            throw TYPE_ERROR.of(
                    "%s() must return its result and a gradient function, not %s", name(), Py.describe(returned));
        }
        List<Object> leaves = Nests.flatten(PyTuple.of(Arrays.copyOf(arguments, arguments.length - keywords.length)));
        List<Variable> variables = watcher.watchedVariables().stream()
                .filter(variable -> !leaves.contains(variable))
                .toList();
        List<Tensor> inputs = Stream.concat(leaves.stream(), variables.stream())
                .map(leaf -> leaf instanceof TensorLike like ? like.toTensor() : Tensor.scalar(false))
                .toList();
        Object backward = pair.get(1);
        Iterator<Tensor> results = CustomGradient.attach(
                        inputs,
                        Nests.flatten(pair.get(0)).stream()
                                .map(Operands::tensor)
                                .toList(),
                        upstream -> gradients(backward, upstream, inputs, variables))
                .iterator();
        return Nests.map(pair.get(0), leaf -> results.next());
    }

    private List<@Nullable Tensor> gradients(
            Object backward, List<Tensor> upstream, List<Tensor> inputs, List<Variable> variables) {
        Object returned =
                Py.call(backward, upstream, variables.isEmpty() ? Map.of() : Map.of(VARIABLES, PyList.from(variables)));
        List<Object> given = Nests.flatten(returned);
        if (given.size() != inputs.size()) {
            throw VALUE_ERROR.of(
                    "the gradient function of %s() gave %d gradients, but there are %d arguments and %d variables",
                    name(), given.size(), inputs.size() - variables.size(), variables.size());
        }
        List<@Nullable Tensor> gradients = new ArrayList<>();
        for (Object gradient : given) {
            gradients.add(
                    gradient == NONE
                            ? null
                            : Operands.hinted(
                                    gradient, inputs.get(gradients.size()).dtype()));
        }
        return gradients;
    }
}
