package dev.deckle.library.checks;

import static dev.deckle.interpreter.value.None.NONE;

import dev.deckle.interpreter.registry.Names;

/** Declares {@code dk.check}, and {@code dk.solution} as it is outside a lab's hidden tests. */
public final class CheckNames {
    private CheckNames() {}

    public static void declare(Names names) {
        names.function("dk.check(value, expected, rtol=0.0001, atol=0.000001)")
                .help("Asserts that a value is the expected one, and says how the two differ if it is not.")
                .example("dk.check(tf.ragged.range([2, 1]), [[0, 1], [0]])")
                .body(args -> {
                    Tolerance tolerance = new Tolerance(args.asDouble("rtol"), args.asDouble("atol"));
                    Mismatch found = new Comparison(tolerance).of(args.get("value"), args.get("expected"));
                    if (found != null) {
                        throw found;
                    }
                    return NONE;
                });
        names.function("dk.solution(name)")
                .help("In a lab's hidden tests, the model answer's value of a name under the student's seed.")
                .example("def hidden_test():\n    dk.check(means, dk.solution(\"means\"))")
                .body(args -> Solutions.current().valueOf(args.asString("name")));
    }
}
