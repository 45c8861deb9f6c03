package dev.deckle.interpreter.eval;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.protocol.Containers;
import dev.deckle.interpreter.registry.Hook;
import dev.deckle.runtime.DeckleException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One item of a {@code with} statement, around the rest of it. */
final class With extends Step {
    private final Node manager;
    private final @Nullable Place target;
    private final Step body;

    With(Node manager, @Nullable Place target, Step body) {
        super(manager.span);
        this.manager = manager;
        this.target = target;
        this.body = body;
    }

    @Override
    @Nullable
    Object run(Frame frame) {
        String lacks = "does not support the context manager protocol";
        try {
            Object value = frame.stack.push(manager.eval(frame));
            Consumer<Object> exit = Containers.require(value, Hook.EXIT, lacks);
            Object entered = Py.of(Containers.require(value, Hook.ENTER, lacks).apply(value));
            try {
                if (target != null) {
                    target.assign(frame, entered);
                }
                Object result = body.run(frame);
                frame.stack.pop(1, value);
                return result;
            } finally {
                exit.accept(value);
            }
        } catch (DeckleException e) {
            throw span.blame(e);
        }
    }
}
