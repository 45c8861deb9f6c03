package dev.deckle.backend.http;

import static org.springframework.http.HttpStatus.CONTENT_TOO_LARGE;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.util.unit.DataSize;

/** Bodies as bytes, so that a run can parse and write them within its own budget. */
public final class Bodies {
    private Bodies() {}

    /** The whole body, or a refusal with 413: at once if its length is declared, else when it passes the limit. */
    public static byte[] read(HttpServletRequest request, DataSize limit) throws IOException {
        int most = (int) Math.min(limit.toBytes(), Integer.MAX_VALUE - 16);
        long declared = request.getContentLengthLong();
        if (declared <= most) {
            byte[] body = request.getInputStream().readNBytes(declared < 0 ? most + 1 : (int) declared);
            if (body.length <= most) {
                return body;
            }
        }
        throw new Refusal(
                CONTENT_TOO_LARGE,
                "the body is over this route's limit of %s; send less at a time",
                limit.toMegabytes() > 0 ? limit.toMegabytes() + " MB" : most + " bytes");
    }

    /** A 200 answer of JSON that is already written. */
    public static ResponseEntity<byte[]> json(byte[] body) {
        return ResponseEntity.ok().contentType(MediaType.APPLICATION_JSON).body(body);
    }
}
