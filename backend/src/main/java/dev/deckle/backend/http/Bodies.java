package dev.deckle.backend.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.springframework.http.HttpStatus.BAD_REQUEST;
import static org.springframework.http.HttpStatus.CONTENT_TOO_LARGE;
import static org.springframework.http.HttpStatus.TOO_MANY_REQUESTS;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.Headroom;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ContentDisposition;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.util.unit.DataSize;

/** Bodies as bytes, so that a run can parse and write them within its own budget. */
public final class Bodies {
    private static final String LOWER_LIMIT = Bodies.class.getName() + ".limit";
    private static final Pattern LINE = Pattern.compile("[^\\p{Cc}\\p{Cs}]{1,200}");

    private Bodies() {}

    /** Lowers the limit of whichever route takes this request. */
    public static void limit(HttpServletRequest request, DataSize limit) {
        request.setAttribute(LOWER_LIMIT, limit);
    }

    /** The whole body, or a refusal with 413: at once if its length is declared, else when it passes the limit. */
    public static byte[] read(HttpServletRequest request, DataSize routeLimit) throws IOException {
        DataSize limit = request.getAttribute(LOWER_LIMIT) instanceof DataSize lower && lower.compareTo(routeLimit) < 0
                ? lower
                : routeLimit;
        int most = (int) Math.min(limit.toBytes(), Integer.MAX_VALUE - 16);
        long declared = request.getContentLengthLong();
        if (declared <= most) {
            InputStream input = request.getInputStream();
            byte[] body = declared < 0 ? readUpTo(input, most + 1, 2) : readUpTo(input, (int) declared, 8);
            if (body.length <= most) {
                return body;
            }
        }
        throw new Refusal(
                CONTENT_TOO_LARGE, "the body is over this route's limit of %s; send less at a time", size(limit));
    }

    /** Memory is taken as the bytes come, at most {@code growth} times ahead, since a declared length may be false. */
    private static byte[] readUpTo(InputStream input, int most, int growth) throws IOException {
        int capacity = (int) Math.min(most, Headroom.STEP);
        byte[] body = input.readNBytes(capacity);
        int size = body.length;
        while (size == capacity && size < most) {
            // Counting down from the whole makes the last step, which copies the most, a full one.
            capacity = most;
            while (capacity / growth > size) {
                capacity /= growth;
            }
            body = resized(body, capacity);
            size += input.readNBytes(body, size, capacity - size);
        }
        return size == body.length ? body : resized(body, size);
    }

    private static byte[] resized(byte[] body, int size) {
        return withRoomFor(size, () -> Arrays.copyOf(body, size));
    }

    /** Makes a body of {@code bytes} outside any run, or refuses with 429 if the heap is too full for that. */
    public static <T> T withRoomFor(long bytes, Supplier<T> body) {
        try (Headroom.Claim claim = Headroom.claim()) {
            claim.grow(bytes, bytes);
            return body.get();
        } catch (DeckleException e) {
            throw new Refusal(
                    TOO_MANY_REQUESTS, "the server has no memory for this request now; send less, or try again");
        }
    }

    /** A 200 answer of JSON that is already written. */
    public static ResponseEntity<byte[]> json(byte[] body) {
        return ResponseEntity.ok().contentType(MediaType.APPLICATION_JSON).body(body);
    }

    /** A 200 answer that a browser saves under this name. */
    public static ResponseEntity<byte[]> file(String name, String type, byte[] content) {
        String portable = name.replaceAll("[/\\\\:*?\"<>|]", "_");
        return ResponseEntity.ok()
                .contentType(MediaType.parseMediaType(type))
                .headers(headers -> headers.setContentDisposition(ContentDisposition.attachment()
                        .filename(portable, UTF_8)
                        .build()))
                .body(content);
    }

    /** For a field that must be there. */
    @CanIgnoreReturnValue
    public static <T> T required(@Nullable T value, String field) {
        if (value == null) {
            throw new Refusal(BAD_REQUEST, "the body needs \"%s\"", field);
        }
        return value;
    }

    /** For a field that names something. */
    public static String line(String value, String field) {
        if (!LINE.matcher(value.strip()).matches()) {
            throw new Refusal(BAD_REQUEST, "\"%s\" is one line of 1 to 200 characters", field);
        }
        return value.strip();
    }

    /** A limit as a message names it. */
    public static String size(DataSize limit) {
        return limit.toMegabytes() > 0 ? limit.toMegabytes() + " MB" : limit.toBytes() + " bytes";
    }
}
