package dev.deckle.interpreter.eval;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.interpreter.registry.Deferred;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.Evaluation;
import dev.deckle.syntax.Span;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What running code holds apart from its globals: the variables of each call, and every value that is computed but not
 * yet used. It is attached to the evaluation, so a census counts it all. Whoever catches an error, or lets one out to
 * Java code, truncates it to where it was.
 */
final class CallStack {
    private static final Evaluation.Slot<CallStack> SLOT = new Evaluation.Slot<>(CallStack.class);

    final Budget budget = Budget.current();
    /** The error that an {@code except} block is handling, which a bare {@code raise} raises again. */
    @Nullable
    DeckleException handling;

    private @Nullable Object[] held = new Object[32];
    private int height;

    private CallStack() {}

    static CallStack current() {
        Evaluation evaluation = Evaluation.current();
        CallStack stack = evaluation.get(SLOT);
        if (stack == null) {
            stack = new CallStack();
            evaluation.set(SLOT, stack);
        }
        return stack;
    }

    @CanIgnoreReturnValue
    <T> T push(T value) {
        if (height == held.length) {
            grow();
        }
        held[height++] = value;
        return value;
    }

    private void grow() {
        held = Arrays.copyOf(held, 2 * height);
    }

    /** Drops the latest {@code count} values and passes on the {@code result} that was made of them. */
    @CanIgnoreReturnValue
    <T> T pop(int count, T result) {
        for (int i = 0; i < count; i++) {
            held[--height] = null;
        }
        return result;
    }

    /** The value itself, unless it is deferred. A limit that finishing it passes is blamed on {@code span}. */
    Object finished(Object value, Span span) {
        if (!(value instanceof Deferred deferred)) {
            return value;
        }
        try {
            return pop(1, push(deferred).finish());
        } catch (DeckleException e) {
            throw span.blame(e);
        }
    }

    int height() {
        return height;
    }

    void truncate(int newHeight) {
        while (height > newHeight) {
            held[--height] = null;
        }
    }
}
