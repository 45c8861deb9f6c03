package dev.deckle.ops.strings;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.ops.kernel.DTypes;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Bytes;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import java.nio.charset.Charset;
import java.util.Arrays;

/** Encoded strings as code points, and the other way. */
public final class UnicodeStrings {
    private static final int BAD = -1;

    private UnicodeStrings() {}

    /** How characters are written as bytes. */
    public enum Encoding {
        UTF_8,
        UTF_16BE,
        UTF_32BE;

        private final Charset charset = Charset.forName(name().replace('_', '-'));
    }

    /** What becomes of bytes that are no character, and of numbers that are no code point. */
    public enum OnError {
        STRICT,
        REPLACE,
        IGNORE
    }

    /** With {@code replacesControls}, the characters below the space count as errors too. */
    public record Errors(OnError action, int replacement, boolean replacesControls) {
        public Errors {
            if (!Character.isValidCodePoint(replacement)) {
                throw INVALID_ARGUMENT.of("replacement_char = %d is not a code point", replacement);
            }
        }
    }

    /** The characters of each string as a new last dimension, and the byte at which each begins, as int64. */
    public record Decoded(Tensor characters, Tensor offsets) {}

    /** The number of bytes that begin a character. */
    public static int length(Bytes text) {
        int count = 0;
        for (byte b : text.array()) {
            count += continues(b) ? 0 : 1;
        }
        return count;
    }

    /** The offset that is {@code characters} on from {@code from}. */
    static int skip(Bytes text, int from, int characters) {
        int at = from;
        for (int left = characters; left > 0 && at < text.length(); left--) {
            do {
                at++;
            } while (at < text.length() && continues(text.array()[at]));
        }
        return at;
    }

    private static boolean continues(byte b) {
        return (b & 0xC0) == 0x80;
    }

    /** Each string's code points, as int32. */
    public static Tensor decode(Tensor x, Encoding encoding, Errors errors) {
        return decode(x, encoding, errors, false).characters();
    }

    public static Decoded decodeWithOffsets(Tensor x, Encoding encoding, Errors errors) {
        return decode(x, encoding, errors, true);
    }

    private static Decoded decode(Tensor x, Encoding encoding, Errors errors, boolean withOffsets) {
        Object[] texts = Texts.elements("unicode_decode", x);
        long bytes = Texts.totalLength(texts);
        // The result is at least this large, which is known before the strings are read.
        Budget.current().charge(bytes);
        int[] lengths = Sizes.newInts(texts.length + 1L);
        Texts.forEach(texts.length, bytes, i -> {
            for (Cursor cursor = new Cursor(x, i, encoding, errors); cursor.next(); ) {
                lengths[i + 1]++;
            }
        });
        RowPartition rows = RowPartition.accumulate(lengths);
        int[] points = Sizes.newInts(rows.nvals());
        Buffer offsets = Buffer.allocate(DType.INT64, withOffsets ? rows.nvals() : 0);
        Texts.forEach(texts.length, bytes, i -> {
            Cursor cursor = new Cursor(x, i, encoding, errors);
            for (int at = rows.start(i); cursor.next(); at++) {
                points[at] = cursor.point;
                if (withOffsets) {
                    offsets.longs()[at] = cursor.start;
                }
            }
        });
        Shape shape = Texts.withRows(x.shape(), rows);
        return new Decoded(
                Tensor.of(shape, Buffer.wrap(points)), Tensor.of(withOffsets ? shape : Shape.of(0), offsets));
    }

    /** Each code point as a string of its own. */
    public static Tensor characters(Tensor points, Encoding encoding, Errors errors) {
        return encode(points, points.shape(), RowPartition.uniform(points.size(), 1), encoding, errors);
    }

    /** A string for each innermost row of code points. */
    public static Tensor encode(Tensor points, Encoding encoding, Errors errors) {
        if (points.rank() == 0) {
            throw VALUE_ERROR.of("unicode_encode needs a row of code points, not a scalar");
        }
        Shape shape = points.shape();
        return encode(points, shape.prefix(shape.rank() - 1), shape.level(shape.rank() - 1), encoding, errors);
    }

    private static Tensor encode(Tensor points, Shape shape, RowPartition rows, Encoding encoding, Errors errors) {
        DTypes.requireInteger("unicode_encode", points);
        Buffer values = points.buffer();
        return Texts.make(shape, 4L * points.size(), row -> {
            if (encoding == Encoding.UTF_8 && rows.length(row) == 1 && values.getLong(rows.start(row)) >>> 7 == 0) {
                return Splits.singleByte((byte) values.getLong(rows.start(row)));
            }
            StringBuilder text = new StringBuilder(rows.length(row));
            for (int i = rows.start(row); i < rows.start(row + 1); i++) {
                long point = values.getLong(i);
                if (isCharacter(point)) {
                    text.appendCodePoint((int) point);
                } else if (errors.action() == OnError.REPLACE) {
                    text.appendCodePoint(errors.replacement());
                } else if (errors.action() == OnError.STRICT) {
                    throw INVALID_ARGUMENT.of(
                            "%d at %s is not the code point of a character",
                            point, Arrays.toString(points.shape().indexOf(i, points.rank())));
                }
            }
            return Bytes.wrap(text.toString().getBytes(encoding.charset));
        });
    }

    /** Whether it is a code point, and neither a surrogate nor one of those that Unicode sets aside. */
    private static boolean isCharacter(long point) {
        return point >= 0
                && point <= Character.MAX_CODE_POINT
                && (point < Character.MIN_SURROGATE || point > Character.MAX_SURROGATE)
                && (point < 0xFDD0 || point > 0xFDEF)
                && (point & 0xFFFE) != 0xFFFE;
    }

    /** Steps through a string's characters. The JDK's decoder tells neither their offsets nor the errors apart. */
    private static final class Cursor {
        private final Tensor source;
        private final int index;
        private final byte[] bytes;
        private final Encoding encoding;
        private final Errors errors;
        private int start;
        private int end;
        private int point;

        Cursor(Tensor source, int index, Encoding encoding, Errors errors) {
            this.source = source;
            this.index = index;
            this.bytes = ((Bytes) source.buffer().objects()[index]).array();
            this.encoding = encoding;
            this.errors = errors;
        }

        boolean next() {
            while (end < bytes.length) {
                start = end;
                point = encoding != Encoding.UTF_8
                        ? readWide()
                        : bytes[end++] >= 0 ? bytes[start] : readRest(bytes[start] & 0xFF);
                if (point == BAD && errors.action() == OnError.STRICT) {
                    throw INVALID_ARGUMENT.of(
                            "%s is not %s at byte %d", Texts.describe(source, index), encoding.charset, start);
                } else if (point != BAD && (point >= ' ' || !errors.replacesControls())) {
                    return true;
                } else if (errors.action() != OnError.IGNORE) {
                    point = errors.replacement();
                    return true;
                }
            }
            return false;
        }

        private int readWide() {
            int first = readUnit(encoding == Encoding.UTF_16BE ? 2 : 4);
            if (first < Character.MIN_SURROGATE || first > Character.MAX_SURROGATE) {
                return Character.isValidCodePoint(first) ? first : BAD;
            }
            boolean paired = encoding == Encoding.UTF_16BE
                    && Character.isHighSurrogate((char) first)
                    && end + 2 <= bytes.length
                    && Character.isLowSurrogate((char) (bytes[end] << 8));
            return paired ? Character.toCodePoint((char) first, (char) readUnit(2)) : BAD;
        }

        private int readUnit(int width) {
            int unit = 0;
            for (int i = 0; i < width; i++) {
                if (end == bytes.length) {
                    return BAD;
                }
                unit = (unit << 8) | (bytes[end++] & 0xFF);
            }
            return unit;
        }

        /** Takes as many bytes as could belong to a character that begins with {@code lead}. */
        private int readRest(int lead) {
            if (lead < 0xC2 || lead > 0xF4) {
                return BAD;
            }
            int more = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
            int value = lead & (0x3F >> more);
            // The second byte's range rules out overlong forms, surrogates and what lies past the last code point.
            int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
            int most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
            for (; more > 0; more--, least = 0x80, most = 0xBF) {
                if (end == bytes.length || (bytes[end] & 0xFF) < least || (bytes[end] & 0xFF) > most) {
                    return BAD;
                }
                value = (value << 6) | (bytes[end++] & 0x3F);
            }
            return value;
        }
    }
}
