package dev.deckle.notebook.view;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.deckle.interpreter.Py;
import dev.deckle.library.plots.Figure;
import dev.deckle.structured.StructuredTensor;
import dev.deckle.structured.TypeSpec;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A structured tensor: its tree of fields, each with the same window onto its rows. */
@JsonTypeName("structured")
record StructuredView(Field root) implements View {
    private static final int MAX_FIELDS = 48;
    private static final int RECORDS = 10;
    /** Records that hold records take several lines each, and should still fit a window. */
    private static final int TALL_RECORDS = 4;

    private static final int INNER_RECORDS = 4;
    private static final int VALUES = 8;
    private static final int MAX_TEXT = 240;

    /**
     * @param key its name as Python writes it
     * @param rows a tensor's values, or the rows that hold a structured field's records
     * @param fields null for a tensor
     * @param omitted how many more fields it has
     */
    record Field(
            String name,
            String key,
            String spec,
            Excerpt rows,
            @Nullable List<Field> fields,
            int omitted) {}

    static StructuredView of(StructuredTensor records, Window window) {
        int among = Math.min(countFields(records), MAX_FIELDS);
        Walk walk = new Walk(window, Math.max(among, 1), isTall(records) ? TALL_RECORDS : RECORDS);
        return new StructuredView(walk.field("", records, records.rank()));
    }

    private static boolean isTall(StructuredTensor records) {
        Shape shape = StructuredTensor.shapeOf(records);
        return (shape.rank() > 1 && shape.size() > 2 * RECORDS && shape.size() > 2L * shape.nrows())
                || records.fields().values().stream()
                        .limit(MAX_FIELDS)
                        .anyMatch(field -> field instanceof StructuredTensor inner && isTall(inner));
    }

    private static int countFields(StructuredTensor records) {
        return records.fields().values().stream()
                .limit(MAX_FIELDS)
                .mapToInt(field -> field instanceof StructuredTensor inner ? countFields(inner) : 1)
                .sum();
    }

    private static final class Walk {
        private final Window window;
        private final int among;
        private final int outer;
        private int room = MAX_FIELDS;

        Walk(Window window, int among, int outer) {
            this.outer = outer;
            this.window = window;
            this.among = among;
        }

        /** The first {@code shared} axes are those of the records that hold it, and are cut alike in all their fields. */
        Field field(String name, Object value, int shared) {
            Shape shape = StructuredTensor.shapeOf(value);
            int recordAxes = value instanceof StructuredTensor ? shape.rank() : shared;
            Crop crop = Crop.shared(
                    shape.rank(), axis -> axis == 0 ? outer : axis < recordAxes ? INNER_RECORDS : VALUES, among);
            String shown = Figure.cut(name, MAX_TEXT);
            if (!(value instanceof StructuredTensor records)) {
                Excerpt rows = Excerpt.of((Tensor) value, crop, window);
                return new Field(shown, Py.repr(shown), TypeSpec.of(value).toString(), rows, null, 0);
            }
            List<Field> fields = new ArrayList<>();
            for (Map.Entry<String, Object> inner : records.fields().entrySet()) {
                if (room == 0) {
                    break;
                }
                room--;
                fields.add(field(inner.getKey(), inner.getValue(), recordAxes));
            }
            String spec = "StructuredTensorSpec(shape=" + shape + ", …)";
            int omitted = records.fields().size() - fields.size();
            return new Field(shown, Py.repr(shown), spec, Excerpt.of(shape, crop, window), fields, omitted);
        }
    }
}
