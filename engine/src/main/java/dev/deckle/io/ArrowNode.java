package dev.deckle.io;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import com.google.common.base.Utf8;
import com.google.flatbuffers.FlatBufferBuilder;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Bytes;
import dev.deckle.structured.StructuredTensor;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Type;

/**
 * One Arrow array to be written. A ragged dimension is a list, a uniform one a fixed-size list, and records a struct.
 *
 * @param parts its buffers, apart from the bitmap of nulls, which it never needs
 */
record ArrowNode(
        String name,
        int length,
        byte type,
        ToIntFunction<FlatBufferBuilder> typeTable,
        List<Part> parts,
        List<ArrowNode> children) {

    /** A buffer: its size in bytes, and how to fill it. */
    record Part(long size, Consumer<ByteBuffer> fill) {}

    private static int noParameters(FlatBufferBuilder builder) {
        builder.startTable(0);
        return builder.endTable();
    }

    /** The array of the items that the first {@code depth} dimensions of {@code value} index. */
    static ArrowNode of(String name, Object value, int depth) {
        Budget.current().charge(256L + JsonSyntax.utf8Length(name));
        Shape shape = StructuredTensor.shapeOf(value);
        int length = shape.count(depth);
        if (depth == shape.rank()) {
            return value instanceof StructuredTensor records
                    ? new ArrowNode(name, length, Type.Struct_, ArrowNode::noParameters, List.of(), fieldsOf(records))
                    : leaf(name, ((Tensor) value).buffer());
        }
        RowPartition rows = shape.level(depth);
        List<ArrowNode> items = List.of(of("item", value, depth + 1));
        return rows.isUniform()
                ? new ArrowNode(
                        name,
                        length,
                        Type.FixedSizeList,
                        b -> FixedSizeList.createFixedSizeList(b, rows.uniformLength()),
                        List.of(),
                        items)
                : new ArrowNode(
                        name,
                        length,
                        Type.List,
                        ArrowNode::noParameters,
                        List.of(offsets(length, rows::length)),
                        items);
    }

    static List<ArrowNode> fieldsOf(StructuredTensor records) {
        return records.fields().entrySet().stream()
                .map(field ->
                        of(field.getKey(), field.getValue(), records.shape().rank()))
                .toList();
    }

    private static Part offsets(int count, IntUnaryOperator length) {
        return new Part(Integer.BYTES * (count + 1L), bytes -> {
            bytes.putInt(0);
            for (int i = 0, end = 0; i < count; i++) {
                end += length.applyAsInt(i);
                bytes.putInt(end);
            }
        });
    }

    private static ArrowNode leaf(String name, Buffer values) {
        DType dtype = values.dtype();
        int count = values.size();
        if (dtype == DType.VARIANT) {
            throw TYPE_ERROR.of("Arrow has no type for variants; decode them first, or save them as JSON");
        } else if (dtype == DType.STRING) {
            return strings(name, values);
        } else if (dtype == DType.BOOL) {
            return new ArrowNode(
                    name,
                    count,
                    Type.Bool,
                    ArrowNode::noParameters,
                    List.of(new Part((count + 7L) / 8, bytes -> putBits(values, bytes))),
                    List.of());
        }
        ToIntFunction<FlatBufferBuilder> type = builder -> dtype.isFloating()
                ? FloatingPoint.createFloatingPoint(
                        builder, dtype == DType.FLOAT32 ? Precision.SINGLE : Precision.DOUBLE)
                : Int.createInt(builder, Byte.SIZE * dtype.byteSize(), dtype != DType.UINT8);
        Part numbers = new Part((long) count * dtype.byteSize(), bytes -> putNumbers(values, bytes));
        return new ArrowNode(
                name, count, dtype.isFloating() ? Type.FloatingPoint : Type.Int, type, List.of(numbers), List.of());
    }

    private static void putBits(Buffer flags, ByteBuffer bytes) {
        for (int i = 0; i < flags.size(); i++) {
            bytes.put(i >> 3, (byte) (bytes.get(i >> 3) | (flags.bytes()[i] << (i & 7))));
        }
    }

    private static void putNumbers(Buffer values, ByteBuffer bytes) {
        switch (values.dtype()) {
            case INT32 -> bytes.asIntBuffer().put(values.ints());
            case INT64 -> bytes.asLongBuffer().put(values.longs());
            case FLOAT32 -> bytes.asFloatBuffer().put(values.floats());
            case FLOAT64 -> bytes.asDoubleBuffer().put(values.doubles());
            default -> bytes.put(values.bytes());
        }
    }

    private static ArrowNode strings(String name, Buffer values) {
        int count = values.size();
        int size = Sizes.checked(
                IntStream.range(0, count).mapToLong(i -> text(values, i).length).sum());
        Budget.current().poll(size >> 4);
        boolean isText = IntStream.range(0, count).allMatch(i -> Utf8.isWellFormed(text(values, i)));
        Part data = new Part(size, bytes -> IntStream.range(0, count).forEach(i -> bytes.put(text(values, i))));
        List<Part> parts = List.of(offsets(count, i -> text(values, i).length), data);
        return new ArrowNode(name, count, isText ? Type.Utf8 : Type.Binary, ArrowNode::noParameters, parts, List.of());
    }

    private static byte[] text(Buffer values, int index) {
        return ((Bytes) values.get(index)).array();
    }

    /** Adds its field to a schema that is being built. */
    int addField(FlatBufferBuilder builder) {
        int below = Field.createChildrenVector(
                builder,
                children.stream().mapToInt(child -> child.addField(builder)).toArray());
        int label = builder.createString(name);
        return Field.createField(builder, label, true, type, typeTable.applyAsInt(builder), 0, below, 0);
    }
}
