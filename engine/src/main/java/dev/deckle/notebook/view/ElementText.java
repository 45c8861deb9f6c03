package dev.deckle.notebook.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import dev.deckle.interpreter.text.Repr;
import dev.deckle.runtime.Bytes;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.TensorFormat;
import java.util.stream.IntStream;

/** Elements go to the page as text, so that it rounds no int64 and shows a float32 with the digits that it has. */
final class ElementText {
    private static final int LONG_BYTES = 160;
    private static final int SHORT_BYTES = 24;

    private ElementText() {}

    static String of(Buffer buffer, int position, boolean roomy) {
        return buffer.dtype() == DType.STRING
                ? of((Bytes) buffer.get(position), roomy ? LONG_BYTES : SHORT_BYTES)
                : TensorFormat.element(buffer, position);
    }

    private static String of(Bytes bytes, int most) {
        int end = Math.min(bytes.length(), most);
        while (end < bytes.length() && end > most - 3 && (bytes.at(end) & 0xC0) == 0x80) {
            end--;
        }
        boolean isText = Utf8.isWellFormed(bytes.array(), 0, end);
        StringBuilder text = new StringBuilder();
        IntStream units = isText
                ? new String(bytes.array(), 0, end, UTF_8).codePoints()
                : IntStream.range(0, end).map(i -> bytes.at(i) & 0xFF);
        units.forEach(unit -> {
            if (unit == '\n' || unit == '\t') {
                text.append(unit == '\n' ? "\\n" : "\\t");
            } else if (Repr.isPrintable(unit) && (isText || unit < 0x80)) {
                text.appendCodePoint(unit);
            } else {
                text.append(Repr.escape(unit));
            }
        });
        return end < bytes.length() ? text + "…" : text.toString();
    }
}
