package dev.deckle.library.tensors;

import static dev.deckle.runtime.ErrorKind.RUNTIME_ERROR;
import static java.util.Objects.requireNonNull;

import dev.deckle.autodiff.Variable;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Index;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.syntax.Operator;
import dev.deckle.tensor.Tensor;
import java.util.List;
import java.util.function.BinaryOperator;

/** {@code tf.Variable}. */
final class VariableNames {
    private static final String VARIABLE = "tf.Variable([1., 2.])";

    private VariableNames() {}

    static void declare(Names names) {
        var type = names.type("tf.Variable", Variable.class)
                .help("A dense tensor whose value can be replaced. Tapes watch it if it is trainable.")
                .example(VARIABLE);
        type.constructor("(initial_value, trainable=None, validate_shape=True, caching_device=None, name=None,"
                        + " variable_def=None, dtype=None, import_scope=None, constraint=None, shape=None)")
                .unsupported("caching_device", "variable_def", "import_scope", "constraint", "shape")
                .body(VariableNames::make);
        type.property("trainable")
                .help("Whether tapes watch it unasked.")
                .example(VARIABLE + ".trainable")
                .get(Variable::isTrainable);
        type.property("name")
                .help("The name that it was given, followed by ':0'.")
                .example("tf.Variable(1., name='rate').name")
                .get(Variable::name);
        type.method("read_value()")
                .alias("value")
                .help("Its value now, as a tensor.")
                .example(VARIABLE + ".read_value()")
                .body((self, args) -> self.toTensor());
        declareUpdate(type, "assign(value", "Replaces its value.", (old, value) -> value);
        declareUpdate(type, "assign_add(delta", "Adds to its value.", Arithmetic::add);
        declareUpdate(type, "assign_sub(delta", "Subtracts from its value.", Arithmetic::subtract);
        declareParts(names, type);
        ScatterNames.declare(names, type);
        for (Operator operator :
                List.of(Operator.ADD, Operator.SUBTRACT, Operator.MULTIPLY, Operator.DIVIDE, Operator.POWER)) {
            type.inPlace(operator, (self, other) -> {
                throw RUNTIME_ERROR.of(
                        "this would replace the variable by a tensor; use assign, assign_add or assign_sub");
            });
        }
    }

    /** What a tensor that was cut from a variable remembers, so that it can be assigned to. */
    private record Part(Variable variable, List<Index> indices) {}

    private static void declareParts(Names names, TypeDeclaration<Variable> type) {
        type.getItem((self, key) -> {
            Tensor item = TensorMembers.item(self.toTensor(), key);
            return TensorMembers.isMask(key) ? item : item.tracedTo(new Part(self, Specifiers.indices(key)));
        });
        names.type("VariableSlice", Tensor.class)
                .when(tensor -> tensor.source() instanceof Part)
                .extending("tf.Tensor")
                .named("Tensor")
                .hidden()
                .method("assign(val, name=None)")
                .help("Replaces this part of the variable, and returns the variable.")
                .example(VARIABLE + "[:1].assign(0.5)")
                .body((self, args) -> {
                    Part part = (Part) requireNonNull(self.source());
                    part.variable.assign(part.indices, args.get("val", value -> Operands.tensor(value, self.dtype())));
                    return part.variable;
                });
    }

    private static Variable make(Arguments args) {
        Object given = args.get("initial_value");
        Object initial = Py.isCallable(given) ? Py.call(given) : given;
        return new Variable(
                Operands.tensor(initial, Specifiers.dtype(args, "dtype")),
                args.isNone("trainable") || args.asBoolean("trainable"),
                args.isNone("name") ? null : args.asString("name"));
    }

    private static void declareUpdate(
            TypeDeclaration<Variable> type, String start, String help, BinaryOperator<Tensor> update) {
        type.method(start + ", use_locking=False, name=None, read_value=True)")
                .help(help)
                .exampleCallOn(VARIABLE, "[0.5, 0.5]")
                .body((self, args) -> {
                    Tensor operand = Operands.tensor(args.get(0), self.dtype());
                    self.requireShape(operand.shape());
                    self.assign(Recording.unrecorded(() -> update.apply(self.value(), operand)));
                    return args.asBoolean("read_value") ? self : null;
                });
    }
}
