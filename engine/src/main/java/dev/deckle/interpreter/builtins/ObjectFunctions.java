package dev.deckle.interpreter.builtins;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.eval.Absent;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.PyType;
import dev.deckle.interpreter.text.CodePoints;
import dev.deckle.interpreter.text.Repr;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.Budget;
import java.util.Objects;
import java.util.function.Predicate;

/** The built-in functions that show a value or ask what it is, and the names that are left out on purpose. */
final class ObjectFunctions {
    private ObjectFunctions() {}

    static void declare(Names names) {
        names.function("print(*objects, sep=' ', end='\\n', file=None, flush=False)")
                .unsupported("file")
                .help("Shows values as text, with sep between them.")
                .example("print('rows:', 3)")
                .action(ObjectFunctions::print);
        names.function("repr(object, /)")
                .help("A value as code would write it.")
                .example("repr('oak')")
                .body(args -> Py.repr(args.get(0)));
        names.function("ascii(object, /)")
                .help("As repr, with all but ASCII escaped.")
                .example("ascii('né')")
                .body(args -> Repr.ascii(args.get(0)));
        names.function("format(value, format_spec='', /)")
                .help("A value as an f-string would show it.")
                .example("format(1234.5, ',.2f')")
                .body(args -> Py.format(args.get(0), args.asString("format_spec")));
        names.function("chr(code, /)")
                .help("The character with this Unicode number.")
                .example("chr(233)")
                .body(args -> CodePoints.checkedCharacter(Py.index(args.get(0))));
        names.function("ord(character, /)")
                .help("The Unicode number of a character.")
                .example("ord('é')")
                .body(args -> TextTypes.ordinal(args.get(0)));
        names.function("hash(object, /)")
                .help("The int by which dicts and sets find a value.")
                .example("hash((1, 2))")
                .body(args -> Py.hash(args.get(0)));
        names.function("callable(object, /)")
                .help("Whether a value can be called.")
                .example("callable(len)")
                .body(args -> Py.isCallable(args.get(0)));
        names.function("isinstance(object, types, /)")
                .help("Whether a value is of a type, or of any in a tuple of them.")
                .example("isinstance(3, (int, float))")
                .body(args -> anyType(
                        args,
                        args.get(1),
                        type -> type instanceof PyType declared
                                ? declared.isInstance(args.get(0))
                                : args.get(0) instanceof PyTuple tuple && type.equals(tuple.naming())));
        names.function("issubclass(type, types, /)")
                .help("Whether a type inherits from another, or from any in a tuple of them.")
                .example("issubclass(KeyError, LookupError)")
                .body(args -> anyType(
                        args,
                        args.get(1),
                        type -> type.equals(args.get(0))
                                || (type instanceof PyType declared
                                        && declaredType(args).isSubtypeOf(declared))));
        names.function("hasattr(object, name, /)")
                .help("Whether a value has an attribute.")
                .example("hasattr([], 'append')")
                .body(args -> Py.findAttribute(args.get(0), args.asString("name")) != null);
        names.function("getattr(object, name, default=None, /)")
                .help("An attribute by its name, or default if that is given and there is none.")
                .example("getattr(math, 'pi')")
                .body(args -> args.isGiven("default")
                        ? Objects.requireNonNullElse(Py.findAttribute(args.get(0), args.asString("name")), args.get(2))
                        : Py.getAttribute(args.get(0), args.asString("name")));
        names.constant("__name__")
                .help("Always '__main__'.")
                .example("__name__ == '__main__'")
                .value("__main__");

        names.refuseAll("a cell cannot open files; upload one and read it with dk.load", "open");
        names.refuseAll("a cell cannot wait for typing; assign the value, or make it a control with #@param", "input");
        names.refuseAll(
                "Deckle has no reflection",
                "eval",
                "exec",
                "compile",
                "__import__",
                "globals",
                "locals",
                "vars",
                "dir",
                "id",
                "setattr",
                "delattr",
                "breakpoint",
                "__builtins__");
        names.refuseAll("Deckle has no classes", "super", "property", "staticmethod", "classmethod");
        names.refuseAll("Deckle has no complex numbers", "complex");
        names.refuseAll("use bytes, or a list of ints", "bytearray", "memoryview");
        names.refuseAll("the reference and the editor's completion give each name's help", "help");
        names.refuseAll("a cell ends at its last line", "exit", "quit");

        names.refuseAll(
                "it is one of the rarer methods, which are not built",
                "int.to_bytes",
                "int.from_bytes",
                "int.conjugate",
                "int.numerator",
                "int.denominator",
                "float.hex",
                "float.fromhex",
                "float.conjugate",
                "bytes.translate",
                "bytes.maketrans");
    }

    private static void print(Arguments args) {
        String separator = args.isNone("sep") ? " " : args.asString("sep");
        String end = args.isNone("end") ? "\n" : args.asString("end");
        PyTuple objects = args.rest();
        for (int i = 0; i < objects.size(); i++) {
            Py.write(i == 0 ? Py.str(objects.get(i)) : separator + Py.str(objects.get(i)));
        }
        Py.write(end);
    }

    private static PyType declaredType(Arguments args) {
        return args.get(0) instanceof PyTuple.Naming ? Py.typeOf(PyTuple.EMPTY) : args.as("type", PyType.class);
    }

    private static boolean anyType(Arguments args, Object types, Predicate<Object> test) {
        if (types instanceof PyType || types instanceof PyTuple.Naming) {
            return test.test(types);
        } else if (types instanceof Absent absent) {
            throw absent.refusal();
        } else if (!(types instanceof PyTuple)) {
            throw args.mismatch("types", "a type or a tuple of types");
        }
        for (Object type : Py.iterate(types)) {
            if (Budget.deeper(() -> anyType(args, type, test))) {
                return true;
            }
        }
        return false;
    }
}
