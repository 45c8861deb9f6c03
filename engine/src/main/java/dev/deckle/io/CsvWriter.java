package dev.deckle.io;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Bytes;
import dev.deckle.structured.StructuredTensor;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.core.FormatSchema;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.io.NumberOutput;
import tools.jackson.dataformat.csv.CsvFactory;
import tools.jackson.dataformat.csv.CsvSchema;
import tools.jackson.dataformat.csv.CsvWriteFeature;

/**
 * Writes a flat value as CSV that is safe to open in a spreadsheet: all text is quoted, and text that would run as a
 * formula starts with an apostrophe, which {@link CsvFile} takes off again.
 */
public final class CsvWriter {
    private static final CsvFactory FACTORY =
            CsvFactory.builder().enable(CsvWriteFeature.ALWAYS_QUOTE_STRINGS).build();

    private static final ObjectWriteContext NO_HEADER = new ObjectWriteContext.Base() {
        @Override
        public FormatSchema getSchema() {
            return CsvSchema.emptySchema().withLineSeparator("\r\n");
        }
    };

    /** Excel takes a file without this mark to be in the system's legacy encoding. */
    private static final String BYTE_ORDER_MARK = "\ufeff";

    /** A row has {@code width} cells of it. */
    private record Block(String name, Buffer values, int width) {}

    private CsvWriter() {}

    /** Why a tensor or a structured tensor is not flat, if it is not. */
    private static Optional<String> obstacle(Object value) {
        Shape shape = StructuredTensor.shapeOf(value);
        if (value instanceof StructuredTensor records) {
            return shape.rank() > 1
                    ? Optional.of("its records have the shape " + shape)
                    : obstacleInFields(records, "");
        } else if (((Tensor) value).dtype() == DType.VARIANT) {
            return Optional.of("it holds variants");
        }
        return shape.isRagged() || shape.rank() > 2 ? Optional.of("it has the shape " + shape) : Optional.empty();
    }

    private static Optional<String> obstacleInFields(StructuredTensor records, String path) {
        for (var field : records.fields().entrySet()) {
            String name = path + field.getKey();
            Optional<String> obstacle = Optional.empty();
            if (StructuredTensor.shapeOf(field.getValue()).rank()
                    > records.shape().rank()) {
                obstacle = Optional.of("field '" + name + "' holds lists");
            } else if (field.getValue() instanceof StructuredTensor inner) {
                obstacle = obstacleInFields(inner, name + ".");
            } else if (((Tensor) field.getValue()).dtype() == DType.VARIANT) {
                obstacle = Optional.of("field '" + name + "' holds variants");
            }
            if (obstacle.isPresent()) {
                return obstacle;
            }
        }
        return Optional.empty();
    }

    /** Records have a header, in which nested fields are joined by dots. A tensor of numbers has none. */
    public static void write(Object value, OutputStream output) {
        obstacle(value).ifPresent(reason -> {
            throw VALUE_ERROR.of("CSV holds only a flat table, but %s; save it as JSON or Arrow", reason);
        });
        Shape shape = StructuredTensor.shapeOf(value);
        List<Block> blocks = new ArrayList<>();
        if (value instanceof Tensor tensor) {
            blocks.add(new Block("value", tensor.buffer(), shape.rank() == 2 ? shape.dim(1) : 1));
        } else {
            addFields((StructuredTensor) value, "", blocks);
        }
        try {
            output.write(BYTE_ORDER_MARK.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        JsonGenerator csv = FACTORY.createGenerator(NO_HEADER, output);
        if (!(value instanceof Tensor tensor && tensor.dtype().isNumeric())) {
            writeHeader(blocks, csv);
        }
        for (int row = 0; row < shape.count(Math.min(shape.rank(), 1)); row++) {
            writeRow(blocks, row, csv);
        }
        csv.close();
    }

    private static void addFields(StructuredTensor records, String path, List<Block> blocks) {
        records.fields().forEach((name, field) -> {
            Budget.current().charge(64L + path.length() + JsonSyntax.utf8Length(name));
            if (field instanceof StructuredTensor inner) {
                addFields(inner, path + name + ".", blocks);
            } else {
                blocks.add(new Block(path + name, ((Tensor) field).buffer(), 1));
            }
        });
    }

    private static void writeHeader(List<Block> blocks, JsonGenerator csv) {
        csv.writeStartArray();
        for (Block block : blocks) {
            for (int i = 1; i <= block.width; i++) {
                csv.writeString(CellText.escape(block.width == 1 ? block.name : "column_" + i));
            }
        }
        csv.writeEndArray();
    }

    private static void writeRow(List<Block> blocks, int row, JsonGenerator csv) {
        Budget.current().poll(1 + blocks.size());
        csv.writeStartArray();
        for (Block block : blocks) {
            for (int i = row * block.width; i < (row + 1) * block.width; i++) {
                writeCell(block, i, csv);
            }
        }
        csv.writeEndArray();
    }

    private static void writeCell(Block block, int index, JsonGenerator csv) {
        Buffer values = block.values;
        switch (values.dtype()) {
            case BOOL -> csv.writeBoolean(values.getLong(index) != 0);
            case FLOAT32 -> csv.writeRawValue(NumberOutput.toString(values.floats()[index], true));
            case FLOAT64 -> csv.writeRawValue(NumberOutput.toString(values.doubles()[index], true));
            case STRING -> {
                Bytes text = (Bytes) values.get(index);
                if (!Utf8.isWellFormed(text.array())) {
                    throw VALUE_ERROR.of(
                            "value %d of '%s' is bytes that are not text; save it as Arrow", index, block.name);
                }
                csv.writeString(CellText.escape(text.toString()));
            }
            default -> csv.writeNumber(values.getLong(index));
        }
    }
}
