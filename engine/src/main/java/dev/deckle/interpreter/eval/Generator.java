package dev.deckle.interpreter.eval;

import static dev.deckle.runtime.ErrorKind.RUNTIME_ERROR;
import static dev.deckle.runtime.ErrorKind.STOP_ITERATION;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.value.PyIterator;
import dev.deckle.runtime.DeckleException;
import org.jspecify.annotations.Nullable;

/** The value of a generator expression. */
final class Generator extends PyIterator {
    record Code(Comprehension loops, Node element, long work, int levels) implements CompiledCode {}

    private final Code code;
    /** Null once it has ended. */
    private @Nullable Object @Nullable [] slots;

    private int level = Comprehension.OUTERMOST;
    private boolean running;

    Generator(Code code, @Nullable Object[] slots) {
        super("generator");
        this.code = code;
        this.slots = slots;
    }

    @Override
    public @Nullable Object next() {
        if (slots == null) {
            return null;
        } else if (running) {
            throw VALUE_ERROR.of("generator already executing");
        }
        CallStack stack = CallStack.current();
        Frame frame = new Frame(stack, slots);
        int height = stack.height();
        Object item = null;
        stack.budget.enter(code.levels());
        try {
            running = true;
            stack.push(frame.slots);
            if (code.loops().advance(frame, level, code.work())) {
                level = code.loops().innermost();
                item = code.element().eval(frame);
            }
            return item;
        } catch (DeckleException e) {
            throw e.kind() == STOP_ITERATION
                    ? code.element().span.blame(RUNTIME_ERROR.of("generator raised StopIteration"))
                    : e;
        } finally {
            running = false;
            slots = item == null ? null : slots;
            stack.budget.leave(code.levels());
            stack.truncate(height);
        }
    }
}
