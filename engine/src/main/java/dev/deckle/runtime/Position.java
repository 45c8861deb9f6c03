package dev.deckle.runtime;

/**
 * A stretch of source code. Lines and columns count from 1, columns in code points; the end is exclusive.
 *
 * @param source names the cell or request that holds the code
 */
public record Position(String source, int line, int column, int endLine, int endColumn) {}
