package dev.deckle.notebook.assist;

import dev.deckle.interpreter.registry.Registry;
import dev.deckle.io.FileSource;
import dev.deckle.notebook.assist.Cursor.Phrase;
import dev.deckle.notebook.kernel.Inspection;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Faults;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/** Finds what half-typed code stands for by running it briefly, which is safe as an inspection is undone. */
final class Guess {
    private static final Duration PATIENCE = Duration.ofMillis(300);

    private Guess() {}

    /** By the live values, or else by the lines above it, which may not have run yet. */
    static Optional<Object> valueOf(Phrase phrase, Inspection live, Registry registry) {
        if (phrase.code().isEmpty()) {
            return Optional.empty();
        }
        return briefly(registry, () -> live.evaluate(phrase.code()))
                .or(() -> phrase.above().isEmpty()
                        ? Optional.empty()
                        : briefly(registry, () -> live.evaluate(phrase.above() + phrase.code())));
    }

    /** Nothing if {@code work} fails or is slow. */
    static <T> Optional<T> briefly(Registry registry, Supplier<T> work) {
        Evaluation outer = Evaluation.current();
        try {
            return Evaluation.run(Budget.current().limits().withCpuTime(PATIENCE), outer.random(), () -> {
                Evaluation.current().set(FileSource.UPLOADS, outer.get(FileSource.UPLOADS));
                registry.activate();
                return Optional.ofNullable(work.get());
            });
        } catch (RuntimeException e) {
            // This logs it if it is a bug.
            Faults.of(e);
            return Optional.empty();
        }
    }
}
