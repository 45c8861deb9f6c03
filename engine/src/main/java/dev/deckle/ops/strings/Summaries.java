package dev.deckle.ops.strings;

import com.google.common.base.Strings;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Bytes;
import dev.deckle.runtime.FloatText;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorFormat;

/** Tensors as {@code tf.print} and {@code tf.strings.format} write them: values alone, with long dimensions cut short. */
public final class Summaries {
    private Summaries() {}

    /** Shows {@code edgeItems} at each end of a dimension, or all if that is negative. */
    public static String of(Tensor x, int edgeItems) {
        if (x.isRagged()) {
            StringBuilder out = new StringBuilder();
            try (Budget.Hold ignored = Budget.current().hold(out)) {
                writeRagged(x, 0, 0, edgeItems, out);
            }
            return out.toString();
        }
        return x.size() == 0 ? "[]" : TensorFormat.summary(x, edgeItems, i -> element(x.buffer(), i));
    }

    private static void writeRagged(Tensor x, int axis, int item, int edgeItems, StringBuilder out) {
        if (axis == x.rank()) {
            String text = x.buffer().get(item) instanceof Bytes bytes
                    ? "'" + bytes.toString().replace("\\", "\\\\").replace("'", "\\'") + "'"
                    : NumberStrings.Format.PLAIN.apply(x.buffer(), item);
            TensorFormat.reserve(out, text.length());
            out.append(text);
            return;
        }
        RowPartition level = x.shape().level(axis);
        int length = level.length(item);
        out.append('[');
        for (int i = 0; i < length; i++) {
            TensorFormat.reserve(out, 8);
            out.append(i == 0 ? "" : ", ");
            if (i == edgeItems && length > 2L * edgeItems) {
                out.append("...");
                i = length - edgeItems - 1;
            } else {
                writeRagged(x, axis + 1, level.start(item) + i, edgeItems, out);
            }
        }
        out.append(']');
    }

    private static String element(Buffer values, int index) {
        Object value = values.get(index);
        if (value instanceof Bytes text) {
            return quoted(text);
        } else if (value instanceof Double real && Double.isFinite(real)) {
            // The digits that every value of the dtype has, or all that it can have if those do not read back.
            boolean single = values.dtype() == DType.FLOAT32;
            double magnitude = Math.abs(real);
            String few = FloatText.general(magnitude, single ? 6 : 15, false, false);
            boolean exact = (single ? Float.parseFloat(few) : Double.parseDouble(few)) == magnitude;
            return (FloatText.isNegative(real) ? "-" : "")
                    + (exact ? few : FloatText.general(magnitude, single ? 9 : 17, false, false));
        }
        return value instanceof Boolean ? Long.toString(values.getLong(index)) : TensorFormat.element(values, index);
    }

    private static String quoted(Bytes text) {
        Budget.current().charge(4L * text.length());
        StringBuilder out = new StringBuilder("\"");
        for (char c : text.toString().toCharArray()) {
            int named = "\n\r\t\"'\\".indexOf(c);
            if (named >= 0) {
                out.append('\\').append("nrt\"'\\".charAt(named));
            } else {
                out.append(
                        c < ' ' || c == 0x7f
                                ? "\\" + Strings.padStart(Integer.toOctalString(c), 3, '0')
                                : String.valueOf(c));
            }
        }
        return out.append('"').toString();
    }
}
