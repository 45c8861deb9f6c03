package dev.deckle.library.checks;

import static dev.deckle.runtime.ErrorKind.RUNTIME_ERROR;

import dev.deckle.runtime.Evaluation;

/** What {@code dk.solution} gives in a notebook. A grader gives hidden tests another function in its place. */
public interface Solutions {
    /** Set for the notebook of a lab's author, whose own values are the model answers. */
    Evaluation.Slot<Solutions> SLOT = new Evaluation.Slot<>(Solutions.class);

    Object valueOf(String name);

    static Solutions current() {
        Solutions solutions = Evaluation.current().get(SLOT);
        if (solutions == null) {
            throw RUNTIME_ERROR.of("dk.solution works only between ### BEGIN HIDDEN TESTS and ### END HIDDEN TESTS");
        }
        return solutions;
    }
}
