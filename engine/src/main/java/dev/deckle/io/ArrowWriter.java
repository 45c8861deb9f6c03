package dev.deckle.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.common.graph.Traverser;
import com.google.flatbuffers.FlatBufferBuilder;
import dev.deckle.io.ArrowNode.Part;
import dev.deckle.runtime.Budget;
import dev.deckle.structured.StructuredTensor;
import dev.deckle.tensor.Shape;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;

/**
 * Writes a tensor or a structured tensor as one Arrow record batch. A vector of records has a column for each field;
 * anything else has the one column {@code value}, and metadata by which {@link ArrowFile} gives it back as it was.
 */
public final class ArrowWriter {
    private static final int ALIGNMENT = 8;
    private static final Part NO_NULLS = new Part(0, bytes -> {});
    private static final byte[] MAGIC = ArrowFile.MAGIC.getBytes(ISO_8859_1);

    private final Map<String, String> metadata;
    private final List<ArrowNode> columns;
    private final int rows;
    private final List<ArrowNode> nodes = new ArrayList<>();
    private final List<Part> parts = new ArrayList<>();
    private final long bodySize;

    /** {@code metadata} goes in the schema. */
    public ArrowWriter(Object value, Map<String, String> metadata) {
        Shape shape = StructuredTensor.shapeOf(value);
        int depth = Math.min(shape.rank(), 1);
        this.metadata = new TreeMap<>(metadata);
        this.rows = shape.count(depth);
        if (value instanceof StructuredTensor records && shape.rank() == 1) {
            this.columns = ArrowNode.fieldsOf(records);
        } else {
            this.columns = List.of(ArrowNode.of("value", value, depth));
            this.metadata.put(ArrowFile.LAYOUT, depth == 0 ? ArrowFile.SCALAR : ArrowFile.COLUMN);
        }
        for (ArrowNode node : Traverser.forTree(ArrowNode::children).depthFirstPreOrder(columns)) {
            nodes.add(node);
            parts.add(NO_NULLS);
            parts.addAll(node.parts());
        }
        this.bodySize = parts.stream().mapToLong(part -> padded(part.size())).sum();
    }

    /** The IPC stream format, or LimitExceeded if that would pass {@code maxBytes}. */
    public byte[] stream(long maxBytes) {
        return assemble(new byte[0], schemaMessage(), batchMessage(), new byte[0], maxBytes);
    }

    /** The IPC file format, which is the stream between a mark and an index. */
    public byte[] file(long maxBytes) {
        byte[] schema = schemaMessage();
        byte[] batch = batchMessage();
        FlatBufferBuilder builder = new FlatBufferBuilder();
        int fields = addSchema(builder);
        Footer.startRecordBatchesVector(builder, 1);
        Block.createBlock(builder, (long) ALIGNMENT + schema.length, batch.length, bodySize);
        int batches = builder.endVector();
        builder.finish(Footer.createFooter(builder, MetadataVersion.V5, fields, 0, batches, 0));
        byte[] footer = builder.sizedByteArray();
        byte[] tail = allocate(footer.length + Integer.BYTES + MAGIC.length);
        over(tail).put(footer).putInt(footer.length).put(MAGIC);
        return assemble(Arrays.copyOf(MAGIC, ALIGNMENT), schema, batch, tail, maxBytes);
    }

    private byte[] assemble(byte[] head, byte[] schema, byte[] batch, byte[] tail, long maxBytes) {
        long size = bodySize + head.length + schema.length + batch.length + 2 * Integer.BYTES + tail.length;
        BoundedOutput.check(size, maxBytes);
        byte[] bytes = allocate(size);
        ByteBuffer all = over(bytes).put(head).put(schema).put(batch);
        for (Part part : parts) {
            part.fill().accept(all.slice(all.position(), (int) part.size()).order(ByteOrder.LITTLE_ENDIAN));
            all.position(all.position() + (int) padded(part.size()));
        }
        all.putInt(ArrowFile.CONTINUATION).putInt(0).put(tail);
        return bytes;
    }

    private byte[] schemaMessage() {
        return message(MessageHeader.Schema, this::addSchema, 0);
    }

    private byte[] batchMessage() {
        return message(MessageHeader.RecordBatch, this::addBatch, bodySize);
    }

    private static byte[] message(byte type, ToIntFunction<FlatBufferBuilder> header, long bodySize) {
        FlatBufferBuilder builder = new FlatBufferBuilder();
        builder.finish(
                Message.createMessage(builder, MetadataVersion.V5, type, header.applyAsInt(builder), bodySize, 0));
        byte[] message = builder.sizedByteArray();
        int length = (int) padded(message.length);
        byte[] framed = allocate(2L * Integer.BYTES + length);
        over(framed).putInt(ArrowFile.CONTINUATION).putInt(length).put(message);
        return framed;
    }

    private int addSchema(FlatBufferBuilder builder) {
        int fields = Schema.createFieldsVector(
                builder,
                columns.stream().mapToInt(column -> column.addField(builder)).toArray());
        int[] entries = metadata.entrySet().stream()
                .mapToInt(entry -> KeyValue.createKeyValue(
                        builder,
                        builder.createString(entry.getKey()),
                        builder.createString(UTF_8.encode(entry.getValue()))))
                .toArray();
        return Schema.createSchema(
                builder, Endianness.Little, fields, Schema.createCustomMetadataVector(builder, entries), 0);
    }

    // FlatBuffers builds a vector from its end.
    private int addBatch(FlatBufferBuilder builder) {
        RecordBatch.startNodesVector(builder, nodes.size());
        Lists.reverse(nodes).forEach(node -> FieldNode.createFieldNode(builder, node.length(), 0));
        int lengths = builder.endVector();
        RecordBatch.startBuffersVector(builder, parts.size());
        long offset = bodySize;
        for (Part part : Lists.reverse(parts)) {
            offset -= padded(part.size());
            Buffer.createBuffer(builder, offset, part.size());
        }
        return RecordBatch.createRecordBatch(builder, rows, lengths, builder.endVector(), 0, 0);
    }

    private static long padded(long size) {
        return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    }

    private static byte[] allocate(long size) {
        Budget.current().charge(size);
        return new byte[(int) size];
    }

    private static ByteBuffer over(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
