package dev.deckle.interpreter.eval;

import dev.deckle.syntax.Span;
import org.jspecify.annotations.Nullable;

/** The statements that loops spend their time in. */
final class Steps {
    private Steps() {}

    static final class Block extends Step {
        private final Step[] steps;

        Block(Span span, Step[] steps) {
            super(span);
            this.steps = steps;
        }

        @Override
        @Nullable
        Object run(Frame frame) {
            for (Step step : steps) {
                Object exit = step.run(frame);
                if (exit != null) {
                    return exit;
                }
            }
            return null;
        }
    }

    /** {@code break}, {@code continue}, or with no jump {@code pass}. */
    static final class Go extends Step {
        private final @Nullable Jump jump;

        Go(Span span, @Nullable Jump jump) {
            super(span);
            this.jump = jump;
        }

        @Override
        @Nullable
        Object run(Frame frame) {
            return jump;
        }
    }

    /** An expression as a statement, or a {@code return}. */
    static final class Evaluate extends Step {
        private final Node value;
        private final boolean returns;

        Evaluate(Span span, Node value, boolean returns) {
            super(span);
            this.value = value;
            this.returns = returns;
        }

        @Override
        @Nullable
        Object run(Frame frame) {
            Object result = value.eval(frame);
            return returns ? result : null;
        }
    }

    static final class Assign extends Step {
        private final Place[] targets;
        private final Node value;

        Assign(Span span, Place[] targets, Node value) {
            super(span);
            this.targets = targets;
            this.value = value;
        }

        @Override
        @Nullable
        Object run(Frame frame) {
            Object result = value.eval(frame);
            for (Place target : targets) {
                target.assign(frame, result);
            }
            return null;
        }
    }

    static final class Update extends Step {
        private final Place target;
        private final Arithmetics.Operation change;

        Update(Place target, Arithmetics.Operation change) {
            super(change.span());
            this.target = target;
            this.change = change;
        }

        @Override
        @Nullable
        Object run(Frame frame) {
            target.update(frame, change);
            return null;
        }
    }

    static final class If extends Step {
        private final Node[] conditions;
        private final Step[] blocks;
        private final @Nullable Step otherwise;

        If(Span span, Node[] conditions, Step[] blocks, @Nullable Step otherwise) {
            super(span);
            this.conditions = conditions;
            this.blocks = blocks;
            this.otherwise = otherwise;
        }

        @Override
        @Nullable
        Object run(Frame frame) {
            for (int i = 0; i < conditions.length; i++) {
                if (conditions[i].test(frame)) {
                    return blocks[i].run(frame);
                }
            }
            return otherwise == null ? null : otherwise.run(frame);
        }
    }
}
