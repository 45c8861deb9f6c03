package dev.deckle.interpreter.eval;

import static dev.deckle.runtime.ErrorKind.NAME_ERROR;
import static dev.deckle.runtime.ErrorKind.UNBOUND_LOCAL_ERROR;

import dev.deckle.interpreter.value.Errors;
import dev.deckle.runtime.DeckleException;
import dev.deckle.syntax.Operator;
import dev.deckle.syntax.Span;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Names, resolved to a slot or to a global. */
final class Variables {
    private Variables() {}

    /** A variable of either kind. */
    private abstract static class Named extends Place {
        Named(Span span) {
            super(span);
        }

        /** What it holds, which may be a {@link GrowingText}. */
        abstract @Nullable Object held(Frame frame);

        @Override
        final void update(Frame frame, Arithmetics.Operation change) {
            Object held = held(frame);
            if (held != null && change.operator() == Operator.ADD && GrowingText.suits(held)) {
                assign(frame, extended(frame, held, change));
            } else {
                assign(frame, change.applyTo(frame, eval(frame)));
            }
        }

        private Object extended(Frame frame, Object text, Arithmetics.Operation change) {
            Object right = change.right().beside(frame, text);
            try {
                return right instanceof String part
                        ? GrowingText.append(text, part)
                        : frame.stack.finished(change.generally(frame, GrowingText.value(text), right), change.span());
            } catch (DeckleException e) {
                throw change.span().blame(e);
            }
        }
    }

    static final class Local extends Named {
        private final int slot;
        private final boolean captured;

        Local(Span span, int slot, boolean captured) {
            super(span);
            this.slot = slot;
            this.captured = captured;
        }

        @Override
        Object eval(Frame frame) {
            Object value = frame.get(slot);
            if (value == null) {
                throw unbound();
            }
            return value;
        }

        @Override
        void assign(Frame frame, Object value) {
            frame.set(slot, value);
        }

        @Override
        @Nullable
        Object held(Frame frame) {
            return frame.held(slot);
        }

        @Override
        void delete(Frame frame) {
            if (frame.get(slot) == null) {
                throw unbound();
            }
            frame.set(slot, null);
        }

        private DeckleException unbound() {
            String name = span.text();
            String fault = " variable '" + name + "' where it is not associated with a value";
            return span.blame(
                    captured
                            ? Errors.hinted(
                                    NAME_ERROR,
                                    "cannot access free" + fault + " in enclosing scope",
                                    "assign it before this call")
                            : Errors.hinted(
                                    UNBOUND_LOCAL_ERROR,
                                    "cannot access local" + fault,
                                    "assign it first or, to use a variable from outside the function, declare it global or nonlocal"));
        }
    }

    static final class Global extends Named {
        private final Globals.Variable variable;
        private final Set<String> locals;

        Global(Span span, Globals.Variable variable, Set<String> locals) {
            super(span);
            this.variable = variable;
            this.locals = locals;
        }

        @Override
        Object eval(Frame frame) {
            Object value = variable.get();
            if (value == null) {
                throw span.blame(variable.undefined(locals));
            }
            return value;
        }

        @Override
        void assign(Frame frame, Object value) {
            variable.set(value);
        }

        @Override
        @Nullable
        Object held(Frame frame) {
            return variable.held();
        }

        @Override
        void delete(Frame frame) {
            if (!variable.delete()) {
                throw span.blame(variable.undefined(locals));
            }
        }
    }
}
