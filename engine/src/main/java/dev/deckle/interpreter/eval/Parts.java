package dev.deckle.interpreter.eval;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.ATTRIBUTE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.protocol.Attributes;
import dev.deckle.interpreter.protocol.Containers;
import dev.deckle.interpreter.registry.PyModule;
import dev.deckle.runtime.Census;
import dev.deckle.runtime.DeckleException;
import dev.deckle.syntax.Span;
import org.jspecify.annotations.Nullable;

/** The items and attributes of values. */
final class Parts {
    private Parts() {}

    /** A place that is found by evaluating an owner and a key. */
    private abstract static class Part extends Place {
        final Node owner;
        final Node key;

        Part(Span span, Node owner, Node key) {
            super(span);
            this.owner = owner;
            this.key = key;
        }

        abstract Object get(Object target, Object where);

        abstract void set(Object target, Object where, Object value);

        /** Arithmetic charges for no number that it makes, and here one may take the place of a shared value. */
        private static void chargeForBox(Frame frame) {
            frame.stack.budget.charge(Census.BOX_BYTES);
        }

        @Override
        final void assign(Frame frame, Object value) {
            CallStack stack = frame.stack;
            stack.push(value);
            Object target = stack.push(owner.eval(frame));
            try {
                chargeForBox(frame);
                set(target, key.eval(frame), value);
            } catch (DeckleException e) {
                throw span.blame(e);
            }
            stack.pop(2, value);
        }

        @Override
        final void update(Frame frame, Arithmetics.Operation change) {
            CallStack stack = frame.stack;
            Object target = stack.push(owner.eval(frame));
            Object where = stack.push(key.eval(frame));
            try {
                chargeForBox(frame);
                set(target, where, change.applyTo(frame, get(target, where)));
            } catch (DeckleException e) {
                throw span.blame(e);
            }
            stack.pop(2, target);
        }
    }

    static final class Item extends Part {
        Item(Span span, Node container, Node key) {
            super(span, container, key);
        }

        @Override
        Object eval(Frame frame) {
            Object target = frame.stack.push(owner.operand(frame));
            try {
                return frame.stack.pop(1, Containers.get(target, key.operand(frame)));
            } catch (DeckleException e) {
                throw span.blame(e);
            }
        }

        @Override
        Object get(Object target, Object where) {
            return Containers.get(target, where);
        }

        @Override
        void set(Object target, Object where, Object value) {
            Containers.set(target, where, value);
        }

        @Override
        void delete(Frame frame) {
            Object target = frame.stack.push(owner.eval(frame));
            try {
                Containers.delete(target, key.eval(frame));
            } catch (DeckleException e) {
                throw span.blame(e);
            }
            frame.stack.pop(1, target);
        }
    }

    static final class Attribute extends Part {
        final String name;
        /** Modules never change, so {@code tf.math.exp} is looked up once. */
        private @Nullable PyModule knownModule;

        private Object knownMember = NONE;

        Attribute(Span span, Node owner, String name) {
            super(span, owner, new Constant(span, name));
            this.name = name;
        }

        @Override
        Object eval(Frame frame) {
            return frame.stack.pop(1, of(frame.stack.push(owner.eval(frame))));
        }

        /** This attribute of {@code target}. */
        Object of(Object target) {
            if (knownModule != null && knownModule.equals(target)) {
                return knownMember;
            }
            try {
                Object value = Attributes.get(target, name);
                if (target instanceof PyModule module) {
                    knownModule = module;
                    knownMember = value;
                }
                return value;
            } catch (DeckleException e) {
                throw span.blame(e);
            }
        }

        @Override
        Object get(Object target, Object where) {
            return of(target);
        }

        @Override
        void set(Object target, Object where, Object value) {
            Attributes.set(target, name, value);
        }

        @Override
        void delete(Frame frame) {
            throw span.blame(ATTRIBUTE_ERROR.of(
                    "cannot delete the attribute '%s' of a '%s' object", name, Py.typeName(owner.eval(frame))));
        }
    }
}
