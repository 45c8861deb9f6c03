package dev.deckle.interpreter.protocol;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import com.google.common.base.Splitter;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Hook;
import dev.deckle.interpreter.registry.PyType;
import dev.deckle.interpreter.value.PyCallable;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.syntax.Operator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Operators under their method names, as in {@code sorted(keys, key=table.__getitem__)}. */
final class SpecialMethods {
    /** @param hook what the type must have for the method to exist */
    private record Special(Hook<?> hook, int arity, BiFunction<Object, PyTuple, Object> body) {}

    private static final Map<String, Special> BY_NAME = new HashMap<>();

    static {
        BY_NAME.put("__len__", new Special(Hook.LENGTH, 0, (self, args) -> Py.length(self)));
        BY_NAME.put("__iter__", new Special(Hook.ITERATE, 0, (self, args) -> Py.iterator(self)));
        BY_NAME.put("__getitem__", new Special(Hook.GET_ITEM, 1, (self, args) -> Py.getItem(self, args.get(0))));
        BY_NAME.put("__contains__", new Special(Hook.ITERATE, 1, (self, args) -> Py.contains(self, args.get(0))));
        BY_NAME.put("__repr__", new Special(Hook.REPR, 0, (self, args) -> Py.repr(self)));
        BY_NAME.put("__str__", new Special(Hook.REPR, 0, (self, args) -> Py.str(self)));
        // In the order of Operator's constants.
        Iterator<Operator> operators = EnumSet.allOf(Operator.class).iterator();
        for (String stem : Splitter.on(' ')
                .split("add sub mul matmul truediv floordiv mod pow lshift rshift and or xor eq ne lt le gt ge")) {
            Operator operator = operators.next();
            BY_NAME.put(
                    "__" + stem + "__",
                    new Special(Hook.binary(operator), 1, (self, args) -> Py.binary(operator, self, args.get(0))));
            BY_NAME.put(
                    "__r" + stem + "__",
                    new Special(Hook.reflected(operator), 1, (self, args) -> Py.binary(operator, args.get(0), self)));
        }
    }

    private SpecialMethods() {}

    static @Nullable PyCallable find(Object self, PyType type, String name) {
        Special special = BY_NAME.get(name);
        if (special == null || type.hook(special.hook()) == null) {
            return null;
        }
        return new JavaFunction(name, (arguments, keywords) -> {
            if (arguments.size() != special.arity() || !keywords.isEmpty()) {
                throw TYPE_ERROR.of("%s() takes %d positional arguments and no others", name, special.arity());
            }
            return special.body().apply(self, arguments);
        });
    }
}
