package dev.deckle.notebook.grading;

import dev.deckle.io.FileSource;
import dev.deckle.notebook.kernel.Evaluator;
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
