package dev.deckle.interpreter.eval;

import dev.deckle.interpreter.Py;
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
