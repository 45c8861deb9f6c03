package dev.deckle.library.structured;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;

import com.google.common.collect.Lists;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.library.tensors.Dispatch;
import dev.deckle.library.tensors.Nests;
import dev.deckle.library.tensors.Operands;
import dev.deckle.library.tensors.Specifiers;
import dev.deckle.library.tensors.TensorMembers;
import dev.deckle.ops.Reshaping;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.Trial;
import dev.deckle.structured.ArraySpec;
import dev.deckle.structured.NestSpec;
import dev.deckle.structured.Places;
import dev.deckle.structured.StructuredTensor;
import dev.deckle.structured.TensorSpec;
import dev.deckle.structured.TypeSpec;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** The functions that call a function on tensors, and {@code tf.ensure_shape}. All run at once, as in eager mode. */
final class ControlNames {
    private ControlNames() {}

    static void declare(Names names) {
        names.function(
                        "tf.map_fn(fn, elems, dtype=None, parallel_iterations=None, back_prop=True, swap_memory=False, infer_shape=True, name=None, fn_output_signature=None)")
                .unsupported("back_prop")
                .help("Calls a function on each row, and stacks the results as fn_output_signature says.")
                .example("tf.map_fn(tf.cumsum, " + SpecNames.ROWS + ")")
                .body(ControlNames::mapRows);
        names.function("tf.vectorized_map(fn, elems, fallback_to_while_loop=True, warn=True)")
                .help("Calls a function on each row, and stacks the results, which may be unlike the rows.")
                .exampleCall("lambda x: tf.tensordot(x, x, 0), tf.constant([[1., 2.], [3., 4.]])")
                .body(ControlNames::mapAlike);
        names.function("tf.py_function(func, inp, Tout, name=None)")
                .help("Calls a function on tensors, and converts its results to the dtypes or specs in Tout.")
                .exampleCall("lambda x: x.numpy().argmax(), [[1., 2.]], tf.int64")
                .body(args -> callOut(args, input -> input));
        names.function("tf.numpy_function(func, inp, Tout, stateful=True, name=None)")
                .help("As tf.py_function, where the function gets NumPy arrays.")
                .exampleCall("np.argmax, [[1., 2.]], tf.int64")
                .body(args -> callOut(args, input -> TensorMembers.numpy(Operands.dense(input))));
        names.function("tf.cond(pred, true_fn=None, false_fn=None, name=None)")
                .help("Calls one of two functions.")
                .example("tf.cond(tf.constant(3) > 2, lambda: \"more\", lambda: \"less\")")
                .body(args -> {
                    Object whenTrue = args.asCallable("true_fn");
                    Object whenFalse = args.asCallable("false_fn");
                    return Py.call(args.asBoolean("pred") ? whenTrue : whenFalse);
                });
        names.function(
                        "tf.while_loop(cond, body, loop_vars, shape_invariants=None, parallel_iterations=10, back_prop=True, swap_memory=False, maximum_iterations=None, name=None)")
                .unsupported("back_prop")
                .help("Replaces the loop variables by body of them, for as long as cond of them holds.")
                .example("tf.while_loop(lambda i, x: i < 3, lambda i, x: (i + 1, x * 2), (0, " + SpecNames.ROWS + "))")
                .body(ControlNames::loop);
        names.function("tf.ensure_shape(x, shape, name=None)")
                .help("The same value, once it is checked to have this shape.")
                .example("tf.ensure_shape(tf.ones([4, 2]), [None, 2])")
                .body(ControlNames::ensureShape);
    }

    private static Object mapRows(Arguments args) {
        Object function = args.asCallable("fn");
        NestRows rows = args.get("elems", NestRows::of);
        Object signature = outputSignature(args, rows.leaves());
        TypeSpec resultSpec = NestSpec.of(
                Nests.PLAIN.leaves(signature).stream().map(Values::leafSpec).toList());
        List<Object> results = new ArrayList<>();
        try (Budget.Hold ignored = Budget.current().hold(List.of(results, rows))) {
            for (int row = 0; row < rows.count(); row++) {
                results.add(fittedResult(signature, Py.call(function, rows.get(row)), row));
            }
            return Nests.PLAIN.pack(
                    signature, (List<?>) resultSpec.batch(rows.count()).stack(results));
        }
    }

    private static Object mapAlike(Arguments args) {
        Object function = args.asCallable("fn");
        NestRows rows = args.get("elems", NestRows::of);
        // With no row to call it on, a made-up one shows what the function gives.
        Object first = Values.asResults(
                rows.count() > 0
                        ? Py.call(function, rows.get(0))
                        : Trial.run(() -> Py.call(function, Nests.PLAIN.pack(rows.nest(), (List<?>)
                                rows.rowSpec().sample(0)))));
        List<Object> results = new ArrayList<>();
        try (Budget.Hold ignored = Budget.current().hold(List.of(results, rows, first))) {
            for (int row = 0; row < rows.count(); row++) {
                Object result = row == 0 ? first : Values.asResults(Py.call(function, rows.get(row)));
                Nests.PLAIN.requireAlike(first, result, false);
                results.add(Nests.PLAIN.leaves(result));
            }
            TypeSpec spec = TypeSpec.of(Nests.PLAIN.leaves(first)).batch(rows.count());
            return Nests.PLAIN.pack(first, (List<?>) spec.stack(results));
        }
    }

    private static Object callOut(Arguments args, UnaryOperator<Object> passed) {
        Object[] inputs = args.asList("inp").stream()
                .map(input -> passed.apply(Dispatch.tensorOrComposite(input, null)))
                .toArray();
        Object result = Py.call(args.asCallable("func"), inputs);
        boolean several = args.get("Tout") instanceof PySequence;
        List<Object> wanted = several ? args.asList("Tout") : List.of(args.get("Tout"));
        List<Object> given =
                result == NONE ? List.of() : several && result instanceof PySequence items ? items : List.of(result);
        if (given.size() != wanted.size()) {
            throw INVALID_ARGUMENT.of("the function returned %d values, but Tout has %d", given.size(), wanted.size());
        }
        PyList results = new PyList();
        for (int i = 0; i < given.size(); i++) {
            results.add(Values.fitted(specOrDType(wanted.get(i)), given.get(i)));
        }
        return several ? results : results.get(0);
    }

    private static TypeSpec specOrDType(Object given) {
        return given instanceof TypeSpec spec ? spec : new TensorSpec(StaticShape.UNKNOWN, Specifiers.dtype(given));
    }

    /** A nest of specs for one result. Left out, it is like a row of the input, though of any shape. */
    private static Object outputSignature(Arguments args, List<Object> inputs) {
        String name = args.isNone("fn_output_signature") ? "dtype" : "fn_output_signature";
        if (!args.isNone(name)) {
            return args.get(name, given -> Nests.PLAIN.mapLeaves(given, ControlNames::specOrDType));
        }
        return Nests.PLAIN.pack(args.get("elems"), Lists.transform(inputs, input -> {
            TypeSpec row = TypeSpec.of(input).unbatch();
            return row instanceof ArraySpec array ? array.withShape(StaticShape.UNKNOWN) : row;
        }));
    }

    private static List<Object> fittedResult(Object signature, Object result, int row) {
        try {
            Nests.PLAIN.requireAlike(signature, result, true);
            return Nests.PLAIN.leaves(
                    Nests.PLAIN.mapBeside(signature, result, (spec, leaf) -> Values.fitted((TypeSpec) spec, leaf)));
        } catch (DeckleException e) {
            throw e.kind().isCatchable()
                    ? new DeckleException(
                            e.kind(),
                            "the result for row " + row + ": " + e.getMessage()
                                    + "; fn_output_signature says what the function returns")
                    : e;
        }
    }

    private static Object loop(Arguments args) {
        Object test = args.asCallable("cond");
        Object body = args.asCallable("body");
        PySequence first = args.get("loop_vars") instanceof PySequence given ? given : null;
        if (first == null || first.isEmpty()) {
            throw args.mismatch("loop_vars", "a list or tuple of at least one value");
        }
        long most = args.isNone("maximum_iterations") ? Long.MAX_VALUE : args.asLong("maximum_iterations");
        PySequence state = first;
        Budget budget = Budget.current();
        for (long step = 0; step < most && Py.truth(Py.call(test, state.toArray())); step++) {
            try (Budget.Hold ignored = budget.hold(state)) {
                Object next = Py.call(body, state.toArray());
                state = next instanceof PySequence items ? items : first.like(new Object[] {next});
            }
            try {
                Nests.PLAIN.requireAlike(first, state, false);
            } catch (DeckleException e) {
                throw Places.within("body's result is not nested as loop_vars is", e);
            }
        }
        return Values.asResults(state);
    }

    private static Object ensureShape(Arguments args) {
        StaticShape wanted = args.get("shape", Specifiers::staticShape);
        Object value = Dispatch.map(args.get("x"), Reshaping::identity);
        Shape own = Dispatch.shapeOf(value);
        if (!own.toStatic().isCompatibleWith(wanted)) {
            throw INVALID_ARGUMENT.of("the shape is %s, but it must be %s", own, wanted);
        } else if (value instanceof Tensor tensor) {
            tensor.declareShape(wanted);
            return tensor;
        }
        return ((StructuredTensor) value).withDeclaredShape(wanted);
    }
}
