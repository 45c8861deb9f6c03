package dev.deckle.interpreter.eval;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Deferred;
import dev.deckle.runtime.DeckleException;
import dev.deckle.syntax.Span;
import java.util.function.Function;

/** A compiled expression. It gives its own place to any error that has none. */
abstract class Node {
    final Span span;

    Node(Span span) {
        this.span = span;
    }

    abstract Object eval(Frame frame);

    /** As {@link #eval}. Most operands are names and constants, and this lets the JIT compile those into their user. */
    final Object operand(Frame frame) {
        if (this instanceof Variables.Local local) {
            return local.eval(frame);
        } else if (this instanceof Constant constant) {
            return constant.value;
        }
        return this instanceof Variables.Global global ? global.eval(frame) : eval(frame);
    }

    /** As {@link #operand}, while the value on its {@code left} still counts as live. */
    final Object beside(Frame frame, Object left) {
        if (left instanceof Long || left instanceof Double) {
            return operand(frame);
        }
        frame.stack.push(left);
        return frame.stack.pop(1, eval(frame));
    }

    /** As {@link #operand}, for an operator or a call that can take a {@link Deferred} value. */
    final Object term(Frame frame) {
        return this instanceof Deferring deferring ? deferring.begin(frame) : operand(frame);
    }

    /** Its truth, for a condition. */
    boolean test(Frame frame) {
        return truth(eval(frame));
    }

    final boolean truth(Object value) {
        try {
            return Py.truth(value);
        } catch (DeckleException e) {
            throw span.blame(e);
        }
    }

    /** A node for an expression that is too rare to need a class of its own. */
    static Node of(Span span, Function<Frame, Object> body) {
        return new Node(span) {
            @Override
            Object eval(Frame frame) {
                try {
                    return body.apply(frame);
                } catch (DeckleException e) {
                    throw span.blame(e);
                }
            }
        };
    }

    /** A node that may leave its value unfinished. */
    abstract static class Deferring extends Node {
        Deferring(Span span) {
            super(span);
        }

        /** Its value, which may be {@link Deferred}. */
        abstract Object begin(Frame frame);
    }

    static final class Constant extends Node {
        final Object value;

        Constant(Span span, Object value) {
            super(span);
            this.value = value;
        }

        @Override
        Object eval(Frame frame) {
            return value;
        }
    }
}
