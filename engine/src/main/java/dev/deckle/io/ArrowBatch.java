package dev.deckle.io;

import static java.util.Objects.checkFromIndexSize;
import static java.util.Objects.checkIndex;

import com.github.luben.zstd.Zstd;
import dev.deckle.runtime.Budget;
import dev.deckle.tensor.Sizes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.RecordBatch;
import org.jspecify.annotations.Nullable;

/** A cursor over the arrays and buffers of one Arrow record batch, which come in the schema's depth-first order. */
final class ArrowBatch {
    private static final int STORED_AS_IS = -1;

    /** An array's length, and its bitmap of values that are not null, unless they all are. */
    record Node(int length, @Nullable ByteBuffer valid) {
        boolean has(int index) {
            return valid == null || bit(valid, index);
        }
    }

    private final @Nullable RecordBatch batch;
    private final ByteBuffer body;
    private int nodes;
    private int buffers;
    private int variadics;

    /** With no {@code batch}, every array is empty. */
    ArrowBatch(@Nullable RecordBatch batch, ByteBuffer body) {
        this.batch = batch;
        this.body = body;
    }

    static ArrowBatch empty() {
        return new ArrowBatch(null, ByteBuffer.allocate(0));
    }

    static boolean bit(ByteBuffer bitmap, int index) {
        return ((bitmap.get(index >> 3) >> (index & 7)) & 1) != 0;
    }

    /** A cursor at this batch's start. */
    ArrowBatch again() {
        return new ArrowBatch(batch, body);
    }

    int length() {
        return batch == null ? 0 : count(batch.length());
    }

    private static int count(long stated) {
        return Sizes.checked(checkIndex(stated, Long.MAX_VALUE));
    }

    Node nextNode(boolean hasBitmap) {
        if (batch == null) {
            return new Node(0, null);
        }
        FieldNode node = batch.nodes(checkIndex(nodes++, batch.nodesLength()));
        ByteBuffer bitmap = hasBitmap ? nextBuffer() : null;
        return new Node(count(node.length()), node.nullCount() == 0 ? null : bitmap);
    }

    int nextBufferCount() {
        return batch == null
                ? 0
                : count(batch.variadicBufferCounts(checkIndex(variadics++, batch.variadicBufferCountsLength())));
    }

    ByteBuffer nextBuffer() {
        Budget.current().charge(64);
        if (batch == null) {
            return body;
        }
        var place = batch.buffers(checkIndex(buffers++, batch.buffersLength()));
        checkFromIndexSize(place.offset(), place.length(), body.limit());
        ByteBuffer stored =
                body.slice((int) place.offset(), (int) place.length()).order(ByteOrder.LITTLE_ENDIAN);
        BodyCompression compression = batch.compression();
        return compression == null || stored.limit() == 0
                ? stored
                : expand(stored, compression.codec()).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static ByteBuffer expand(ByteBuffer stored, byte codec) {
        long size = stored.getLong(0);
        ByteBuffer packed = stored.slice(Long.BYTES, stored.limit() - Long.BYTES);
        if (size == STORED_AS_IS || size == 0) {
            return packed;
        }
        Budget budget = Budget.current();
        budget.charge(count(size));
        byte[] expanded = new byte[(int) size];
        // The caller's hold ends this one, when the batch has been read.
        budget.hold(expanded);
        if (codec == CompressionType.LZ4_FRAME) {
            Lz4Frame.expand(packed, expanded);
        } else if (Zstd.decompressByteArray(
                        expanded, 0, expanded.length, packed.array(), packed.arrayOffset(), packed.limit())
                != size) {
            throw new IllegalArgumentException("a buffer is not of its stated size");
        }
        return ByteBuffer.wrap(expanded);
    }
}
