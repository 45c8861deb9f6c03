package dev.deckle.library.structured;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.library.tensors.Nests;
import dev.deckle.runtime.Budget;
import dev.deckle.structured.TypeSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** The functions that carry a state along the rows of tensors. */
final class FoldNames {
    private static final String START =
            "(fn, elems, initializer=None, parallel_iterations=10, back_prop=True, swap_memory=False, ";
    private static final String EXAMPLE = "lambda total, x: 0.5 * total + x, tf.constant([4., 2., 1.])";

    private FoldNames() {}

    static void declare(Names names) {
        names.function("tf.foldl" + START + "name=None)")
                .unsupported("back_prop")
                .help("Folds the rows into a state with fn(state, row), from the first.")
                .exampleCall(EXAMPLE)
                .body(args -> fold(args, false, state -> {}));
        names.function("tf.foldr" + START + "name=None)")
                .unsupported("back_prop")
                .help("Folds the rows into a state with fn(state, row), from the last.")
                .exampleCall(EXAMPLE)
                .body(args -> fold(args, true, state -> {}));
        names.function("tf.scan" + START + "infer_shape=True, reverse=False, name=None)")
                .unsupported("back_prop")
                .help("As tf.foldl, but gives the state after each row, stacked.")
                .exampleCall(EXAMPLE)
                .body(FoldNames::scan);
    }

    private static Object scan(Arguments args) {
        boolean reverse = args.asBoolean("reverse");
        List<Object> states = new ArrayList<>();
        try (Budget.Hold ignored = Budget.current().hold(states)) {
            Object last = fold(args, reverse, state -> states.add(Nests.PLAIN.leaves(state)));
            Object stacked = TypeSpec.of(Nests.PLAIN.leaves(last))
                    .batch(states.size())
                    .stack(reverse ? Lists.reverse(states) : states);
            return Nests.PLAIN.pack(last, (List<?>) stacked);
        }
    }

    /** With no initializer, the first row is the first state. */
    @CanIgnoreReturnValue
    private static Object fold(Arguments args, boolean reverse, Consumer<Object> afterRow) {
        Object function = args.asCallable("fn");
        NestRows rows = args.get("elems", NestRows::of);
        Object state = args.orNull("initializer", Values::asResults);
        for (int i = 0; i < rows.count(); i++) {
            try (Budget.Hold ignored = Budget.current().hold(Arrays.asList(state, rows))) {
                Object row = rows.get(reverse ? rows.count() - 1 - i : i);
                Object next = state == null ? row : Values.asResults(Py.call(function, state, row));
                if (state != null) {
                    Nests.PLAIN.requireAlike(state, next, false);
                }
                state = next;
                afterRow.accept(state);
            }
        }
        if (state == null) {
            throw INVALID_ARGUMENT.of("elems has no rows, so %s needs an initializer", args.function());
        }
        return state;
    }
}
