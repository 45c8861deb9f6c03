package dev.deckle.tensor;

import com.google.common.base.Strings;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Bytes;
import dev.deckle.runtime.FloatText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Tensors as text, character for character as TensorFlow and NumPy write them. */
public final class TensorFormat {
    private static final String ARRAY = "array(";

    private TensorFormat() {}

    /** What {@code print} shows. */
    public static String str(Tensor x) {
        if (x.isRagged()) {
            return repr(x);
        }
        return "tf.Tensor(" + ownLines(arrayStr(x, TensorFormat::bytes)) + ", shape=" + x.shape() + ", dtype="
                + x.dtype() + ")";
    }

    /** What a cell shows as its value. */
    public static String repr(Tensor x) {
        return x.isRagged()
                ? "<tf.RaggedTensor " + new RaggedText(x).text() + ">"
                : "<tf.Tensor: shape=" + x.shape() + ", dtype=" + x.dtype() + ", " + content(x) + ">";
    }

    public static String variable(String name, Tensor value) {
        return "<tf.Variable '" + name + "' shape=" + value.shape() + " dtype=" + value.dtype() + ", " + content(value)
                + ">";
    }

    private static String content(Tensor x) {
        if (x.dtype() == DType.VARIANT) {
            return "value=" + ownLines(arrayStr(x, TensorFormat::bytes));
        } else if (x.rank() == 0) {
            return "numpy=" + (x.item() instanceof Double value ? FloatText.repr(value) : element(x.buffer(), 0));
        }
        return "numpy="
                + ownLines(arrayRepr(
                        x, x.dtype() == DType.STRING ? "object" : x.dtype().toString(), TensorFormat::bytes));
    }

    private static String ownLines(String text) {
        return text.indexOf('\n') < 0 ? text : "\n" + text;
    }

    /** NumPy's {@code str} of a dense tensor's values, with each string as {@code quote} writes it. */
    public static String arrayStr(Tensor x, Function<Bytes, String> quote) {
        return x.rank() == 0 ? element(x.buffer(), 0) : aligned(x, quote, " ", 0, ArrayLayout.LINE_WIDTH);
    }

    /** NumPy's {@code repr}, which names the dtype as {@code dtypeName} unless the values imply it. */
    public static String arrayRepr(Tensor x, String dtypeName, Function<Bytes, String> quote) {
        String values = ARRAY + aligned(x, quote, ", ", ARRAY.length(), ArrayLayout.LINE_WIDTH - 1);
        List<String> extras = new ArrayList<>();
        if (x.size() == 0 ? x.rank() > 1 : x.size() > ArrayLayout.MOST_SHOWN_WHOLE) {
            extras.add("shape=" + x.shape());
        }
        if (x.size() == 0 || !List.of(DType.FLOAT64, DType.INT64, DType.BOOL).contains(x.dtype())) {
            extras.add("dtype=" + dtypeName);
        }
        return closed(values, extras);
    }

    /** NumPy's {@code str} of a vector of {@code count} objects. */
    public static String objectsStr(int count, IntFunction<String> item) {
        return vectorLayout(count).text(0, item, " ", 0, ArrayLayout.LINE_WIDTH);
    }

    /** NumPy's {@code repr} of a vector of {@code count} objects. */
    public static String objectsRepr(int count, IntFunction<String> item) {
        String values = vectorLayout(count).text(0, item, ", ", ARRAY.length(), ArrayLayout.LINE_WIDTH - 1);
        return closed(ARRAY + values, List.of("dtype=object"));
    }

    private static ArrayLayout vectorLayout(int count) {
        return ArrayLayout.ofSize(Shape.of(count).levels(), count);
    }

    private static String closed(String values, List<String> extras) {
        if (extras.isEmpty()) {
            return values + ")";
        }
        String ending = String.join(", ", extras) + ")";
        int column = values.length() - values.lastIndexOf('\n');
        boolean fits = column + 1 + ending.length() <= ArrayLayout.LINE_WIDTH;
        return values + (fits ? ", " : ",\n" + " ".repeat(ARRAY.length())) + ending;
    }

    private static String aligned(Tensor x, Function<Bytes, String> quote, String separator, int indent, int width) {
        if (x.size() == 0) {
            return "[]";
        }
        Buffer values = x.buffer();
        ArrayLayout layout = ArrayLayout.ofSize(x.shape().levels(), x.size());
        IntStream shown = Arrays.stream(layout.shownItems(0));
        IntFunction<String> item;
        if (x.dtype().isFloating()) {
            FloatColumn column =
                    new FloatColumn(shown.mapToDouble(values::getDouble).toArray(), x.dtype() == DType.FLOAT32);
            item = i -> column.format(values.getDouble(i));
        } else if (x.dtype().isObject()) {
            item = i -> values.get(i) instanceof Bytes text ? quote.apply(text) : element(values, i);
        } else {
            int widest = x.dtype() == DType.BOOL && x.rank() > 0
                    ? "False".length()
                    : shown.map(i -> element(values, i).length()).max().orElse(0);
            item = i -> Strings.padStart(element(values, i), widest, ' ');
        }
        return layout.text(0, item, separator, indent, width);
    }

    /** Values in brackets with no alignment or wrapping, as {@code tf.print} has them. */
    public static String summary(Tensor x, int edgeItems, IntFunction<String> item) {
        return new ArrayLayout(x.shape().levels(), edgeItems).text(0, item, " ", 0, Integer.MAX_VALUE);
    }

    /** One element by itself, as NumPy's {@code str} writes it. */
    public static String element(Buffer values, int index) {
        Object value = values.get(index);
        if (values.dtype() == DType.VARIANT) {
            return "<variant>";
        } else if (value instanceof Double real) {
            return FloatText.repr(real, values.dtype() == DType.FLOAT32);
        } else if (value instanceof Boolean flag) {
            return flag ? "True" : "False";
        }
        return value instanceof Bytes text ? bytes(text) : value.toString();
    }

    /** Charges for appending {@code chars}. A full builder doubles, and is copied once more when it is done. */
    public static void reserve(StringBuilder text, int chars) {
        long length = (long) text.length() + chars;
        Budget.current().charge(length > text.capacity() ? 4 * length : chars);
    }

    /** Python's {@code repr} of a byte string. */
    public static String bytes(Bytes text) {
        Budget.current().charge(4L * text.length());
        byte[] content = text.array();
        boolean hasSingle = com.google.common.primitives.Bytes.contains(content, (byte) '\'');
        char quote = hasSingle && !com.google.common.primitives.Bytes.contains(content, (byte) '"') ? '"' : '\'';
        StringBuilder out = new StringBuilder("b").append(quote);
        for (byte b : content) {
            int named = "\n\r\t".indexOf(b);
            if (named >= 0) {
                out.append('\\').append("nrt".charAt(named));
            } else if (b < ' ' || b == 0x7f) {
                out.append("\\x").append(HexFormat.of().toHexDigits(b));
            } else {
                out.append(b == quote || b == '\\' ? "\\" : "").append((char) b);
            }
        }
        return out.append(quote).toString();
    }
}
