package dev.deckle.io;

import static dev.deckle.runtime.ErrorKind.LIMIT_EXCEEDED;

import dev.deckle.runtime.Budget;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.function.Consumer;

/** Collects bytes, charging the budget as it grows and refusing to pass a limit. */
public final class BoundedOutput extends OutputStream {
    private static final int LONGEST = Integer.MAX_VALUE - 16;

    private final int limit;
    private byte[] bytes = new byte[0];
    private int size;
    private int counted;

    public BoundedOutput(long limit) {
        this.limit = (int) Math.min(limit, LONGEST);
    }

    /** All that {@code content} writes. */
    public static byte[] collect(long limit, Consumer<OutputStream> content) {
        BoundedOutput output = new BoundedOutput(limit);
        try (Budget.Hold ignored = Budget.current().hold(output)) {
            content.accept(output);
            if (output.size < output.bytes.length) {
                output.resize(output.size);
            }
            return output.bytes;
        }
    }

    /** Counts bytes towards the limit, whether or not they are then written here. */
    public void reserve(long count) {
        check(counted + count, limit);
        counted += (int) count;
    }

    static void check(long size, long limit) {
        if (size > Math.min(limit, LONGEST)) {
            throw LIMIT_EXCEEDED.of(
                    "the result is more than %,d bytes, which is too large to send; ask for a slice or a summary",
                    Math.min(limit, LONGEST));
        }
    }

    @Override
    public void write(int oneByte) {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] more, int from, int count) {
        reserve(count);
        if (count > bytes.length - size) {
            resize((int) Math.min(limit, 2L * size + count));
        }
        System.arraycopy(more, from, bytes, size, count);
        size += count;
    }

    public int size() {
        return size;
    }

    public void copyTo(OutputStream target, int from, int to) throws IOException {
        target.write(bytes, from, to - from);
    }

    private void resize(int capacity) {
        Budget.current().charge(capacity);
        bytes = Arrays.copyOf(bytes, capacity);
    }
}
