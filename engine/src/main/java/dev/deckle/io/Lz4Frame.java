package dev.deckle.io;

import static java.util.Objects.checkFromIndexSize;

import dev.deckle.runtime.Budget;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Expands an LZ4 frame, which is how Feather files are compressed by default. Its blocks may refer to earlier
 * ones. Commons Compress reads such frames, but so slowly that a large file would pass the time limit.
 */
final class Lz4Frame {
    private static final int MAGIC = 0x184D2204;
    private static final int HAS_BLOCK_CHECKSUMS = 0x10;
    private static final int HAS_CONTENT_SIZE = 0x08;
    private static final int HAS_DICTIONARY = 0x01;
    private static final int SHORTEST_MATCH = 4;
    private static final int LENGTH_GOES_ON = 15;

    private final ByteBuffer in;
    private final byte[] out;
    private int filled;

    private Lz4Frame(ByteBuffer in, byte[] out) {
        this.in = in.order(ByteOrder.LITTLE_ENDIAN);
        this.out = out;
    }

    /** Fills {@code target} exactly. Damage ends in one of the JDK's failed bounds checks. */
    static void expand(ByteBuffer frame, byte[] target) {
        new Lz4Frame(frame, target).readFrame();
    }

    private void readFrame() {
        boolean marked = in.getInt() == MAGIC;
        int flags = in.get();
        // The largest block's size, and the header's checksum.
        skip(2 + ((flags & HAS_CONTENT_SIZE) == 0 ? 0 : Long.BYTES));
        if (!marked || (flags & HAS_DICTIONARY) != 0) {
            throw new IllegalArgumentException("not an LZ4 frame that stands alone");
        }
        for (int header = in.getInt(); header != 0; header = in.getInt()) {
            int size = header & Integer.MAX_VALUE;
            Budget.current().poll(size);
            if (header < 0) {
                copyLiterals(size);
            } else {
                readBlock(Math.addExact(in.position(), size));
            }
            skip((flags & HAS_BLOCK_CHECKSUMS) == 0 ? 0 : Integer.BYTES);
        }
        checkFromIndexSize(0, out.length, filled);
    }

    private void readBlock(int end) {
        while (true) {
            int token = in.get();
            copyLiterals(length((token >> 4) & 0xF));
            if (in.position() >= end) {
                return;
            }
            int distance = in.getChar();
            copyMatch(distance, length(token & 0xF) + SHORTEST_MATCH);
        }
    }

    private int length(int start) {
        int length = start;
        for (int more = start == LENGTH_GOES_ON ? 0xFF : 0; more == 0xFF; length = Math.addExact(length, more)) {
            more = Byte.toUnsignedInt(in.get());
        }
        return length;
    }

    private void copyLiterals(int count) {
        in.get(out, filled, count);
        filled += count;
    }

    /** A match may overlap its own output, so it is copied in pieces that double. */
    private void copyMatch(int distance, int count) {
        checkFromIndexSize(distance - 1, 1, filled);
        int from = filled - distance;
        for (int end = checkFromIndexSize(filled, count, out.length) + count; filled < end; ) {
            int piece = Math.min(end - filled, filled - from);
            System.arraycopy(out, from, out, filled, piece);
            filled += piece;
        }
    }

    private void skip(int count) {
        in.position(in.position() + count);
    }
}
