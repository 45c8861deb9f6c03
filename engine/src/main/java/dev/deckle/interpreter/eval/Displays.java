package dev.deckle.interpreter.eval;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.text.Repr;
import dev.deckle.interpreter.text.TextBuilder;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PySet;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.DeckleException;
import dev.deckle.syntax.Expr;
import dev.deckle.syntax.Expr.Container;
import dev.deckle.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists, tuples, sets, dicts and f-strings with their parts written out. */
final class Displays {
    private Displays() {}

    static Node compile(Compiler compiler, Expr.Display display) {
        List<Expr> items = display.items();
        Container container = display.container();
        if (container == Container.DICT) {
            return dict(compiler, display);
        }
        // Pasted data needs no node for each number.
        Object[] constants = new Object[items.size()];
        for (int i = 0; i < constants.length; i++) {
            if (!(items.get(i) instanceof Expr.Literal literal)) {
                return new Computed(display.span(), container, compiler.elements(items));
            }
            constants[i] = Compiler.valueOf(literal);
        }
        PyTuple tuple = PyTuple.wrap(constants);
        return switch (container) {
            case TUPLE -> new Node.Constant(display.span(), tuple);
            // CPython builds a set of three or more constants by copying one, which decides its order.
            case SET ->
                Node.of(display.span(), frame -> PySet.of(tuple.size() > 2 ? PySet.of(tuple, true) : tuple, false));
            default -> Node.of(display.span(), frame -> PyList.wrap(tuple.toArray()));
        };
    }

    private static final class Computed extends Node {
        private final Container container;
        private final Elements elements;

        Computed(Span span, Container container, Elements elements) {
            super(span);
            this.container = container;
            this.elements = elements;
        }

        @Override
        Object eval(Frame frame) {
            try {
                Object[] values = elements.values(frame);
                return container == Container.TUPLE
                        ? PyTuple.wrap(values)
                        : container == Container.LIST ? PyList.wrap(values) : PySet.of(PyTuple.wrap(values), false);
            } catch (DeckleException e) {
                throw span.blame(e);
            }
        }
    }

    /** {@code key: value} in a dict, or {@code **value} when there is no key. */
    record DictPart(@Nullable Node key, Node value) {
        static DictPart compile(Compiler compiler, Expr item) {
            return item instanceof Expr.KeyValue pair
                    ? new DictPart(compiler.expression(pair.key()), compiler.expression(pair.value()))
                    : new DictPart(null, compiler.expression(((Expr.Spread) item).value()));
        }

        void addTo(PyDict dict, Frame frame) {
            try {
                if (key == null) {
                    dict.putAll(mapping(value.eval(frame)));
                } else {
                    dict.put(frame.stack.push(key.eval(frame)), value.eval(frame));
                    frame.stack.pop(1, dict);
                }
            } catch (DeckleException e) {
                throw (key == null ? value : key).span.blame(e);
            }
        }
    }

    /** What follows {@code **}, which must be a dict. */
    static PyDict mapping(Object value) {
        if (!(value instanceof PyDict dict)) {
            throw TYPE_ERROR.of("what follows ** must be a dict, not %s", Py.describe(value));
        }
        return dict;
    }

    private static Node dict(Compiler compiler, Expr.Display display) {
        List<DictPart> parts = new ArrayList<>();
        for (Expr item : display.items()) {
            parts.add(DictPart.compile(compiler, item));
        }
        return Node.of(display.span(), frame -> {
            PyDict dict = frame.stack.push(new PyDict());
            for (DictPart part : parts) {
                part.addTo(dict, frame);
            }
            return frame.stack.pop(1, dict);
        });
    }

    static Node formatted(Compiler compiler, Expr.Formatted formatted) {
        if (formatted.parts().isEmpty()) {
            return new Node.Constant(formatted.span(), "");
        }
        Node[] parts = compiler.expressions(formatted.parts());
        return Node.of(formatted.span(), frame -> {
            TextBuilder text = frame.stack.push(new TextBuilder());
            for (Node part : parts) {
                text.append((String) part.eval(frame));
            }
            return frame.stack.pop(1, text.toString());
        });
    }

    static Node field(Compiler compiler, Expr.Field field) {
        Node value = compiler.expression(field.value());
        Node spec = formatted(compiler, field.spec());
        String conversion = field.conversion();
        return Node.of(field.span(), frame -> {
            Object shown = frame.stack.push(Repr.convert(value.eval(frame), conversion));
            return frame.stack.pop(1, Py.format(shown, (String) spec.eval(frame)));
        });
    }
}
