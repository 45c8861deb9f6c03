package dev.deckle.interpreter.eval;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.protocol.Comparisons;
import dev.deckle.runtime.DeckleException;
import dev.deckle.syntax.Operator;
import dev.deckle.syntax.Span;
import org.jspecify.annotations.Nullable;

/** Comparisons, and the expressions that evaluate only some of their operands. */
final class Conditions {
    private Conditions() {}

    /** One comparison, and the rest of its chain. */
    record Link(Operator operator, Node right, @Nullable Link next) {}

    static final class Comparison extends Node {
        private final Node first;
        private final Link chain;

        Comparison(Span span, Node first, Link chain) {
            super(span);
            this.first = first;
            this.chain = chain;
        }

        @Override
        Object eval(Frame frame) {
            Object left = first.eval(frame);
            try {
                for (Link link = chain; ; link = link.next()) {
                    boolean isSmall = left instanceof Long || left instanceof Double;
                    Object right = isSmall ? link.right().eval(frame) : beside(frame, left, link.right());
                    Object result = Comparisons.apply(link.operator(), left, right);
                    if (link.next() == null || !Py.truth(result)) {
                        return result;
                    }
                    left = right;
                }
            } catch (DeckleException e) {
                throw span.blame(e);
            }
        }

        private static Object beside(Frame frame, Object left, Node right) {
            frame.stack.push(left);
            return frame.stack.pop(1, right.eval(frame));
        }
    }

    static final class Logical extends Node {
        private final boolean isAnd;
        private final Node left;
        private final Node right;

        Logical(Span span, boolean isAnd, Node left, Node right) {
            super(span);
            this.isAnd = isAnd;
            this.left = left;
            this.right = right;
        }

        @Override
        Object eval(Frame frame) {
            Object value = left.eval(frame);
            return left.truth(value) == isAnd ? right.eval(frame) : value;
        }
    }

    static final class Choice extends Node {
        private final Node condition;
        private final Node then;
        private final Node otherwise;

        Choice(Span span, Node condition, Node then, Node otherwise) {
            super(span);
            this.condition = condition;
            this.then = then;
            this.otherwise = otherwise;
        }

        @Override
        Object eval(Frame frame) {
            return condition.test(frame) ? then.eval(frame) : otherwise.eval(frame);
        }
    }
}
