package dev.deckle.interpreter.eval;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.protocol.Attributes;
import dev.deckle.interpreter.registry.Builtin;
import dev.deckle.interpreter.registry.Deferral;
import dev.deckle.interpreter.registry.Deferred;
import dev.deckle.interpreter.registry.Namespace;
import dev.deckle.interpreter.registry.PyType;
import dev.deckle.interpreter.registry.Registry;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.runtime.DeckleException;
import dev.deckle.syntax.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A call of a function or of a method. */
final class Call extends Node.Deferring {
    private static final String[] NO_KEYWORDS = {};

    /** {@code name=value}, or {@code **value} when there is no name. */
    private record Named(@Nullable String name, Node value) {}

    private final Registry registry;
    private final Node callee;
    private final Elements positional;
    private final Named[] named;
    /** The keywords, or null when a star hides the shape of the call until it runs. */
    private final String @Nullable [] keywords;

    /** The receiver's type at the last call of a method here, and the method that it had. */
    private @Nullable PyType knownType;

    private @Nullable Builtin knownMethod;

    Call(Compiler compiler, Expr.Call syntax) {
        super(syntax.span());
        registry = compiler.registry();
        callee = compiler.expression(syntax.callee());
        List<Expr> unnamed = new ArrayList<>();
        List<Named> others = new ArrayList<>(0);
        List<String> names = new ArrayList<>(0);
        for (Expr argument : syntax.arguments()) {
            if (argument instanceof Expr.Keyword keyword) {
                names.add(keyword.name());
                others.add(new Named(keyword.name(), compiler.expression(keyword.value())));
            } else if (argument instanceof Expr.Spread spread) {
                others.add(new Named(null, compiler.expression(spread.value())));
            } else {
                unnamed.add(argument);
            }
        }
        positional = compiler.elements(unnamed);
        named = others.toArray(new Named[0]);
        keywords = positional.count() < 0 || names.size() < named.length ? null : names.toArray(NO_KEYWORDS);
    }

    @Override
    Object eval(Frame frame) {
        return frame.stack.finished(begin(frame), span);
    }

    @Override
    Object begin(Frame frame) {
        CallStack stack = frame.stack;
        try {
            if (keywords != null && callee instanceof Parts.Attribute attribute) {
                return callMember(frame, attribute, keywords);
            }
            Object function = callee.operand(frame);
            if (function instanceof PyFunction direct
                    && named.length == 0
                    && keywords != null
                    && direct.takesExactly(positional.count())) {
                @Nullable Object[] slots = stack.push(direct.newSlots());
                positional.fill(frame, slots);
                return stack.pop(1, direct.run(stack, slots));
            }
            stack.push(function);
            return stack.pop(1, keywords == null ? callSpread(frame, function) : call(frame, function, keywords));
        } catch (DeckleException e) {
            throw span.blame(e);
        }
    }

    /** Calls {@code owner.name(...)}, without binding the method first. */
    private Object callMember(Frame frame, Parts.Attribute attribute, String[] names) {
        CallStack stack = frame.stack;
        Object owner = stack.push(attribute.owner.operand(frame));
        Builtin method = owner instanceof Namespace ? null : methodOf(owner, attribute.name);
        if (method != null) {
            return stack.pop(2, method.invoke(owner, pushArguments(frame), names));
        }
        Object function = stack.push(attribute.of(owner));
        return stack.pop(2, call(frame, function, names));
    }

    private Object call(Frame frame, Object function, String[] names) {
        Deferral deferral = named.length == 0 && function instanceof Builtin builtin ? builtin.deferral() : null;
        if (deferral == null) {
            return frame.stack.pop(1, Py.call(function, pushArguments(frame), names));
        }
        Object[] arguments = frame.stack.push(new Object[positional.count()]);
        positional.fillWithTerms(frame, arguments);
        Deferred deferred = deferral.deferOrFinish(arguments);
        return frame.stack.pop(1, deferred != null ? deferred : Py.call(function, arguments, names));
    }

    private @Nullable Builtin methodOf(Object owner, String name) {
        PyType type = registry.typeOf(owner);
        if (!type.equals(knownType)) {
            knownMethod = Attributes.method(owner, name);
            knownType = type;
        }
        return knownMethod;
    }

    private Object[] pushArguments(Frame frame) {
        int count = positional.count();
        Object[] arguments = frame.stack.push(new Object[count + named.length]);
        positional.fill(frame, arguments);
        for (int i = 0; i < named.length; i++) {
            arguments[count + i] = named[i].value().eval(frame);
        }
        return arguments;
    }

    private Object callSpread(Frame frame, Object function) {
        PyList arguments = frame.stack.push(positional.list(frame));
        PyDict given = frame.stack.push(new PyDict());
        for (Named argument : named) {
            Object value = argument.value().eval(frame);
            Map<Object, Object> more =
                    argument.name() == null ? Displays.mapping(value) : Map.of(argument.name(), value);
            more.forEach((key, item) -> {
                if (!(key instanceof String)) {
                    throw TYPE_ERROR.of("keywords must be strings, not %s", Py.describe(key));
                } else if (given.put(key, item) != null) {
                    throw TYPE_ERROR.of("the call got multiple values for keyword argument %s", Py.brief(key));
                }
            });
        }
        return frame.stack.pop(2, Py.call(function, arguments, given));
    }
}
