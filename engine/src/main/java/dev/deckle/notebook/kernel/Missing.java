package dev.deckle.notebook.kernel;

/**
 * Stands for what a failed cell would have made.
 *
 * @param cause the cell whose own fault it is: {@code cell}, or the one that it waits for
 */
record Missing(String cell, String cause) {
    /** The error of a cell that needs it as {@code name}. */
    Failure failure(String name) {
        String detail = cell.equals(cause)
                ? "'%s' comes from cell %s, which failed; this cell waits for it".formatted(name, cell)
                : "'%s' comes from cell %s, which waits for cell %s; so does this one".formatted(name, cell, cause);
        return new Failure(Failure.WAITING, detail, null, cause);
    }
}
