package dev.deckle.notebook.kernel;

import dev.deckle.runtime.Census;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Limits;
import dev.deckle.runtime.RandomState;
import java.util.function.Supplier;

/**
 * Starts an {@link Evaluation} and waits for it. Each cell has one of its own, so whether it stays within the limits
 * does not depend on which others ran with it.
 */
public interface Evaluator extends Census.Shared {
    <T> T run(RandomState random, Supplier<T> body);

    /** Evaluates on the calling thread. */
    static Evaluator within(Limits limits) {
        return new Evaluator() {
            @Override
            public <T> T run(RandomState random, Supplier<T> body) {
                return Evaluation.run(limits, random, body);
            }
        };
    }
}
