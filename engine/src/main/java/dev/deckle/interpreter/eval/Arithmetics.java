package dev.deckle.interpreter.eval;

import dev.deckle.interpreter.number.Arithmetic;
import dev.deckle.interpreter.protocol.Operators;
import dev.deckle.interpreter.registry.Deferral;
import dev.deckle.interpreter.registry.Deferred;
import dev.deckle.runtime.DeckleException;
import dev.deckle.syntax.Expr;
import dev.deckle.syntax.Operator;
import dev.deckle.syntax.Prefix;
import dev.deckle.syntax.Span;

/** The arithmetic operators, with a short way for ints that fit 64 bits and for floats. */
final class Arithmetics {
    private Arithmetics() {}

    /** An operator with its right operand, as in {@code + 1} or {@code += 1}. */
    record Operation(Span span, Operator operator, Deferral deferral, Node right, boolean inPlace) {
        Operation(Compiler compiler, Span span, Operator operator, Expr right, boolean inPlace) {
            this(span, operator, compiler.registry().deferral(operator), compiler.expression(right), inPlace);
        }

        Object applyTo(Frame frame, Object left) {
            return frame.stack.finished(begin(frame, left), span);
        }

        private Object begin(Frame frame, Object left) {
            Object other = left instanceof Long || left instanceof Double ? right.term(frame) : termBeside(frame, left);
            try {
                Object result = Arithmetic.applySmall(operator, left, other);
                return result != null ? result : generally(frame, left, other);
            } catch (DeckleException e) {
                throw span.blame(e);
            }
        }

        private Object termBeside(Frame frame, Object left) {
            frame.stack.push(left);
            return frame.stack.pop(1, right.term(frame));
        }

        /** The result for any operands, which may be deferred. */
        Object generally(Frame frame, Object left, Object other) {
            Object[] both = frame.stack.push(new Object[] {left, other});
            Deferred deferred = deferral.deferOrFinish(both);
            return frame.stack.pop(1, deferred != null ? deferred : now(both[0], both[1]));
        }

        private Object now(Object left, Object other) {
            return inPlace ? Operators.inPlace(operator, left, other) : Operators.binary(operator, left, other);
        }
    }

    static final class Binary extends Node.Deferring {
        private final Node left;
        private final Operation operation;

        Binary(Compiler compiler, Expr.Binary syntax) {
            super(syntax.span());
            left = compiler.expression(syntax.left());
            operation = new Operation(compiler, span, syntax.operator(), syntax.right(), false);
        }

        @Override
        Object eval(Frame frame) {
            return operation.applyTo(frame, left.term(frame));
        }

        @Override
        Object begin(Frame frame) {
            return operation.begin(frame, left.term(frame));
        }
    }

    static final class Unary extends Node.Deferring {
        private final Prefix operator;
        private final Deferral deferral;
        private final Node operand;

        Unary(Compiler compiler, Expr.Unary syntax) {
            super(syntax.span());
            operator = syntax.operator();
            deferral = compiler.registry().deferral(operator);
            operand = compiler.expression(syntax.operand());
        }

        @Override
        Object eval(Frame frame) {
            return frame.stack.finished(begin(frame), span);
        }

        @Override
        Object begin(Frame frame) {
            if (operator == Prefix.NOT) {
                return !operand.test(frame);
            }
            try {
                Object[] only = frame.stack.push(new Object[] {operand.term(frame)});
                Deferred deferred = deferral.deferOrFinish(only);
                return frame.stack.pop(1, deferred != null ? deferred : Operators.unary(operator, only[0]));
            } catch (DeckleException e) {
                throw span.blame(e);
            }
        }
    }
}
