package dev.deckle.interpreter.eval;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.value.PyIterator;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.syntax.Span;
import org.jspecify.annotations.Nullable;

/** {@code while} and {@code for}. Each turn polls the budget for the {@code work} in its body. */
final class Loops {
    private Loops() {}

    static PyIterator iterator(Frame frame, Node iterable) {
        try {
            return Py.iterator(iterable.eval(frame));
        } catch (DeckleException e) {
            throw iterable.span.blame(e);
        }
    }

    static @Nullable Object next(Frame frame, PyIterator iterator, Node iterable, long work) {
        try {
            frame.stack.budget.poll(work);
            return iterator.next();
        } catch (DeckleException e) {
            throw iterable.span.blame(e);
        }
    }

    /** The blocks of a loop. */
    record Body(Step block, long work, @Nullable Step otherwise) {
        /** What the loop gives when its last turn gave {@code exit}, which is null if the loop ran out. */
        @Nullable
        Object finish(Frame frame, @Nullable Object exit) {
            if (exit == null) {
                return otherwise == null ? null : otherwise.run(frame);
            }
            return exit == Step.Jump.BREAK ? null : exit;
        }

        /** Runs one turn, and gives null unless that ends the loop. */
        @Nullable
        Object turn(Frame frame) {
            Object exit = block.run(frame);
            return exit == Step.Jump.CONTINUE ? null : exit;
        }
    }

    static final class While extends Step {
        private final Node condition;
        private final Body body;

        While(Span span, Node condition, Body body) {
            super(span);
            this.condition = condition;
            this.body = body;
        }

        @Override
        @Nullable
        Object run(Frame frame) {
            Budget budget = frame.stack.budget;
            Object exit = null;
            try {
                while (exit == null && condition.test(frame)) {
                    budget.poll(body.work());
                    exit = body.turn(frame);
                }
            } catch (DeckleException e) {
                throw condition.span.blame(e);
            }
            return body.finish(frame, exit);
        }
    }

    static final class For extends Step {
        private final Place target;
        private final Node iterable;
        private final Body body;

        For(Span span, Place target, Node iterable, Body body) {
            super(span);
            this.target = target;
            this.iterable = iterable;
            this.body = body;
        }

        @Override
        @Nullable
        Object run(Frame frame) {
            PyIterator items = frame.stack.push(iterator(frame, iterable));
            Object exit = null;
            while (exit == null) {
                Object item = next(frame, items, iterable, body.work());
                if (item == null) {
                    break;
                }
                target.assign(frame, item);
                exit = body.turn(frame);
            }
            frame.stack.pop(1, items);
            return body.finish(frame, exit);
        }
    }
}
