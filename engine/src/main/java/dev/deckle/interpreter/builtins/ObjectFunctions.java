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
                .body(args -> anyType(args, args.get(1), type -> type.isInstance(args.get(0))));
        names.function("issubclass(type, types, /)")
                .help("Whether a type inherits from another, or from any in a tuple of them.")
                .example("issubclass(KeyError, LookupError)")
                .body(args -> anyType(args, args.get(1), args.as("type", PyType.class)::isSubtypeOf));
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

        refuse(names, "a cell cannot open files; upload one and read it with dk.load", "open");
        refuse(names, "a cell cannot wait for typing; assign the value, or make it a control with #@param", "input");
        refuse(
                names,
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
        refuse(names, "Deckle has no classes", "super", "property", "staticmethod", "classmethod");
        refuse(names, "Deckle has no complex numbers", "complex");
        refuse(names, "use bytes, or a list of ints", "bytearray", "memoryview");
        refuse(names, "the reference and the editor's completion give each name's help", "help");
        refuse(names, "a cell ends at its last line", "exit", "quit");
        refuse(
                names,
                "functools has only partial, reduce and wraps here",
                "functools.cache",
                "functools.cached_property",
                "functools.cmp_to_key",
                "functools.lru_cache",
                "functools.partialmethod",
                "functools.singledispatch",
                "functools.singledispatchmethod",
                "functools.total_ordering",
                "functools.update_wrapper");
        refuse(
                names,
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

    private static void refuse(Names names, String reason, String... refused) {
        for (String name : refused) {
            names.refuse(name, reason);
        }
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

    private static boolean anyType(Arguments args, Object types, Predicate<PyType> test) {
        if (types instanceof PyType type) {
            return test.test(type);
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
