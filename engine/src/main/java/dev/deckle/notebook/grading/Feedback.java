package dev.deckle.notebook.grading;

import static dev.deckle.runtime.ErrorKind.ASSERTION_ERROR;
import static dev.deckle.runtime.ErrorKind.NOT_IMPLEMENTED_ERROR;

import dev.deckle.library.checks.Mismatch;
import dev.deckle.notebook.kernel.Failure;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.ErrorKind;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a student is told of a check. It is made only here, of fixed phrases, the names of answers and the names of
 * errors. No error's message gets in, since student code could fill one with whatever a hidden test handed it.
 *
 * @param kind a word for programs
 */
public record Feedback(String kind, String message) {
    public static final Feedback PASSED = new Feedback("passed", "correct");
    public static final Feedback UNANSWERED = new Feedback("unanswered", "not answered yet");
    public static final Feedback WAITING =
            new Feedback("waiting", "it needs a cell above that fails or is not answered yet");
    public static final Feedback BROKEN = new Feedback(
            "broken_check", "the model answer fails this check too, so the fault may not be yours; tell your teacher");
    private static final Feedback LIMIT =
            new Feedback("limit", "it ran past a limit on time, memory or printing; look for a loop that never ends");

    public boolean passed() {
        return equals(PASSED);
    }

    /** For an answer that has no value, given what became of its cell. */
    static Feedback undefined(String name, @Nullable Failure failure) {
        if (failure == null) {
            return new Feedback("undefined", name + " is not defined");
        }
        return failure.waitsFor() != null ? WAITING : raised("its cell", failure.error());
    }

    private static Feedback raised(String where, String error) {
        if (error.equals(NOT_IMPLEMENTED_ERROR.pythonName())) {
            return UNANSWERED;
        }
        return error.equals(ErrorKind.LIMIT_EXCEEDED.pythonName()) || error.equals(ErrorKind.CANCELLED.pythonName())
                ? LIMIT
                : new Feedback("raises", where + " raises " + error);
    }

    /** @param thrower the student's code from which it came, or null if it arose in the teacher's */
    static Feedback of(DeckleException fault, @Nullable String thrower) {
        if (thrower != null || fault.kind() == ErrorKind.LIMIT_EXCEEDED) {
            return raised(Objects.requireNonNullElse(thrower, ""), fault.kind().pythonName());
        } else if (fault instanceof Mismatch mismatch) {
            return new Feedback(
                    mismatch.mistake().name().toLowerCase(Locale.ROOT),
                    mismatch.mistake().phrase());
        }
        return fault.kind() == ASSERTION_ERROR
                ? new Feedback("assertion", "a test does not hold")
                : new Feedback(
                        "unusable",
                        "the tests cannot use the answer (%s); check its type, its shape and its arguments"
                                .formatted(fault.kind().pythonName()));
    }

    Feedback afterReseeding() {
        return new Feedback(kind, message + "; your cells call set_seed, but checks draw the lab's data without it");
    }

    Feedback afterRebinding(String name) {
        return new Feedback(kind, message + "; your cells assign to " + name + ", but checks use the lab's own");
    }
}
