package dev.deckle.benchmarks;

/** Python statements to time, and those that prepare for them. Both may use the names of {@code inputs.py}. */
record Workload(String setup, String timed) {
    /** Whether it depends on how the values are spread over rows. */
    boolean hasRows() {
        return setup.contains("table(") || setup.contains("partition.");
    }
}
