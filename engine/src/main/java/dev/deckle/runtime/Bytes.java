package dev.deckle.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An immutable byte string: Python's {@code bytes}, and an element of a string tensor. */
public final class Bytes implements Comparable<Bytes> {
    public static final Bytes EMPTY = new Bytes(new byte[0]);

    private final byte[] content;

    private Bytes(byte[] content) {
        this.content = content;
    }

    /** Takes over {@code content}, which the caller must not change afterwards. */
    public static Bytes wrap(byte[] content) {
        return content.length == 0 ? EMPTY : new Bytes(content);
    }

    public static Bytes utf8(String text) {
        return wrap(text.getBytes(UTF_8));
    }

    public int length() {
        return content.length;
    }

    /** The byte at {@code index}, from 0 to 255. */
    public int at(int index) {
        return Byte.toUnsignedInt(content[index]);
    }

    public Bytes slice(int from, int to) {
        return from == 0 && to == content.length ? this : wrap(Arrays.copyOfRange(content, from, to));
    }

    public Bytes concat(Bytes other) {
        Budget.current().charge((long) content.length + other.content.length);
        byte[] joined = Arrays.copyOf(content, content.length + other.content.length);
        System.arraycopy(other.content, 0, joined, content.length, other.content.length);
        return wrap(joined);
    }

    /** The content itself, for reading only. */
    public byte[] array() {
        return content;
    }

    @Override
    public int compareTo(Bytes other) {
        return Arrays.compareUnsigned(content, other.content);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bytes bytes && Arrays.equals(content, bytes.content);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(content);
    }

    /** The content read as UTF-8, with U+FFFD for what is not. */
    @Override
    public String toString() {
        return new String(content, UTF_8);
    }
}
