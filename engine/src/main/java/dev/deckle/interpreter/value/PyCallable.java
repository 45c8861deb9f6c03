package dev.deckle.interpreter.value;

/** A value that can be called. */
public interface PyCallable {
    /** The name that messages give it. */
    String name();

    /**
     * Calls it. The callee may keep {@code arguments} but does not change it.
     *
     * @param arguments the positional arguments, and then one for each keyword
     */
    Object call(Object[] arguments, String[] keywords);
}
