package dev.deckle.runtime;

import java.time.Duration;

/**
 * What one evaluation may spend.
 *
 * @param cpuTime processor time over all threads, so that the machine's load changes no outcome
 * @param memoryBytes memory that is live at one time, counting what its session retains
 * @param depth nested calls
 * @param outputChars printed text
 */
public record Limits(Duration cpuTime, long memoryBytes, int depth, long outputChars) {
    /** For Java callers, who answer for their own loops. */
    public static final Limits NONE = new Limits(Duration.ofDays(36_500), Long.MAX_VALUE / 4, 1000, Long.MAX_VALUE);

    /** One person's own machine: 30 s, and half of the heap, which leaves room for an op's temporaries. */
    public static Limits personal() {
        return new Limits(Duration.ofSeconds(30), Runtime.getRuntime().maxMemory() / 2, 1000, 1_000_000);
    }

    public Limits withCpuTime(Duration time) {
        return new Limits(time, memoryBytes, depth, outputChars);
    }

    public Limits withMemoryBytes(long bytes) {
        return new Limits(cpuTime, bytes, depth, outputChars);
    }
}
