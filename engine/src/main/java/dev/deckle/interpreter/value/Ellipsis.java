package dev.deckle.interpreter.value;

/** Python's {@code ...}. */
public enum Ellipsis {
    ELLIPSIS;

    @Override
    public String toString() {
        return "Ellipsis";
    }
}
