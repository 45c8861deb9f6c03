package dev.deckle.interpreter.eval;

import dev.deckle.runtime.DeckleException;
import dev.deckle.syntax.Span;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A compiled statement. */
abstract class Step {
    /** The ways out of a loop's body. */
    enum Jump {
        BREAK,
        CONTINUE
    }

    final Span span;

    Step(Span span) {
        this.span = span;
    }

    /** Gives null to go on to the next statement; otherwise a {@link Jump}, or the value that the function returns. */
    abstract @Nullable Object run(Frame frame);

    /** A step for a statement that never jumps, and is too rare to need a class of its own. */
    static Step of(Span span, Consumer<Frame> action) {
        return new Step(span) {
            @Override
            @Nullable
            Object run(Frame frame) {
                try {
                    action.accept(frame);
                    return null;
                } catch (DeckleException e) {
                    throw span.blame(e);
                }
            }
        };
    }
}
