package dev.deckle.interpreter.protocol;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.value.PyCallable;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.Budget;
import java.util.Arrays;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A function that Java code makes while a cell runs. What its body captures counts as live memory. */
public final class JavaFunction implements PyCallable {
    private static final int BYTES = 64;

    private final String name;
    private final BiFunction<PyTuple, PyDict, ? extends @Nullable Object> body;

    public JavaFunction(String name, BiFunction<PyTuple, PyDict, ? extends @Nullable Object> body) {
        Budget.current().charge(BYTES);
        this.name = name;
        this.body = body;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Object call(Object[] arguments, String[] keywords) {
        int count = arguments.length - keywords.length;
        PyDict named = new PyDict();
        for (int i = 0; i < keywords.length; i++) {
            named.put(keywords[i], arguments[count + i]);
        }
        PyTuple positional = PyTuple.from(Arrays.asList(arguments).subList(0, count));
        return Budget.deeper(() -> Py.of(body.apply(positional, named)));
    }
}
