package dev.deckle.backend.compute;

import dev.deckle.backend.http.Bodies;
import dev.deckle.json.JsonDocument;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;

/** One compute request and its answer. The network is used outside the evaluation, and all else inside it. */
final class Exchange {
    /** An answer that nothing can now turn into an error. */
    interface Answer {
        void send(HttpServletResponse response) throws IOException;
    }

    private static final String ARROW = "application/vnd.apache.arrow.";
    private static final String ARROW_STREAM = ARROW + "stream";

    private final boolean takesArrow;
    private final boolean givesArrow;
    private final byte[] body;
    private final long resultBytes;

    Exchange(HttpServletRequest request, LimitOptions limits) throws IOException {
        this.takesArrow = mentions(request, HttpHeaders.CONTENT_TYPE, ARROW);
        this.givesArrow = mentions(request, HttpHeaders.ACCEPT, ARROW_STREAM) && prefersArrow(request);
        this.body = Bodies.read(request, limits.body());
        this.resultBytes = limits.result().toBytes();
    }

    private static boolean mentions(HttpServletRequest request, String header, String type) {
        String value = request.getHeader(header);
        return value != null && value.toLowerCase(Locale.ROOT).contains(type);
    }

    /** JSON wins a tie, since a generated client lists every type that the route can give. */
    private static boolean prefersArrow(HttpServletRequest request) {
        List<MediaType> accepted = MediaType.parseMediaTypes(request.getHeader(HttpHeaders.ACCEPT));
        return quality(accepted, MediaType.valueOf(ARROW_STREAM)) > quality(accepted, MediaType.APPLICATION_JSON);
    }

    private static double quality(List<MediaType> accepted, MediaType type) {
        return accepted.stream()
                .filter(type::equalsTypeAndSubtype)
                .mapToDouble(MediaType::getQualityValue)
                .max()
                .orElse(0);
    }

    /** Reads the body, gives it to {@code work} and prepares the answer, all within the current evaluation. */
    Answer answer(Function<Call, Result> work) {
        Result result = work.apply(takesArrow ? Call.ofArrow(body) : Call.ofJson(body));
        return givesArrow ? arrow(result.toArrow(resultBytes)) : json(result.toJson(resultBytes));
    }

    private static Answer arrow(byte[] stream) {
        return response -> {
            response.setContentType(ARROW_STREAM);
            response.setContentLength(stream.length);
            response.getOutputStream().write(stream);
        };
    }

    private static Answer json(JsonDocument document) {
        return response -> {
            response.setContentType(MediaType.APPLICATION_JSON_VALUE);
            document.length().ifPresent(response::setContentLength);
            document.writeTo(response.getOutputStream());
        };
    }
}
