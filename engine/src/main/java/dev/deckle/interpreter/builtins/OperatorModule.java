package dev.deckle.interpreter.builtins;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import com.google.common.collect.ImmutableMap;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.value.PyCallable;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.syntax.Operator;
import dev.deckle.syntax.Prefix;
import java.util.List;

/** The {@code operator} module. */
final class OperatorModule {
    private static final String IMPORT = "import operator\n";

    private OperatorModule() {}

    static void declare(Names names) {
        names.module("operator").importedAs("operator").help("The operators as functions.");
        ImmutableMap.<String, Operator>builder()
                .put("add", Operator.ADD)
                .put("sub", Operator.SUBTRACT)
                .put("mul", Operator.MULTIPLY)
                .put("truediv", Operator.DIVIDE)
                .put("floordiv", Operator.FLOOR_DIVIDE)
                .put("mod", Operator.MODULO)
                .put("pow", Operator.POWER)
                .put("and_", Operator.AND)
                .put("or_", Operator.OR)
                .put("xor", Operator.XOR)
                .put("eq", Operator.EQUAL)
                .put("ne", Operator.NOT_EQUAL)
                .put("lt", Operator.LESS)
                .put("le", Operator.LESS_EQUAL)
                .put("gt", Operator.GREATER)
                .put("ge", Operator.GREATER_EQUAL)
                .buildOrThrow()
                .forEach((name, operator) -> names.function("operator." + name + "(a, b, /)")
                        .help("a " + operator.symbol() + " b.")
                        .example(IMPORT + "operator." + name + "(7, 2)")
                        .body(args -> Py.binary(operator, args.get(0), args.get(1))));
        names.function("operator.neg(a, /)")
                .help("-a.")
                .example(IMPORT + "operator.neg(7)")
                .body(args -> Py.unary(Prefix.NEGATE, args.get(0)));
        names.function("operator.invert(a, /)")
                .help("~a.")
                .example(IMPORT + "operator.invert(7)")
                .body(args -> Py.unary(Prefix.INVERT, args.get(0)));
        names.function("operator.getitem(a, b, /)")
                .help("a[b].")
                .example(IMPORT + "operator.getitem('ab', 1)")
                .body(args -> Py.getItem(args.get(0), args.get(1)));
        names.function("operator.itemgetter(item, /, *items)")
                .help("A function that looks up one key, or a tuple of several.")
                .example(IMPORT + "sorted([('a', 2), ('b', 1)], key=operator.itemgetter(1))")
                .body(args -> getter(PyTuple.of(args.get(0)).concat(args.rest())));
    }

    private static PyCallable getter(PySequence keys) {
        return Py.function("itemgetter", (given, named) -> {
            if (given.size() != 1 || !named.isEmpty()) {
                throw TYPE_ERROR.of("itemgetter expected 1 argument, got %d", given.size() + named.size());
            }
            List<Object> found =
                    keys.stream().map(key -> Py.getItem(given.get(0), key)).toList();
            return found.size() == 1 ? found.get(0) : PyTuple.from(found);
        });
    }
}
