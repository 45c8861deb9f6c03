package dev.deckle.notebook.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.zip.Deflater;
import java.util.zip.DeflaterInputStream;
import java.util.zip.InflaterInputStream;

/** Text that is kept compressed. As they are, the pictures would be most of an idle kernel's memory. */
public final class PackedText {
    private static final int BUFFER_BYTES = 4096;

    private final byte[] deflated;

    PackedText(String text) {
        Deflater quick = new Deflater(Deflater.BEST_SPEED);
        try {
            this.deflated =
                    drain(new DeflaterInputStream(new ByteArrayInputStream(text.getBytes(UTF_8)), quick, BUFFER_BYTES));
        } finally {
            quick.end();
        }
    }

    @Override
    public String toString() {
        return new String(drain(new InflaterInputStream(new ByteArrayInputStream(deflated))), UTF_8);
    }

    private static byte[] drain(InputStream stream) {
        try (stream) {
            return stream.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
