package dev.deckle.library.tensors;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import dev.deckle.autodiff.Optimizer;
import dev.deckle.autodiff.Variable;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code tf.keras.optimizers} and {@code tfp.math.minimize}. */
final class OptimizerNames {
    private static final String MODULE = "tf.keras.optimizers";
    private static final String UNBUILT = "weight_decay=None, clipnorm=None, clipvalue=None, global_clipnorm=None";
    private static final String EXAMPLE = "x = tf.Variable(3.)\noptimizer = tf.optimizers.Adam(0.5)\n";

    private OptimizerNames() {}

    static void declare(Names names) {
        names.module("tf.keras").help("Of Keras, only two optimizers.");
        names.module(MODULE).alias("tf.optimizers").help("Rules that move variables downhill along their gradients.");
        declareMembers(names);
        names.type(MODULE + ".SGD", Optimizer.Sgd.class)
                .help("Gradient descent, with momentum.")
                .example("tf.optimizers.SGD(0.1, momentum=0.9)")
                .constructor("(learning_rate=0.01, momentum=0.0, nesterov=False, " + UNBUILT + ", name=None)")
                .unsupported("weight_decay", "clipnorm", "clipvalue", "global_clipnorm")
                .body(args -> new Optimizer.Sgd(
                        args.asDouble("learning_rate"), args.asDouble("momentum"), args.asBoolean("nesterov")));
        names.type(MODULE + ".Adam", Optimizer.Adam.class)
                .help("Descent with a step for each element that adapts to the size of its gradients.")
                .example("tf.optimizers.Adam(0.05)")
                .constructor("(learning_rate=0.001, beta_1=0.9, beta_2=0.999, epsilon=1e-07, amsgrad=False, " + UNBUILT
                        + ", name=None)")
                .unsupported("amsgrad", "weight_decay", "clipnorm", "clipvalue", "global_clipnorm")
                .body(args -> new Optimizer.Adam(
                        args.asDouble("learning_rate"),
                        args.asDouble("beta_1"),
                        args.asDouble("beta_2"),
                        args.asDouble("epsilon")));
        names.function(
                        "tfp.math.minimize(loss_fn, num_steps, optimizer, convergence_criterion=None, batch_convergence_reduce_fn=None,"
                                + " trainable_variables=None, trace_fn=None, return_full_length_trace=True, jit_compile=False, seed=None, name='minimize')")
                .unsupported("convergence_criterion", "batch_convergence_reduce_fn", "trace_fn", "seed")
                .help("Takes steps down a loss, in the variables that it reads, and returns the loss before each step.")
                .example(EXAMPLE + "tfp.math.minimize(lambda: (x - 1) ** 2, 20, optimizer)")
                .body(OptimizerNames::minimize);
    }

    private static void declareMembers(Names names) {
        var type = names.type(MODULE + ".Optimizer", Optimizer.class)
                .help("What every optimizer has.")
                .example(EXAMPLE + "isinstance(optimizer, tf.optimizers.Optimizer)")
                .repr(self -> "<" + Py.typeName(self) + " learning_rate=" + Py.repr(self.learningRate()) + ">");
        type.property("learning_rate")
                .help("The size of its steps.")
                .example(EXAMPLE + "optimizer.learning_rate")
                .get(self -> Tensor.scalar(DType.FLOAT32, self.learningRate()));
        type.property("iterations")
                .help("How many steps it has taken.")
                .example(EXAMPLE + "optimizer.iterations")
                .get(self -> Tensor.scalar(DType.INT64, self.iterations()));
        type.method("apply_gradients(grads_and_vars)")
                .help("Takes one step, given pairs of a gradient and its variable.")
                .example(EXAMPLE + "optimizer.apply_gradients([(2 * x, x)])\nx")
                .action(OptimizerNames::applyPairs);
    }

    private static void applyPairs(Optimizer optimizer, Arguments args) {
        List<@Nullable Tensor> gradients = new ArrayList<>();
        List<Variable> variables = new ArrayList<>();
        for (Object item : Py.items(args.get("grads_and_vars"))) {
            List<Object> pair = Py.items(item);
            if (pair.size() != 2) {
                throw args.mismatch("grads_and_vars", "pairs of a gradient and a variable");
            }
            Variable variable = variable(pair.get(1));
            variables.add(variable);
            gradients.add(pair.get(0) == NONE ? null : Operands.hinted(pair.get(0), variable.dtype()));
        }
        optimizer.apply(gradients, variables);
    }

    private static Variable variable(Object value) {
        if (value instanceof Variable variable) {
            return variable;
        }
        throw TYPE_ERROR.of(
                "an optimizer changes a tf.Variable, not %s; a distribution or a transformed variable has trainable_variables",
                Py.describe(value));
    }

    private static Tensor minimize(Arguments args) {
        Object lossFunction = args.asCallable("loss_fn");
        Optimizer optimizer = args.as("optimizer", Optimizer.class);

        List<Variable> chosen = args.orNull(
                "trainable_variables",
                nest -> Nests.flatten(nest).stream()
                        .map(OptimizerNames::variable)
                        .toList());
        return optimizer.minimize(() -> Operands.tensor(Py.call(lossFunction)), args.asInt("num_steps"), chosen);
    }
}
