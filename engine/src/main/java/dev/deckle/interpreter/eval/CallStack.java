package dev.deckle.interpreter.eval;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.interpreter.registry.Builtin;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.Evaluation;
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
    private boolean lastCallMadeNew;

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

    /** As {@link #pop}, at the end of a call of {@code function}. */
    Object returned(int count, Object function, Object result) {
        lastCallMadeNew = function instanceof Builtin builtin && builtin.makesNew();
        return pop(count, result);
    }

    boolean lastCallMadeNew() {
        return lastCallMadeNew;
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
