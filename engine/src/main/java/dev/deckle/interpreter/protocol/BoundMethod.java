package dev.deckle.interpreter.protocol;

import dev.deckle.interpreter.registry.Builtin;
import dev.deckle.interpreter.value.PyCallable;

/** A method together with its receiver: the value of {@code items.append}. */
public record BoundMethod(Object self, Builtin method) implements PyCallable {
    @Override
    public String name() {
        return method.name();
    }

    @Override
    public Object call(Object[] arguments, String[] keywords) {
        return method.invoke(self, arguments, keywords);
    }
}
