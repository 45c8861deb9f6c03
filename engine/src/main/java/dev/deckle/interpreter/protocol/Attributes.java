package dev.deckle.interpreter.protocol;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.ATTRIBUTE_ERROR;
import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import com.google.common.base.Ascii;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Builtin;
import dev.deckle.interpreter.registry.Context;
import dev.deckle.interpreter.registry.Entry;
import dev.deckle.interpreter.registry.Hook;
import dev.deckle.interpreter.registry.Namespace;
import dev.deckle.interpreter.registry.Property;
import dev.deckle.interpreter.registry.PyModule;
import dev.deckle.interpreter.registry.PyType;
import dev.deckle.interpreter.registry.Registry;
import dev.deckle.interpreter.value.Errors;
import dev.deckle.interpreter.value.PyCallable;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What follows a dot: a declared member, or else one that the value's type works out. */
public final class Attributes {
    private static final int BOUND_METHOD_BYTES = 24;

    private Attributes() {}

    public static Object get(Object value, String name) {
        Object attribute = find(value, name);
        if (attribute == null) {
            throw missing(value, name);
        }
        return attribute;
    }

    public static @Nullable Object find(Object value, String name) {
        Entry inner = value instanceof Namespace namespace ? namespace.member(name) : null;
        if (inner != null && !(inner.value() instanceof Property)) {
            return inner.value();
        }
        PyType type = Py.typeOf(value);
        Entry member = isField(value, name) ? null : type.member(name);
        if (member == null && inner != null) {
            return inner.value();
        }
        if (member == null) {
            BiFunction<Object, String, ?> dynamic = type.hook(Hook.GET_ATTRIBUTE);
            Object attribute = dynamic == null ? null : dynamic.apply(value, name);
            return attribute != null ? Py.of(attribute) : SpecialMethods.find(value, type, name);
        } else if (member.value() instanceof Property property) {
            return property.getter().apply(value);
        } else if (member.kind() == Entry.Kind.METHOD) {
            Budget.current().charge(BOUND_METHOD_BYTES);
            return new BoundMethod(value, (Builtin) member.value());
        }
        return member.value();
    }

    /** A named tuple's field hides a method of the same name, such as {@code count}. */
    private static boolean isField(Object value, String name) {
        return value instanceof PyTuple tuple
                && tuple.naming() != null
                && tuple.naming().fields().contains(name);
    }

    /** The declared method that {@code value.name} would bind, so that a call need not bind it; or null. */
    public static @Nullable Builtin method(Object value, String name) {
        Entry member = value instanceof Namespace ? null : Py.typeOf(value).member(name);
        return member != null && member.kind() == Entry.Kind.METHOD ? (Builtin) member.value() : null;
    }

    /** What answers when a value that is not itself a function is called. */
    public static PyCallable callOf(Object value) {
        Builtin method = method(value, "__call__");
        if (method == null) {
            throw Errors.hinted(
                    TYPE_ERROR,
                    "'" + Py.typeName(value) + "' object is not callable",
                    "it is " + Py.brief(value)
                            + ": drop the ( ), or check whether a variable has taken a function's name");
        }
        return new BoundMethod(value, method);
    }

    public static void set(Object value, String name, Object assigned) {
        PyType type = Py.typeOf(value);
        Entry member = type.member(name);
        Hook.Setter<Object, String> dynamic = type.hook(Hook.SET_ATTRIBUTE);
        if (member == null && dynamic != null) {
            dynamic.set(value, name, assigned);
        } else if (value instanceof Namespace namespace) {
            throw ATTRIBUTE_ERROR.of(
                    "%s cannot be changed; give the value a name of your own", namespace.qualifiedName());
        } else {
            throw ATTRIBUTE_ERROR.of("cannot set the attribute '%s' of a '%s' object", name, Py.typeName(value));
        }
    }

    public static Set<String> names(Object value) {
        PyType type = Py.typeOf(value);
        Set<String> names = new TreeSet<>((value instanceof Namespace namespace ? namespace : type)
                .members()
                .keySet());
        Function<Object, Collection<String>> dynamic = type.hook(Hook.ATTRIBUTE_NAMES);
        if (dynamic != null) {
            names.addAll(dynamic.apply(value));
        }
        return names;
    }

    private static DeckleException missing(Object value, String wanted) {
        String name = Ascii.truncate(wanted, 200, "...");
        Registry registry = Context.current().registry();
        Namespace home = value instanceof Namespace namespace ? namespace : registry.typeOf(value);
        String path = (home instanceof PyType type ? type.name() : home.qualifiedName()) + "." + name;
        String refusal = registry.refusal(home.qualifiedName() + "." + name);
        if (refusal != null) {
            return NOT_SUPPORTED.of("%s is not available: %s", path, refusal);
        } else if (name.startsWith("__") && name.endsWith("__")) {
            return NOT_SUPPORTED.of(
                    "%s is not available: Deckle has no reflection; type(x) and isinstance(x, T) work", path);
        }
        String message = (value instanceof PyModule
                        ? "module '" + home.qualifiedName() + "'"
                        : value instanceof PyType type
                                ? "type object '" + type.name() + "'"
                                : "'" + Py.typeName(value) + "' object")
                + " has no attribute '" + name + "'";
        if (home.isPython()) {
            return Errors.hinted(
                    ATTRIBUTE_ERROR,
                    message,
                    value == NONE || (value instanceof PyCallable && !(value instanceof PyType))
                            ? Containers.hintFor(value)
                            : Errors.didYouMean(name, names(value)));
        }
        for (PyType sibling : registry.types()) {
            if (home instanceof PyType type
                    && sibling.javaClass() == type.javaClass()
                    && sibling.member(name) != null) {
                return Errors.hinted(ATTRIBUTE_ERROR, message, "that belongs to " + sibling.name());
            }
        }
        List<String> nearest = Errors.nearest(name, names(value), 64);
        return NOT_SUPPORTED.of(
                "%s is not built in Deckle%s",
                path, nearest.isEmpty() ? "" : "; the nearest names are " + String.join(", ", nearest));
    }
}
