package dev.deckle.interpreter.eval;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.value.Errors;
import dev.deckle.interpreter.value.PyIterator;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PySlice;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.DeckleException;
import dev.deckle.syntax.Span;
import java.util.List;

/** A list or tuple of targets, as in {@code first, *rest = items}. */
final class Unpacking extends Place {
    private final Place[] targets;
    /** Which target has the star, or -1. */
    private final int star;

    Unpacking(Span span, Place[] targets, int star) {
        super(span);
        this.targets = targets;
        this.star = star;
    }

    @Override
    Object eval(Frame frame) {
        throw new IllegalStateException("a list of targets is never read");
    }

    @Override
    void assign(Frame frame, Object value) {
        List<Object> items;
        try {
            items = frame.stack.push(
                    value instanceof PyTuple tuple && star < 0 && tuple.size() == targets.length
                            ? tuple
                            : split(frame.stack, value));
        } catch (DeckleException e) {
            throw span.blame(e);
        }
        for (int i = 0; i < targets.length; i++) {
            targets[i].assign(frame, items.get(i));
        }
        frame.stack.pop(1, items);
    }

    /** One value for each target. */
    private PyList split(CallStack stack, Object value) {
        if (!Py.isIterable(value)) {
            throw Errors.hinted(
                    TYPE_ERROR,
                    "cannot unpack non-iterable " + Py.typeName(value) + " object",
                    "it is " + Py.brief(value) + ", but " + span.brief() + " needs a value for each name");
        }
        PyIterator source = stack.push(Py.iterator(value));
        PyList items = stack.push(new PyList());
        // Without a star, an endless iterator is read only until it has one value too many.
        for (Object item = source.next(); item != null; item = source.next()) {
            stack.budget.poll();
            if (star < 0 && items.size() == targets.length) {
                throw mismatch("too many values to unpack (expected " + targets.length + ")", value);
            }
            items.add(item);
        }
        int needed = star < 0 ? targets.length : targets.length - 1;
        if (items.size() < needed) {
            throw mismatch(
                    "not enough values to unpack (expected " + (star < 0 ? "" : "at least ") + needed + ", got "
                            + items.size() + ")",
                    value);
        } else if (star >= 0) {
            int end = star + items.size() - needed;
            items.replace(star, end, new Object[] {items.slice(new PySlice((long) star, (long) end, NONE))});
        }
        return stack.pop(2, items);
    }

    private static DeckleException mismatch(String message, Object value) {
        return Errors.hinted(VALUE_ERROR, message, "the value is " + Py.brief(value));
    }

    @Override
    void delete(Frame frame) {
        for (Place target : targets) {
            target.delete(frame);
        }
    }
}
