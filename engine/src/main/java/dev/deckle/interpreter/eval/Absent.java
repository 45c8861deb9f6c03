package dev.deckle.interpreter.eval;

import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;

import dev.deckle.interpreter.value.PyCallable;
import dev.deckle.runtime.DeckleException;

/** What an import gives for a module or name that Deckle does not have. Any use of it is NotSupported. */
public record Absent(String path, String advice) implements PyCallable {
    public DeckleException refusal() {
        return NOT_SUPPORTED.of("%s is not built in Deckle; %s", path, advice);
    }

    @Override
    public String name() {
        return path;
    }

    @Override
    public Object call(Object[] arguments, String[] keywords) {
        throw refusal();
    }
}
