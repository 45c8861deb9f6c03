package dev.deckle.library.structured;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.eval.PyFunction;
import dev.deckle.interpreter.registry.Builtin;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.Signature;
import dev.deckle.interpreter.value.PyCallable;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.library.tensors.Nests;
import dev.deckle.library.tensors.NumpyArray;
import dev.deckle.library.tensors.Operands;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.structured.Conversions;
import dev.deckle.structured.TypeSpec;
import dev.deckle.syntax.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code tf.function} makes. Nothing is traced: each call checks the arguments against the signature, runs the
 * Python function, and converts what it returns to tensors.
 */
final class CheckedFunction implements PyCallable {
    private static final String EXAMPLE = """
            @tf.function(input_signature=[tf.RaggedTensorSpec([None, None], tf.int32)])
            def totals(rt):
                return tf.reduce_sum(rt, axis=1)
            """;

    private final Object function;
    /** A nest of specs for each leading argument. A leaf that is no spec takes any value. */
    private final @Nullable PyTuple signature;

    private CheckedFunction(Object function, @Nullable PyTuple signature) {
        this.function = function;
        this.signature = signature;
    }

    static void declare(Names names) {
        names.function(
                        "tf.function(func=None, input_signature=None, autograph=True, jit_compile=None, reduce_retracing=False)")
                .help("A function that checks its arguments against input_signature, and runs eagerly.")
                .example(EXAMPLE + "totals(" + SpecNames.ROWS + ")")
                .body(args -> {
                    PyTuple signature = args.orNull("input_signature", CheckedFunction::signature);
                    if (!args.isNone("func")) {
                        return new CheckedFunction(args.asCallable("func"), signature);
                    }
                    return Py.function("decorator", (given, keywords) -> {
                        if (given.size() != 1 || !keywords.isEmpty() || !Py.isCallable(given.get(0))) {
                            throw TYPE_ERROR.of("tf.function's decorator takes one function");
                        }
                        return new CheckedFunction(given.get(0), signature);
                    });
                });
        var type = names.type("Function", CheckedFunction.class).hidden();
        type.repr(self -> "<tf.function " + self.name() + ">");
        type.property("__name__")
                .help("The Python function's name.")
                .example(EXAMPLE + "totals.__name__")
                .get(CheckedFunction::name);
        type.property("python_function")
                .help("The function that it wraps.")
                .example(EXAMPLE + "totals.python_function([[1, 2]])")
                .get(self -> self.function);
        type.property("input_signature")
                .help("The specs of its arguments, or None.")
                .example(EXAMPLE + "totals.input_signature")
                .get(self -> self.signature);
        type.method("get_concrete_function(*args)")
                .help("The same function, for arguments with these specs or with the specs of these values.")
                .example(EXAMPLE + "totals.get_concrete_function()(" + SpecNames.ROWS + ")")
                .body((self, args) -> self.concrete(args.rest()));
    }

    private static PyTuple signature(Object given) {
        if (!(given instanceof PySequence specs)) {
            throw TYPE_ERROR.of("a list with a spec for each argument is needed, not %s", Py.describe(given));
        }
        return PyTuple.from((PySequence) Nests.PLAIN.mapLeaves(specs, Values::leafSpec));
    }

    private CheckedFunction concrete(PyTuple examples) {
        if (signature != null) {
            return this;
        }
        return new CheckedFunction(function, (PyTuple) Nests.PLAIN.mapLeaves(examples, leaf -> {
            Object value = Conversions.find(leaf);
            return value == null ? leaf : TypeSpec.of(value);
        }));
    }

    @Override
    public String name() {
        return function instanceof PyCallable named ? named.name() : "function";
    }

    @Override
    public Object call(Object[] given, String[] keywords) {
        if (signature == null || !(function instanceof PyFunction defined)) {
            return callChecked(given, keywords);
        }
        // A default that has a spec is passed as an argument, so that it is converted as one.
        List<Object> arguments = new ArrayList<>(Arrays.asList(given));
        List<String> names = new ArrayList<>(Arrays.asList(keywords));
        List<Parameter> parameters = defined.signature().parameters();
        for (int i = given.length - keywords.length; i < Math.min(signature.size(), parameters.size()); i++) {
            Object fallback = defined.defaultAt(i);
            Parameter parameter = parameters.get(i);
            if (fallback == null || !parameter.isPositional() || names.contains(parameter.name())) {
                continue;
            }
            if (i == arguments.size() - names.size()) {
                arguments.add(i, fallback);
            } else {
                arguments.add(fallback);
                names.add(parameter.name());
            }
        }
        return callChecked(arguments.toArray(), names.toArray(String[]::new));
    }

    private Object callChecked(Object[] arguments, String[] keywords) {
        Budget budget = Budget.current();
        Object[] checked = new Object[arguments.length];
        int positional = arguments.length - keywords.length;
        if (signature != null && positional > signature.size()) {
            throw TYPE_ERROR.of(
                    "%s() was given %d arguments, but its input_signature has %d",
                    name(), positional, signature.size());
        }
        budget.enter();
        try (Budget.Hold ignored = budget.hold(checked)) {
            for (int i = 0; i < arguments.length; i++) {
                checked[i] = checked(i < positional ? i : positionOf(keywords[i - positional]), arguments[i]);
            }
            return Values.asResults(Py.call(function, checked, keywords));
        } finally {
            budget.leave();
        }
    }

    private @Nullable Signature parameters() {
        return function instanceof PyFunction defined
                ? defined.signature()
                : function instanceof Builtin builtin ? builtin.signature() : null;
    }

    private int positionOf(String keyword) {
        Signature parameters = parameters();
        return parameters == null ? -1 : parameters.indexOf(keyword);
    }

    private Object checked(int position, Object argument) {
        if (signature == null || position < 0 || position >= signature.size()) {
            return hasArrays(argument)
                    ? Nests.PLAIN.mapLeaves(argument, leaf -> isArray(leaf) ? Operands.tensor(leaf) : leaf)
                    : argument;
        }
        try {
            return Nests.PLAIN.mapBeside(
                    signature.get(position),
                    argument,
                    (leaf, value) -> leaf instanceof TypeSpec spec ? Values.fitted(spec, value) : value);
        } catch (DeckleException e) {
            throw e.kind().isCatchable()
                    ? TYPE_ERROR.of(
                            "%s() argument %d does not fit input_signature: %s", name(), position, e.getMessage())
                    : e;
        }
    }

    private static boolean hasArrays(Object nest) {
        return Nests.PLAIN.leaves(nest).stream().anyMatch(CheckedFunction::isArray);
    }

    private static boolean isArray(Object value) {
        return value instanceof NumpyArray || value instanceof RaggedValue;
    }
}
