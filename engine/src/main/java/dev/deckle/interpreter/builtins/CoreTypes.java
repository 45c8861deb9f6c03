package dev.deckle.interpreter.builtins;

import static dev.deckle.interpreter.value.Ellipsis.ELLIPSIS;
import static dev.deckle.interpreter.value.None.NONE;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.eval.Absent;
import dev.deckle.interpreter.eval.PyFunction;
import dev.deckle.interpreter.protocol.BoundMethod;
import dev.deckle.interpreter.protocol.JavaFunction;
import dev.deckle.interpreter.registry.Builtin;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.Property;
import dev.deckle.interpreter.registry.PyModule;
import dev.deckle.interpreter.registry.PyType;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.interpreter.value.Ellipsis;
import dev.deckle.interpreter.value.None;
import dev.deckle.interpreter.value.PyCallable;
import dev.deckle.interpreter.value.PyIterator;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.syntax.Operator;
import java.util.List;

/**
 * The types of None, of types and modules, and of functions. Each hashes by its name, since Java's own hash would
 * change a set's order from run to run.
 */
final class CoreTypes {
    private CoreTypes() {}

    static void declare(Names names) {
        names.type("object", Object.class)
                .help("The type of which every value is an instance.")
                .example("isinstance(3, object)")
                .constructor("()")
                .body(args -> new Marker());
        names.type("marker", Marker.class).hidden().named("object").hash(self -> 0);
        names.type("NoneType", None.class).hidden().repr(None::toString);
        names.type("ellipsis", Ellipsis.class).hidden().repr(Ellipsis::toString);
        names.constant("Ellipsis")
                .help("What ... stands for.")
                .example("... is Ellipsis")
                .value(ELLIPSIS);

        var type = names.type("type", PyType.class)
                .repr(PyType::toString)
                .hash(self -> self.name().hashCode())
                .help("The type of a value.")
                .example("type(2.5)");
        type.constructor("(object, /)")
                .body(args -> args.get(0) instanceof PyTuple tuple && tuple.naming() != null
                        ? tuple.naming()
                        : Py.typeOf(args.get(0)));
        type.property("__name__")
                .help("Its name.")
                .example("type(2.5).__name__")
                .get(PyType::name);
        // A union, as in isinstance(x, int | float), does the work of a tuple.
        type.operator(
                Operator.OR,
                (left, right) -> isTypeOrUnion(left) && isTypeOrUnion(right)
                        ? PyTuple.of(left == NONE ? Py.typeOf(left) : left, right == NONE ? Py.typeOf(right) : right)
                        : null);

        names.type("module", PyModule.class)
                .hidden()
                .repr(PyModule::toString)
                .hash(self -> self.qualifiedName().hashCode())
                .property("__name__")
                .help("Its name.")
                .example("math.__name__")
                .get(PyModule::qualifiedName);
        names.type("property", Property.class).hidden().hash(self -> 0);
        declareFunctions(names);

        names.type("absent", Absent.class)
                .hidden()
                .named("module")
                .repr(self -> "<" + self.path() + ", which is not built>")
                .attributes((self, name) -> refuse(self), self -> List.of())
                .setAttribute((self, name, value) -> refuse(self))
                .getItem((self, key) -> refuse(self))
                .pyIterator(CoreTypes::refuse);
    }

    /** What {@code object()} makes: a value that equals only itself. */
    private static final class Marker {}

    private static boolean isTypeOrUnion(Object value) {
        return value instanceof PyType || value instanceof PyTuple || value == NONE;
    }

    @CanIgnoreReturnValue
    @SuppressWarnings("DoNotCallSuggester") // It stands where a hook must give a value.
    private static PyIterator refuse(Absent absent) {
        throw absent.refusal();
    }

    @SuppressWarnings("ReferenceEquality") // Bound methods are equal when they are of the same object.
    private static void declareFunctions(Names names) {
        names.type("function", PyFunction.class)
                .hidden()
                .repr(self -> "<function " + self.name() + ">")
                .hash(self -> self.signature().function().hashCode())
                .attributes(PyFunction::attribute, self -> List.of())
                .setAttribute(PyFunction::setAttribute);
        declareJavaCallable(names.type("builtin_function", Builtin.class), "built-in function");
        declareJavaCallable(names.type("wrapped_function", JavaFunction.class), "function");
        declareJavaCallable(names.type("method", BoundMethod.class), "bound method")
                .equality((self, other) -> other instanceof BoundMethod that
                        && self.self() == that.self()
                        && self.method().equals(that.method()));
    }

    @CanIgnoreReturnValue
    private static <T extends PyCallable> TypeDeclaration<T> declareJavaCallable(
            TypeDeclaration<T> type, String shown) {
        type.property("__name__")
                .help("Its name.")
                .example("len.__name__")
                .get(self -> self.name().substring(self.name().lastIndexOf('.') + 1));
        return type.hidden()
                .named("builtin_function_or_method")
                .repr(self -> "<" + shown + " " + self.name() + ">")
                .hash(self -> self.name().hashCode());
    }
}
