package dev.deckle.notebook.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.DeflaterInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;

/** Text that is kept compressed. As they are, the pictures would be most of an idle kernel's memory. */
public final class PackedText {
    private static final int BUFFER_BYTES = 4096;

    private final byte[] sample;
    private final byte[] deflated;

    /** Packs one kernel's pictures. Short ones are mostly the same words, so each leans on the first that began alike. */
    static final class Packer {
        private static final int KEY_CHARS = 16;
        private static final int SAMPLE_BYTES = 2048;

        private final Map<String, byte[]> samples = new HashMap<>();

        PackedText pack(String json) {
            byte[] text = json.getBytes(UTF_8);
            return new PackedText(
                    text,
                    samples.computeIfAbsent(
                            Ascii.truncate(json, KEY_CHARS, ""),
                            key -> Arrays.copyOf(text, Math.min(text.length, SAMPLE_BYTES))));
        }
    }

    private PackedText(byte[] text, byte[] sample) {
        this.sample = sample;
        Deflater quick = new Deflater(Deflater.BEST_SPEED, true);
        try {
            quick.setDictionary(sample);
            this.deflated = drain(new DeflaterInputStream(new ByteArrayInputStream(text), quick, BUFFER_BYTES));
        } finally {
            quick.end();
        }
    }

    @Override
    public String toString() {
        Inflater inflater = new Inflater(true);
        try {
            inflater.setDictionary(sample);
            // With no header, zlib may look one byte past the end.
            InputStream padded = new ByteArrayInputStream(Arrays.copyOf(deflated, deflated.length + 1));
            return new String(drain(new InflaterInputStream(padded, inflater, BUFFER_BYTES)), UTF_8);
        } finally {
            inflater.end();
        }
    }

    private static byte[] drain(InputStream stream) {
        try (stream) {
            return stream.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
