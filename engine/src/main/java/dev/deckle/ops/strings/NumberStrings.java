package dev.deckle.ops.strings;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Strings;
import dev.deckle.runtime.Bytes;
import dev.deckle.runtime.FloatText;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorFormat;
import java.util.Locale;
import java.util.regex.Pattern;
import tools.jackson.core.io.NumberInput;

/** Numbers read from strings, and written as them. */
public final class NumberStrings {
    private static final int LONGEST_NUMBER = 32;
    private static final Pattern HEXADECIMAL =
            Pattern.compile("[-+]?0x([0-9a-f]++\\.?+[0-9a-f]*+|\\.[0-9a-f]++)(p[-+]?\\d++)?");

    private NumberStrings() {}

    /** Reads each string, which may have space around it, as one number. */
    public static Tensor parse(Tensor x, DType dtype) {
        Object[] texts = Texts.elements("to_number", x);
        if (!dtype.isNumeric()) {
            throw TYPE_ERROR.of("strings can be read as integers or floats, not as %s", dtype);
        }
        Buffer numbers = Buffer.allocate(dtype, texts.length);
        Texts.forEach(texts.length, Texts.totalLength(texts), i -> {
            String text = new String(StringOps.stripped((Bytes) texts[i]).array(), ISO_8859_1);
            try {
                if (dtype.isFloating()) {
                    numbers.setDouble(i, real(text, dtype == DType.FLOAT32));
                } else {
                    numbers.setLong(i, integer(text, dtype));
                }
            } catch (NumberFormatException e) {
                throw INVALID_ARGUMENT.of(
                        "%s is not %s",
                        Texts.describe(x, i), dtype.isFloating() ? "a number" : "a whole number that fits " + dtype);
            }
        });
        return Tensor.of(x.shape(), numbers);
    }

    private static long integer(String text, DType dtype) {
        long value = Long.parseLong(text);
        if (value < dtype.minInteger() || value > dtype.maxInteger()) {
            throw new NumberFormatException();
        }
        return value;
    }

    private static double real(String text, boolean single) {
        String plain = text;
        if (!isDecimal(text)) {
            plain = text.toLowerCase(Locale.ROOT);
            String word = plain.startsWith("-") || plain.startsWith("+") ? plain.substring(1) : plain;
            if (word.equals("nan")) {
                return Double.NaN;
            } else if (word.equals("inf") || word.equals("infinity")) {
                return plain.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
            } else if (!HEXADECIMAL.matcher(plain).matches()) {
                throw new NumberFormatException();
            }
            plain += plain.contains("p") ? "" : "p0";
        }
        return single ? NumberInput.parseFloat(plain, true) : NumberInput.parseDouble(plain, true);
    }

    /** Java's parser also takes endings such as "1f" and control characters around a number, which this leaves out. */
    private static boolean isDecimal(String text) {
        char last = text.isEmpty() ? 0 : text.charAt(text.length() - 1);
        return (last == '.' || (last >= '0' && last <= '9'))
                && text.charAt(0) > ' '
                && text.indexOf('x') < 0
                && text.indexOf('X') < 0;
    }

    /** Each value as Python's {@code str} writes it. */
    public static Tensor shortest(Tensor x) {
        return Texts.make(
                x.shape(), (long) LONGEST_NUMBER * x.size(), i -> Bytes.utf8(TensorFormat.element(x.buffer(), i)));
    }

    /**
     * A conversion of C's {@code printf}.
     *
     * @param notation 'f', 'e' or 'g'
     * @param precision negative for the usual 6
     * @param flag one of " +-0#", or empty
     */
    public record Format(char notation, int precision, int width, String flag) {
        public static final Format PLAIN = new Format('f', -1, -1, "");

        public Format {
            if (flag.length() > 1 || !" +-0#".contains(flag)) {
                throw INVALID_ARGUMENT.of("fill must be one of ' ', '+', '-', '0' and '#', not '%s'", flag);
            }
        }

        /** One element of a buffer. */
        public String apply(Buffer values, int index) {
            if (values.dtype() == DType.BOOL) {
                return values.get(index).toString();
            } else if (values.dtype().isInteger()) {
                String digits = Long.toString(values.getLong(index));
                return digits.startsWith("-") ? padded(true, digits.substring(1), true) : padded(false, digits, true);
            }
            double value = values.getDouble(index);
            double magnitude = Math.abs(value);
            int places = precision < 0 ? 6 : precision;
            boolean keepPoint = flag.equals("#");
            String digits = !Double.isFinite(value)
                    ? FloatText.repr(magnitude)
                    : switch (notation) {
                        case 'e' -> FloatText.scientific(magnitude, places, keepPoint);
                        case 'g' -> FloatText.general(magnitude, Math.max(places, 1), keepPoint, false);
                        default -> FloatText.fixed(magnitude, places, keepPoint);
                    };
            return padded(FloatText.isNegative(value), digits, Double.isFinite(value));
        }

        private String padded(boolean negative, String digits, boolean finite) {
            String sign = negative ? "-" : flag.equals("+") || flag.equals(" ") ? flag : "";
            return flag.equals("0") && finite
                    ? sign + Strings.padStart(digits, width - sign.length(), '0')
                    : justified(sign + digits);
        }

        private String justified(String text) {
            return flag.equals("-") ? Strings.padEnd(text, width, ' ') : Strings.padStart(text, width, ' ');
        }
    }

    /** Each value as {@code printf} writes it. Strings are only padded. */
    public static Tensor format(Tensor x, Format format) {
        DType dtype = x.dtype();
        if (dtype == DType.VARIANT || (!dtype.isFloating() && (format.precision() >= 0 || format.notation() != 'f'))) {
            throw INVALID_ARGUMENT.of(
                    "as_string cannot write %s so: precision, scientific and shortest are for floats", dtype);
        }
        long each = (long) LONGEST_NUMBER + Math.max(format.width(), 0) + Math.max(format.precision(), 0);
        if (dtype == DType.STRING) {
            Object[] texts = x.buffer().objects();
            return Texts.make(
                    x.shape(),
                    Texts.totalLength(texts) + each * x.size(),
                    i -> Bytes.wrap(format.justified(new String(((Bytes) texts[i]).array(), ISO_8859_1))
                            .getBytes(ISO_8859_1)));
        }
        return Texts.make(x.shape(), each * x.size(), i -> Bytes.utf8(format.apply(x.buffer(), i)));
    }
}
