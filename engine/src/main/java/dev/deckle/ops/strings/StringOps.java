package dev.deckle.ops.strings;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;

import com.google.common.hash.Hashing;
import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.ops.kernel.DTypes;
import dev.deckle.ops.kernel.Moves;
import dev.deckle.runtime.Bytes;
import dev.deckle.runtime.Parallel;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import java.util.Locale;

/** Ops that take each string by itself and keep the shape. */
public final class StringOps {
    /** No change of case makes UTF-8 longer than this many times, and neither does replacing a bad byte. */
    private static final int CASE_GROWTH = 3;

    private StringOps() {}

    /** The number of bytes, or with {@code inCharacters} of UTF-8 characters, as int32. */
    public static Tensor length(Tensor x, boolean inCharacters) {
        if (inCharacters) {
            return Texts.measure("length", x, DType.INT32, UnicodeStrings::length);
        }
        Object[] texts = Texts.elements("length", x);
        int[] lengths = Sizes.newInts(texts.length);
        Parallel.forChunks(texts.length, (from, to) -> {
            for (int i = from; i < to; i++) {
                lengths[i] = ((Bytes) texts[i]).length();
            }
        });
        return Tensor.of(x.shape(), Buffer.wrap(lengths));
    }

    /** Changes ASCII letters, or with {@code unicode} all letters of UTF-8 text. */
    public static Tensor lower(Tensor x, boolean unicode) {
        return unicode
                ? Texts.map(
                        "lower",
                        x,
                        CASE_GROWTH,
                        text -> Bytes.utf8(text.toString().toLowerCase(Locale.ROOT)))
                : Texts.map("lower", x, 1, text -> withCaseFlipped(text, 'A', 'Z'));
    }

    public static Tensor upper(Tensor x, boolean unicode) {
        return unicode
                ? Texts.map(
                        "upper",
                        x,
                        CASE_GROWTH,
                        text -> Bytes.utf8(text.toString().toUpperCase(Locale.ROOT)))
                : Texts.map("upper", x, 1, text -> withCaseFlipped(text, 'a', 'z'));
    }

    private static Bytes withCaseFlipped(Bytes text, char first, char last) {
        byte[] changed = null;
        byte[] bytes = text.array();
        for (int i = 0; i < bytes.length; i++) {
            if (bytes[i] >= first && bytes[i] <= last) {
                changed = changed == null ? bytes.clone() : changed;
                changed[i] = (byte) (bytes[i] ^ ('a' - 'A'));
            }
        }
        return changed == null ? text : Bytes.wrap(changed);
    }

    /** Without the ASCII space at each end. */
    public static Tensor strip(Tensor x) {
        return Texts.map("strip", x, 1, StringOps::stripped);
    }

    static Bytes stripped(Bytes text) {
        byte[] bytes = text.array();
        int from = 0;
        int to = bytes.length;
        while (from < to && Texts.isSpace(bytes[from])) {
            from++;
        }
        while (from < to && Texts.isSpace(bytes[to - 1])) {
            to--;
        }
        return text.slice(from, to);
    }

    /**
     * Up to {@code lengths} bytes or characters from {@code positions}; all three broadcast. A negative position counts
     * from the end, and a negative length takes the rest.
     */
    public static Tensor substring(Tensor x, Tensor positions, Tensor lengths, boolean inCharacters) {
        DTypes.requireInteger("substr's pos", positions);
        DTypes.requireInteger("substr's len", lengths);
        Shape shape = Broadcast.shape(Broadcast.shape(x.shape(), positions.shape()), lengths.shape());
        Tensor all = Moves.broadcast(x, shape);
        Object[] texts = Texts.elements("substr", all);
        Buffer starts = (positions.size() == 1 ? positions : Moves.broadcast(positions, shape)).buffer();
        Buffer counts = (lengths.size() == 1 ? lengths : Moves.broadcast(lengths, shape)).buffer();
        long bytes = 0;
        for (int i = 0; i < texts.length; i++) {
            long count = counts.getLong(counts.size() == 1 ? 0 : i);
            int length = ((Bytes) texts[i]).length();
            bytes += count < 0 || count >= length ? length : Math.min(length, count * (inCharacters ? 4 : 1));
        }
        return Texts.make(shape, bytes, i -> {
            Bytes text = (Bytes) texts[i];
            int length = inCharacters ? UnicodeStrings.length(text) : text.length();
            long position = starts.getLong(starts.size() == 1 ? 0 : i);
            if (position < -length || position > length) {
                throw INVALID_ARGUMENT.of(
                        "pos %d is outside %s, which has %d %s",
                        position, Texts.describe(all, i), length, inCharacters ? "characters" : "bytes");
            }
            int from = (int) (position < 0 ? position + length : position);
            long count = counts.getLong(counts.size() == 1 ? 0 : i);
            int taken = count < 0 ? length - from : (int) Math.min(count, length - from);
            if (!inCharacters) {
                return text.slice(from, from + taken);
            }
            int start = UnicodeStrings.skip(text, 0, from);
            return text.slice(start, UnicodeStrings.skip(text, start, taken));
        });
    }

    /** FarmHash's 64-bit fingerprint of each string, modulo {@code buckets}, as int64. */
    public static Tensor hashBucket(Tensor x, long buckets) {
        if (buckets < 1) {
            throw INVALID_ARGUMENT.of("num_buckets must be 1 or more, not %d", buckets);
        }
        return Texts.measure(
                "to_hash_bucket_fast",
                x,
                DType.INT64,
                text -> Long.remainderUnsigned(
                        Hashing.farmHashFingerprint64().hashBytes(text.array()).asLong(), buckets));
    }
}
