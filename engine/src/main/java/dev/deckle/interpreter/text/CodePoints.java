package dev.deckle.interpreter.text;

import static dev.deckle.runtime.ErrorKind.LIMIT_EXCEEDED;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.math.LongMath;
import dev.deckle.interpreter.value.PyIterator;
import dev.deckle.interpreter.value.PyRange;
import dev.deckle.interpreter.value.PySlice;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Census;
import dev.deckle.runtime.Evaluation;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Indexes a Java string as Python does, by code point. */
public final class CodePoints {
    /** Scanning a string this short costs less than remembering it. */
    private static final int SHORT = 32;

    private static final int[] NO_PAIRS = {};
    private static final String[] LATIN =
            IntStream.range(0, 256).mapToObj(Character::toString).toArray(String[]::new);
    /** A loop asks about the same few strings again and again; this keeps each answer constant in time. */
    private static final Evaluation.Slot<Scanned[]> RECENT = new Evaluation.Slot<>(Scanned[].class);

    private static final int REMEMBERED = 4;

    private record Scanned(WeakReference<String> text, CodePoints index) {}

    /** The positions, in code points, of the characters that take two chars. */
    private final int[] pairs;

    private final int length;

    private CodePoints(String text) {
        length = text.codePointCount(0, text.length());
        pairs = length == text.length() ? NO_PAIRS : allocate(text.length() - length);
        for (int found = 0, offset = 0; found < pairs.length; offset++) {
            if (Character.isSupplementaryCodePoint(text.codePointAt(offset))) {
                pairs[found] = offset - found;
                found++;
            }
        }
    }

    private static int[] allocate(int count) {
        Budget.current().charge((long) Integer.BYTES * count);
        return new int[count];
    }

    @SuppressWarnings({"ReferenceEquality", "StringEquality"}) // Comparing contents would be the scan that this avoids.
    public static CodePoints of(String text) {
        if (text.length() <= SHORT) {
            return new CodePoints(text);
        }
        Evaluation evaluation = Evaluation.current();
        Scanned[] recent = evaluation.get(RECENT);
        if (recent == null) {
            recent = new Scanned[REMEMBERED];
            evaluation.set(RECENT, recent);
        }
        for (Scanned scanned : recent) {
            if (scanned != null && scanned.text().get() == text) {
                return scanned.index();
            }
        }
        evaluation.budget().poll(text.length() >> 4);
        CodePoints index = new CodePoints(text);
        System.arraycopy(recent, 0, recent, 1, REMEMBERED - 1);
        recent[0] = new Scanned(new WeakReference<>(text), index);
        return index;
    }

    public int length() {
        return length;
    }

    /** The char offset of the code point at {@code index}. */
    public int offset(long index) {
        int found = Arrays.binarySearch(pairs, (int) index);
        return (int) index + (found < 0 ? -found - 1 : found);
    }

    /** The index of the code point at a char offset. */
    public int index(int offset) {
        int before = 0;
        for (int after = pairs.length; before < after; ) {
            int middle = (before + after) >>> 1;
            if (pairs[middle] + middle < offset) {
                before = middle + 1;
            } else {
                after = middle;
            }
        }
        return offset - before;
    }

    /** The string of one character. */
    public static String character(int codePoint) {
        return codePoint < LATIN.length ? LATIN[codePoint] : charged(Character.toString(codePoint));
    }

    /** As {@link #character}, for a number that code has given. */
    public static String checkedCharacter(long number) {
        if (number < 0 || number > Character.MAX_CODE_POINT) {
            throw VALUE_ERROR.of("%d is not the number of a character; use 0 to 0x10FFFF", number);
        }
        return character((int) number);
    }

    public static String slice(String text, PySlice slice) {
        CodePoints index = of(text);
        PyRange picked = slice.over(index.length);
        if (picked.isEmpty()) {
            return "";
        } else if (picked.step() == 1) {
            return substring(text, index.offset(picked.start()), index.offset(picked.stop()));
        }
        int count = (int) picked.length();
        reserve(count);
        StringBuilder result = new StringBuilder(count);
        for (int i = 0; i < count; i++) {
            result.appendCodePoint(text.codePointAt(index.offset(picked.at(i))));
        }
        return result.toString();
    }

    /** {@code String.substring}, charged. */
    public static String substring(String text, int from, int to) {
        if (to - from < text.length()) {
            reserve(to - from);
        }
        return text.substring(from, to);
    }

    public static String repeat(String text, long times) {
        if (times <= 0 || text.isEmpty()) {
            return "";
        }
        reserve(LongMath.saturatedMultiply(text.length(), times));
        return text.repeat((int) times);
    }

    /** As {@link #repeat}, for filling that will be copied a few times on its way into a result. */
    public static String padding(String fill, long times) {
        if (times > 0) {
            reserve(LongMath.saturatedMultiply(4L * fill.length(), times));
        }
        return repeat(fill, times);
    }

    public static String concat(String left, String right) {
        reserve((long) left.length() + right.length());
        return left.concat(right);
    }

    /** Call before making a string of {@code chars}. */
    public static void reserve(long chars) {
        Budget.current().charge(Census.textBytes(Math.min(chars, Long.MAX_VALUE / 4)));
        if (chars >= 1 << 30) {
            throw LIMIT_EXCEEDED.of("a string cannot hold %,d characters; use less data", chars);
        }
    }

    /** Charges for a string that is made already, which suits one no longer than a few times its source. */
    public static String charged(String text) {
        reserve(text.length());
        return text;
    }

    /** Orders by code point, where Java's own order puts the characters past U+FFFF before U+E000. */
    public static int compare(String left, String right) {
        int common = Math.min(left.length(), right.length());
        if (common > SHORT) {
            Budget.current().poll(common >> 4);
        }
        for (int i = 0; i < common; i++) {
            if (left.charAt(i) != right.charAt(i)) {
                return Integer.compare(left.codePointAt(i), right.codePointAt(i));
            }
        }
        return Integer.compare(left.length(), right.length());
    }

    public static PyIterator iterator(String text) {
        return new PyIterator("str_iterator") {
            private int offset;

            @Override
            public @Nullable Object next() {
                if (offset == text.length()) {
                    return null;
                }
                int codePoint = text.codePointAt(offset);
                offset += Character.charCount(codePoint);
                return character(codePoint);
            }
        };
    }
}
