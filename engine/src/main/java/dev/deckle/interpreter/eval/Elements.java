package dev.deckle.interpreter.eval;

import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.runtime.DeckleException;
import dev.deckle.syntax.Span;
import org.jspecify.annotations.Nullable;

/** The expressions between commas, some of which may be starred. */
final class Elements {
    /** {@code *iterable}, which stands for all its items. */
    static final class Star extends Node {
        private final Node iterable;

        Star(Span span, Node iterable) {
            super(span);
            this.iterable = iterable;
        }

        @Override
        Object eval(Frame frame) {
            return iterable.eval(frame);
        }
    }

    private final Node[] nodes;
    private final boolean starred;

    Elements(Node[] nodes) {
        boolean any = false;
        for (Node node : nodes) {
            any |= node instanceof Star;
        }
        this.nodes = nodes;
        this.starred = any;
    }

    /** How many values there will be, or -1 if a star hides that. */
    int count() {
        return starred ? -1 : nodes.length;
    }

    /** Evaluates them into the start of {@code values}, which the caller holds. There must be no stars. */
    void fill(Frame frame, @Nullable Object[] values) {
        for (int i = 0; i < nodes.length; i++) {
            values[i] = nodes[i].operand(frame);
        }
    }

    /** As {@link #fill}, with values that may be deferred. */
    void fillWithTerms(Frame frame, Object[] values) {
        for (int i = 0; i < nodes.length; i++) {
            values[i] = nodes[i].term(frame);
        }
    }

    /** Their values in a new array that has been charged for. */
    Object[] values(Frame frame) {
        if (starred) {
            return list(frame).toArray();
        }
        Object[] values = frame.stack.push(PySequence.allocate(frame.stack.budget, nodes.length));
        fill(frame, values);
        return frame.stack.pop(1, values);
    }

    PyList list(Frame frame) {
        PyList list = frame.stack.push(new PyList());
        for (Node node : nodes) {
            Object value = frame.stack.push(node.eval(frame));
            try {
                if (node instanceof Star) {
                    list.extend(value);
                } else {
                    list.add(value);
                }
            } catch (DeckleException e) {
                throw node.span.blame(e);
            }
            frame.stack.pop(1, value);
        }
        return frame.stack.pop(1, list);
    }
}
