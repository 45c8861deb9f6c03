package dev.deckle.syntax;

/** The operators that stand before one operand. */
public enum Prefix {
    NEGATE("-"),
    PLUS("+"),
    INVERT("~"),
    NOT("not");

    private final String symbol;

    Prefix(String symbol) {
        this.symbol = symbol;
    }

    public String symbol() {
        return symbol;
    }
}
