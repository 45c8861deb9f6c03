package dev.deckle.json;

import static dev.deckle.runtime.ErrorKind.LIMIT_EXCEEDED;

import dev.deckle.runtime.Budget;
import java.io.OutputStream;
import java.util.Arrays;

/** Collects bytes, charging the budget as it grows and refusing to pass a limit. */
final class BoundedOutput extends OutputStream {
    private final int limit;
    private byte[] bytes = new byte[0];
    private int size;

    BoundedOutput(long limit) {
        this.limit = (int) Math.min(limit, Integer.MAX_VALUE - 16);
    }

    @Override
    public void write(int oneByte) {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] more, int from, int count) {
        if (count > limit - size) {
            throw LIMIT_EXCEEDED.of(
                    "the result is more than %,d bytes of JSON, which is too large to send; ask for a slice or a summary",
                    limit);
        } else if (count > bytes.length - size) {
            resize((int) Math.min(limit, 2L * size + count));
        }
        System.arraycopy(more, from, bytes, size, count);
        size += count;
    }

    byte[] toByteArray() {
        if (size < bytes.length) {
            resize(size);
        }
        return bytes;
    }

    private void resize(int capacity) {
        Budget.current().charge(capacity);
        bytes = Arrays.copyOf(bytes, capacity);
    }
}
