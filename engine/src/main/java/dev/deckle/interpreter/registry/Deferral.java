package dev.deckle.interpreter.registry;

import org.jspecify.annotations.Nullable;

/** Another way to the result of an operator or a function, which is tried first. */
public interface Deferral {
    Deferral NEVER = operands -> null;

    /** Takes operands that may be deferred themselves. Null declines, and leaves any error to the usual way. */
    @Nullable
    Deferred attempt(Object[] operands);

    /** As {@link #attempt}; when that declines, it finishes the operands in place for the usual way. */
    default @Nullable Deferred deferOrFinish(Object[] operands) {
        Deferred result = attempt(operands);
        for (int i = 0; result == null && i < operands.length; i++) {
            operands[i] = operands[i] instanceof Deferred operand ? operand.finish() : operands[i];
        }
        return result;
    }
}
