package dev.deckle.interpreter.text;

import static dev.deckle.runtime.ErrorKind.LOOKUP_ERROR;
import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;
import static dev.deckle.runtime.ErrorKind.UNICODE_DECODE_ERROR;
import static dev.deckle.runtime.ErrorKind.UNICODE_ENCODE_ERROR;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.value.Errors;
import dev.deckle.runtime.Bytes;
import dev.deckle.runtime.DeckleException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** {@code str.encode} and {@code bytes.decode}. */
public final class Codecs {
    private static final Map<String, Charset> BY_NAME = Map.of(
            "utf8",
            UTF_8,
            "utf8sig",
            UTF_8,
            "ascii",
            US_ASCII,
            "usascii",
            US_ASCII,
            "latin1",
            ISO_8859_1,
            "latin",
            ISO_8859_1,
            "utf16",
            StandardCharsets.UTF_16,
            "utf16le",
            StandardCharsets.UTF_16LE,
            "utf16be",
            StandardCharsets.UTF_16BE);

    private static final int MAX_NAME = 100;

    private Codecs() {}

    /** A string with one char for each byte, so that code for strings serves bytes too. */
    public static String toLatin(Bytes bytes) {
        CodePoints.reserve(bytes.length());
        return new String(bytes.array(), ISO_8859_1);
    }

    public static Bytes fromLatin(String text) {
        CodePoints.reserve(text.length());
        return Bytes.wrap(text.getBytes(ISO_8859_1));
    }

    public static Bytes encode(String text, String encoding, String errors) {
        // These start with a byte order mark, and Python's are little-endian where Java's are not.
        boolean marked = List.of("utf16", "utf32", "utf8sig").contains(key(encoding));
        Charset charset = charset(marked && !key(encoding).equals("utf8sig") ? encoding + "le" : encoding);
        CharsetEncoder encoder =
                charset.newEncoder().onMalformedInput(action(errors)).onUnmappableCharacter(action(errors));
        CodePoints.reserve((long) Math.ceil(encoder.maxBytesPerChar()) * text.length());
        CharBuffer input = CharBuffer.wrap(marked ? "\uFEFF" + text : text);
        try {
            ByteBuffer encoded = encoder.encode(input);
            byte[] content = new byte[encoded.remaining()];
            encoded.get(content);
            return Bytes.wrap(content);
        } catch (CharacterCodingException e) {
            throw Errors.hinted(
                    UNICODE_ENCODE_ERROR,
                    "'" + encoding + "' codec can't encode character '" + Repr.escape(Character.codePointAt(input, 0))
                            + "' in position " + input.position(),
                    "use 'utf-8', or errors='replace'");
        }
    }

    public static String decode(Bytes bytes, String encoding, String errors) {
        CharsetDecoder decoder =
                charset(encoding).newDecoder().onMalformedInput(action(errors)).onUnmappableCharacter(action(errors));
        CodePoints.reserve(2L * bytes.length());
        ByteBuffer input = ByteBuffer.wrap(bytes.array());
        try {
            String text = decoder.decode(input).toString();
            return key(encoding).equals("utf8sig") && text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw Errors.hinted(
                    UNICODE_DECODE_ERROR,
                    String.format(
                            Locale.ROOT,
                            "'%s' codec can't decode byte 0x%02x in position %d",
                            encoding,
                            bytes.at(input.position()),
                            input.position()),
                    "name the right encoding, or use errors='replace'");
        }
    }

    private static String key(String encoding) {
        if (encoding.length() > MAX_NAME) {
            throw unknown(Py.brief(encoding));
        }
        return CharMatcher.anyOf("-_ ").removeFrom(Ascii.toLowerCase(encoding));
    }

    private static Charset charset(String encoding) {
        String key = key(encoding);
        Charset common = BY_NAME.get(key);
        if (common != null) {
            return common;
        }
        try {
            Charset charset = Charset.forName(key.startsWith("utf32") ? "UTF-32" + key.substring(5) : encoding);
            if (charset.canEncode()) {
                return charset;
            }
        } catch (IllegalArgumentException e) {
            throw unknown(encoding);
        }
        throw unknown(encoding);
    }

    private static DeckleException unknown(String encoding) {
        return Errors.hinted(LOOKUP_ERROR, "unknown encoding: " + encoding, "the usual one is 'utf-8'");
    }

    private static CodingErrorAction action(String errors) {
        return switch (errors) {
            case "strict" -> CodingErrorAction.REPORT;
            case "ignore" -> CodingErrorAction.IGNORE;
            case "replace" -> CodingErrorAction.REPLACE;
            default ->
                throw NOT_SUPPORTED.of(
                        "errors=%s is not built in Deckle; use 'strict', 'ignore' or 'replace'", Py.brief(errors));
        };
    }
}
