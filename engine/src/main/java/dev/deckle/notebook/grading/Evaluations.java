package dev.deckle.notebook.grading;

import static dev.deckle.runtime.ErrorKind.LIMIT_EXCEEDED;

import dev.deckle.io.FileSource;
import dev.deckle.notebook.kernel.Evaluator;
import dev.deckle.notebook.kernel.Failure;
import dev.deckle.runtime.ErrorKind;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.RandomState;
import java.util.function.Supplier;

/**
 * Starts the evaluations of one grading, one after another. One that is asked for within another becomes part of it, so
 * a test can look into two kernels at once, on one budget and with a random stream of its own.
 */
final class Evaluations implements Evaluator {
    private final Evaluator outer;
    private final FileSource files;
    private volatile boolean inside;

    Evaluations(Evaluator outer, FileSource files) {
        this.outer = outer;
        this.files = files;
    }

    /** A full heap says nothing of the work, so it ends the grading rather than become a mark. */
    static void refuseOutage(Failure failure) {
        if (failure.error().equals(LIMIT_EXCEEDED.pythonName())
                && failure.detail().startsWith("the server is out of memory")) {
            throw ErrorKind.CANCELLED.of("the server is out of memory, so nothing was graded; try again in a moment");
        }
    }

    @Override
    public <T> T run(RandomState random, Supplier<T> body) {
        if (inside) {
            return body.get();
        }
        return outer.run(random, () -> {
            Evaluation.current().set(FileSource.UPLOADS, files);
            inside = true;
            try {
                return body.get();
            } finally {
                inside = false;
            }
        });
    }
}
