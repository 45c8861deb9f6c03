package dev.deckle.notebook.grading;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Registry;
import dev.deckle.interpreter.value.PyCallable;
import dev.deckle.io.FileSource;
import dev.deckle.library.Library;
import dev.deckle.library.checks.Solutions;
import dev.deckle.runtime.Census;
import dev.deckle.runtime.Evaluation;
import java.util.Map;
import java.util.function.Function;

/**
 * What hidden tests can do and an answer that they call cannot: ask for the model's values, and load hidden files. The
 * teacher's code has a {@code dk} of its own for this, to which no name of a student's leads.
 */
record Privileges(Solutions solutions, FileSource files) implements Census.Shared {
    static final Evaluation.Slot<Privileges> SLOT = new Evaluation.Slot<>(Privileges.class);

    /** The names that the teacher's code runs against. */
    static final Registry NAMES = Library.standard()
            .replacing(
                    "dk",
                    Map.of(
                            "solution", new Privileged<>("dk.solution", Solutions.SLOT, Privileges::solutions),
                            "load", new Privileged<>("dk.load", FileSource.UPLOADS, Privileges::files)));

    /** A function of the library that finds a privilege in {@code slot}. It runs no student's code while that is there. */
    private record Privileged<T>(String name, Evaluation.Slot<T> slot, Function<Privileges, T> privilege)
            implements PyCallable, Census.Shared {
        @Override
        public Object call(Object[] arguments, String[] keywords) {
            Evaluation evaluation = Evaluation.current();
            Privileges granted = evaluation.get(SLOT);
            T ordinary = evaluation.get(slot);
            evaluation.set(slot, granted == null ? ordinary : privilege.apply(granted));
            try {
                return Py.call(Library.standard().find(name).orElseThrow().value(), arguments, keywords);
            } finally {
                evaluation.set(slot, ordinary);
            }
        }
    }
}
