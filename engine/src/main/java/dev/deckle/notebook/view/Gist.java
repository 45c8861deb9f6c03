package dev.deckle.notebook.view;

import dev.deckle.distributions.Distribution;
import dev.deckle.interpreter.Py;
import dev.deckle.library.plots.Figure;
import dev.deckle.structured.StructuredTensor;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.List;
import java.util.stream.Collectors;

/** What a value holds, in one line. The start of a repr would only repeat its type and shape. */
public final class Gist {
    private static final int MAX_CHARS = 80;

    private Gist() {}

    public static String of(Object value) {
        return Figure.cut(start(value), MAX_CHARS);
    }

    private static String start(Object value) {
        if (value instanceof Distribution one) {
            List<String> arguments = new Probe(one.underlying()).arguments();
            return arguments.isEmpty() ? Py.brief(value) : String.join(", ", arguments);
        } else if (value instanceof TensorLike tensor) {
            StringBuilder text = new StringBuilder();
            write(tensor.toTensor(), 0, 0, text);
            return text.toString();
        } else if (value instanceof StructuredTensor records) {
            return records.fields().keySet().stream()
                    .limit(MAX_CHARS)
                    .map(Py::brief)
                    .collect(Collectors.joining(", "));
        }
        return Py.brief(value);
    }

    /** One item of an axis, for as long as there is room. */
    private static void write(Tensor tensor, int axis, int item, StringBuilder text) {
        if (axis == tensor.rank()) {
            text.append(ElementText.of(tensor.buffer(), item, false));
            return;
        }
        RowPartition rows = tensor.shape().level(axis);
        text.append('[');
        for (int i = 0; i < rows.length(item) && text.length() <= MAX_CHARS; i++) {
            write(tensor, axis + 1, rows.start(item) + i, text.append(i == 0 ? "" : ", "));
        }
        text.append(']');
    }
}
