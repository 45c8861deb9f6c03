package dev.deckle.io;

import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.github.luben.zstd.ZstdException;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.tensor.RowPartition;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.Supplier;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Reads Arrow IPC, as a file or a stream. Buffers go from the bytes straight into tensors, so every length is charged to
 * the budget and no damaged file can touch native memory.
 */
public final class ArrowFile {
    static final String MAGIC = "ARROW1";
    static final int CONTINUATION = -1;

    /** The schema's metadata has this key when the table's one column stands for the whole value. */
    static final String LAYOUT = "deckle.layout";

    static final String COLUMN = "column";
    static final String SCALAR = "scalar";

    /** One stream's value, with its schema's metadata. */
    public record Table(Loaded loaded, Map<String, String> metadata) {}

    /** Bytes that are not Arrow data, as opposed to Arrow data that no tensor holds. */
    public static final class Damaged extends DeckleException {
        private static final long serialVersionUID = 1L;

        private Damaged() {
            super(
                    VALUE_ERROR,
                    "this is not Arrow IPC data, or it is damaged or cut short; write it with pyarrow.ipc or pyarrow.feather");
        }
    }

    private record Frame(Message message, ByteBuffer body) {}

    private final List<Field> fields = new ArrayList<>();
    private final Map<String, String> metadata = new HashMap<>();
    private final Map<Long, List<ArrowBatch>> dictionaries = new HashMap<>();
    private final Column table = new Column();

    private ArrowFile(Schema schema) {
        if (schema.endianness() != Endianness.Little) {
            throw NOT_SUPPORTED.of("this Arrow data is big-endian; write it again as little-endian");
        }
        Budget.current().hold(this);
        for (int i = 0; i < schema.fieldsLength(); i++) {
            Budget.current().charge(64);
            fields.add(schema.fields(i));
        }
        for (int i = 0; i < schema.customMetadataLength(); i++) {
            KeyValue entry = schema.customMetadata(i);
            metadata.put(text(entry.keyAsByteBuffer()), text(entry.valueAsByteBuffer()));
        }
        // A table with no batch still has its dtypes.
        add(ArrowBatch.empty());
    }

    /** FlatBuffers' own getters of text allocate a damaged length before they check it. */
    static String text(@Nullable ByteBuffer utf8) {
        Budget.current().charge(utf8 == null ? 0 : 64 + 2L * utf8.remaining());
        return utf8 == null ? "" : UTF_8.decode(utf8).toString();
    }

    static Loaded read(String name, byte[] content) {
        try {
            List<Table> tables = readAll(content);
            if (tables.size() > 1) {
                throw VALUE_ERROR.of("it holds %d Arrow streams; save each as a file of its own", tables.size());
            }
            return tables.get(0).loaded();
        } catch (DeckleException e) {
            throw e.within(name);
        }
    }

    /** The table of a file, or those of one or more streams in a row. */
    public static List<Table> readAll(byte[] content) {
        ByteBuffer bytes = ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN);
        List<Table> tables = new ArrayList<>();
        try (Budget.Hold ignored = Budget.current().hold(tables)) {
            if (new String(content, 0, Math.min(content.length, MAGIC.length()), ISO_8859_1).equals(MAGIC)) {
                return List.of(readFile(bytes));
            }
            do {
                tables.add(readStream(bytes));
            } while (bytes.hasRemaining());
            return tables;
        } catch (IndexOutOfBoundsException
                | BufferUnderflowException
                | IllegalArgumentException
                | ArithmeticException
                | NullPointerException
                | NoSuchElementException
                | DateTimeException
                | ZstdException e) {
            // FlatBuffers for Java has no verifier: damage shows as any of the JDK's failed checks.
            throw new Damaged();
        }
    }

    private static Table readFile(ByteBuffer bytes) {
        int end = bytes.limit() - MAGIC.length() - Integer.BYTES;
        int length = bytes.getInt(end);
        Footer footer = Footer.getRootAsFooter(bytes.slice(end - length, length));
        ArrowFile file = new ArrowFile(footer.schema());
        for (int i = 0; i < footer.dictionariesLength(); i++) {
            file.add(requireNonNull(nextFrame(
                    bytes.position(Math.toIntExact(footer.dictionaries(i).offset())))));
        }
        for (int i = 0; i < footer.recordBatchesLength(); i++) {
            file.add(requireNonNull(nextFrame(
                    bytes.position(Math.toIntExact(footer.recordBatches(i).offset())))));
        }
        return file.finish();
    }

    private static Table readStream(ByteBuffer bytes) {
        Message first = requireNonNull(nextFrame(bytes)).message;
        ArrowFile file = new ArrowFile((Schema) header(first, MessageHeader.Schema, Schema::new));
        for (Frame frame = nextFrame(bytes); frame != null; frame = nextFrame(bytes)) {
            file.add(frame);
        }
        return file.finish();
    }

    private static @Nullable Frame nextFrame(ByteBuffer bytes) {
        Budget.current().charge(256);
        int length = bytes.hasRemaining() ? bytes.getInt() : 0;
        length = length == CONTINUATION ? bytes.getInt() : length;
        if (length == 0) {
            return null;
        }
        Message message = Message.getRootAsMessage(take(bytes, length));
        return new Frame(message, take(bytes, Math.toIntExact(message.bodyLength())));
    }

    private static ByteBuffer take(ByteBuffer bytes, int length) {
        ByteBuffer taken = bytes.slice(bytes.position(), length);
        bytes.position(bytes.position() + length);
        return taken;
    }

    private static Object header(Message message, byte type, Supplier<com.google.flatbuffers.Table> blank) {
        if (message.headerType() != type) {
            throw new IllegalArgumentException("a message is out of place");
        }
        return requireNonNull(message.header(blank.get()));
    }

    private void add(Frame frame) {
        if (frame.message.headerType() != MessageHeader.DictionaryBatch) {
            add(new ArrowBatch(
                    (RecordBatch) header(frame.message, MessageHeader.RecordBatch, RecordBatch::new), frame.body));
            return;
        }
        DictionaryBatch dictionary = (DictionaryBatch) frame.message.header(new DictionaryBatch());
        if (!dictionary.isDelta()) {
            dictionaries.remove(dictionary.id());
        }
        dictionaries
                .computeIfAbsent(dictionary.id(), id -> new ArrayList<>())
                .add(new ArrowBatch(dictionary.data(), frame.body));
    }

    private void add(ArrowBatch batch) {
        try (Budget.Hold ignored = Budget.current().hold(batch)) {
            new ArrowArrays(batch, dictionaries, 0).records(fields, table).add(0, batch.length());
        }
    }

    private Table finish() {
        String layout = fields.size() == 1 ? metadata.getOrDefault(LAYOUT, "") : "";
        boolean scalar = layout.equals(SCALAR) && table.size() == 1;
        Column whole = scalar || layout.equals(COLUMN)
                ? table.as(Cells.Records.class, Cells.Records::new)
                        .fields()
                        .values()
                        .iterator()
                        .next()
                : table;
        Object value = whole.build(scalar ? List.of() : List.of(RowPartition.uniform(1, table.size())), false);
        return new Table(new Loaded(value, table.notices()), metadata);
    }
}
