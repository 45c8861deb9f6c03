package dev.deckle.interpreter.text;

import dev.deckle.runtime.Budget;

/** Finds one string in another, within the budget. Offsets count chars. */
public final class Search {
    /** The JDK's search can take the product of both lengths and cannot be stopped, so it gets no longer a needle. */
    private static final int PROBE = 16;

    private Search() {}

    /** Polls for having scanned {@code chars}, if they are enough to matter. */
    public static void pollFor(long chars) {
        if (chars > 64) {
            Budget.current().poll(chars >> 2);
        }
    }

    public static int find(String text, String part, int from) {
        String probe = part.length() <= PROBE ? part : part.substring(0, PROBE);
        int at = text.indexOf(probe, from);
        while (at >= 0 && part.length() > PROBE && !text.startsWith(part, at)) {
            Budget.current().poll(part.length() >> 2);
            at = text.indexOf(probe, at + 1);
        }
        pollFor((at < 0 ? text.length() : at + (long) part.length()) - from);
        return at;
    }

    /** The last occurrence that ends by {@code to}. */
    public static int findLast(String text, String part, int to) {
        String probe = part.length() <= PROBE ? part : part.substring(0, PROBE);
        int at = text.lastIndexOf(probe, to - part.length());
        while (at >= 0 && part.length() > PROBE && !text.startsWith(part, at)) {
            Budget.current().poll(part.length() >> 2);
            at = text.lastIndexOf(probe, at - 1);
        }
        pollFor((long) to - at);
        return at;
    }

    /** How often {@code part} occurs, without overlaps. */
    public static long count(String text, String part) {
        if (part.isEmpty()) {
            return CodePoints.of(text).length() + 1L;
        }
        long count = 0;
        for (int at = find(text, part, 0); at >= 0; at = find(text, part, at + part.length())) {
            count++;
        }
        Budget.current().poll(count);
        return count;
    }

    /** Replaces the first {@code limit} occurrences, or all of them if that is negative. */
    public static String replace(String text, String old, String replacement, long limit) {
        TextBuilder out = new TextBuilder();
        Budget budget = Budget.current();
        int copied = 0;
        int at = find(text, old, 0);
        for (long done = 0; at >= 0 && done != limit; done++) {
            budget.poll();
            out.append(text, copied, at).append(replacement);
            copied = at + old.length();
            at = !old.isEmpty() ? find(text, old, copied) : at < text.length() ? text.offsetByCodePoints(at, 1) : -1;
        }
        return out.append(text, copied, text.length()).toString();
    }
}
