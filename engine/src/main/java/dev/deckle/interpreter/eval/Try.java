package dev.deckle.interpreter.eval;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.PyType;
import dev.deckle.interpreter.value.PyException;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.Faults;
import dev.deckle.syntax.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@code try} statement. An error that is not catchable passes through it and runs none of its blocks. */
final class Try extends Step {
    /** {@code except type as target}. */
    record Handler(@Nullable Node type, @Nullable Place target, Step body) {}

    private final Step body;
    private final List<Handler> handlers;
    private final @Nullable Step otherwise;
    private final @Nullable Step cleanup;

    Try(Span span, Step body, List<Handler> handlers, @Nullable Step otherwise, @Nullable Step cleanup) {
        super(span);
        this.body = body;
        this.handlers = handlers;
        this.otherwise = otherwise;
        this.cleanup = cleanup;
    }

    @Override
    @Nullable
    Object run(Frame frame) {
        if (cleanup == null) {
            return attempt(frame);
        }
        int height = frame.stack.height();
        Object exit;
        try {
            exit = attempt(frame);
        } catch (DeckleException | StackOverflowError e) {
            DeckleException error = caught(frame, e, height);
            exit = handling(frame, error, cleanup);
            if (exit == null) {
                throw error;
            }
            return exit;
        }
        frame.stack.push(exit == null ? NONE : exit);
        Object overriding = cleanup.run(frame);
        frame.stack.truncate(height);
        return overriding != null ? overriding : exit;
    }

    private @Nullable Object attempt(Frame frame) {
        int height = frame.stack.height();
        Object exit;
        try {
            exit = body.run(frame);
        } catch (DeckleException | StackOverflowError e) {
            return handle(frame, caught(frame, e, height));
        }
        return exit != null || otherwise == null ? exit : otherwise.run(frame);
    }

    private DeckleException caught(Frame frame, Throwable failure, int height) {
        DeckleException error = span.blame(Faults.of(failure));
        if (!error.kind().isCatchable()) {
            throw error;
        }
        frame.stack.truncate(height);
        // Wording an error can take as long as the values in it, so this is enough to look at the clock.
        frame.stack.budget.poll(1024);
        return error;
    }

    private @Nullable Object handle(Frame frame, DeckleException error) {
        PyException value = PyException.of(error);
        for (Handler handler : handlers) {
            Node type = handler.type();
            if (type == null || matches(value, type.eval(frame), type.span)) {
                Place target = handler.target();
                if (target == null) {
                    return handling(frame, error, handler.body());
                }
                target.assign(frame, value);
                try {
                    return handling(frame, error, handler.body());
                } finally {
                    // The block may have deleted the name itself.
                    target.assign(frame, NONE);
                    target.delete(frame);
                }
            }
        }
        throw error;
    }

    private static @Nullable Object handling(Frame frame, DeckleException error, Step block) {
        CallStack stack = frame.stack;
        DeckleException outer = stack.handling;
        stack.handling = stack.push(error);
        try {
            Object exit = block.run(frame);
            stack.pop(1, error);
            return exit;
        } finally {
            stack.handling = outer;
        }
    }

    private static boolean matches(PyException value, Object types, Span span) {
        boolean any = false;
        for (Object type : types instanceof PyTuple tuple ? tuple : List.of(types)) {
            if (!Raising.isExceptionType(type)) {
                throw span.blame(
                        TYPE_ERROR.of("except needs a kind of error, or a tuple of them, not %s", Py.describe(type)));
            }
            any |= ((PyType) type).isInstance(value);
        }
        return any;
    }
}
