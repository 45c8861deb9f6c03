package dev.deckle.interpreter.eval;

import dev.deckle.interpreter.number.Arithmetic;
import dev.deckle.interpreter.protocol.Operators;
import dev.deckle.runtime.DeckleException;
import dev.deckle.syntax.Operator;
import dev.deckle.syntax.Prefix;
import dev.deckle.syntax.Span;

/** The arithmetic operators, with a short way for ints that fit 64 bits and for floats. */
final class Arithmetics {
    private Arithmetics() {}

    /** An operator with its right operand, as in {@code + 1} or {@code += 1}. */
    record Operation(Span span, Operator operator, Node right, boolean inPlace) {
        Object applyTo(Frame frame, Object left) {
            return applyTo(frame, left, false);
        }

        private Object applyTo(Frame frame, Object left, boolean leftIsTemporary) {
            Object other = right.beside(frame, left);
            try {
                Object result = Arithmetic.applySmall(operator, left, other);
                return result != null ? result : generally(frame, left, other, leftIsTemporary);
            } catch (DeckleException e) {
                throw span.blame(e);
            }
        }

        Object generally(Frame frame, Object left, Object other, boolean leftIsTemporary) {
            if (leftIsTemporary) {
                Operators.noteLastUse(operator, left, other);
            }
            if (right.gaveTemporary(frame)) {
                Operators.noteLastUse(operator, other, left);
            }
            CallStack stack = frame.stack;

            stack.push(left);
            stack.push(other);
            return stack.pop(
                    2, inPlace ? Operators.inPlace(operator, left, other) : Operators.binary(operator, left, other));
        }
    }

    static final class Binary extends Node {
        private final Node left;
        private final Operation operation;

        Binary(Node left, Operation operation) {
            super(operation.span());
            this.left = left;
            this.operation = operation;
        }

        @Override
        Object eval(Frame frame) {
            Object value = left.operand(frame);
            return operation.applyTo(frame, value, !(value instanceof Number) && left.gaveTemporary(frame));
        }

        @Override
        boolean gaveTemporary(Frame frame) {
            return true;
        }
    }

    static final class Unary extends Node {
        private final Prefix operator;
        private final Node operand;

        Unary(Span span, Prefix operator, Node operand) {
            super(span);
            this.operator = operator;
            this.operand = operand;
        }

        @Override
        boolean gaveTemporary(Frame frame) {
            return operator == Prefix.NEGATE;
        }

        @Override
        Object eval(Frame frame) {
            if (operator == Prefix.NOT) {
                return !operand.test(frame);
            }
            try {
                return frame.stack.pop(1, Operators.unary(operator, frame.stack.push(operand.eval(frame))));
            } catch (DeckleException e) {
                throw span.blame(e);
            }
        }
    }
}
