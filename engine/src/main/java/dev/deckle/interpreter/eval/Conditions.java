package dev.deckle.interpreter.eval;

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
        private final boolean isOneOrdering;

        Comparison(Span span, Node first, Link chain) {
            super(span);
            this.first = first;
            this.chain = chain;
            this.isOneOrdering = chain.next() == null && Operator.ORDERINGS.contains(chain.operator());
        }

        @Override
        Object eval(Frame frame) {
            Object left = first.operand(frame);
            for (Link link = chain; ; link = link.next()) {
                Object right = link.right().beside(frame, left);
                Object result = compare(link.operator(), left, right);
                if (link.next() == null || !truth(result)) {
                    return result;
                }
                left = right;
            }
        }

        @Override
        boolean test(Frame frame) {
            if (!isOneOrdering) {
                return truth(eval(frame));
            }
            Object left = first.operand(frame);
            Object right = chain.right().beside(frame, left);
            if (left instanceof Long a && right instanceof Long b) {
                return chain.operator().holds(Long.compare(a, b));
            }
            return truth(compare(chain.operator(), left, right));
        }

        private Object compare(Operator operator, Object left, Object right) {
            try {
                return Comparisons.apply(operator, left, right);
            } catch (DeckleException e) {
                throw span.blame(e);
            }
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

        @Override
        boolean test(Frame frame) {
            return left.test(frame) == isAnd ? right.test(frame) : !isAnd;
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
