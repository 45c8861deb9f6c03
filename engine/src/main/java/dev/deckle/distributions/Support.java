package dev.deckle.distributions;

/** Where a family's values lie: in words, in TeX, and whether they are separate points. */
public record Support(String text, String tex, boolean discrete) {
    public static final Support REAL = continuous("every real number", "x \\in \\mathbb{R}");
    public static final Support NON_NEGATIVE = continuous("0 and above", "x \\ge 0");
    public static final Support POSITIVE = continuous("above 0", "x > 0");
    public static final Support UNIT = continuous("from 0 to 1", "0 \\le x \\le 1");
    public static final Support COUNTS = discrete("0, 1, 2, ...", "k \\in \\{0, 1, 2, \\dots\\}");

    public static Support continuous(String text, String tex) {
        return new Support(text, tex, false);
    }

    public static Support discrete(String text, String tex) {
        return new Support(text, tex, true);
    }
}
