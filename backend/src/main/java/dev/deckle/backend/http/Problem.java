package dev.deckle.backend.http;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.Position;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import tools.jackson.databind.json.JsonMapper;

/** An RFC 9457 problem document: the one form of every error, whichever layer finds it. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record Problem(
        String type,
        String title,
        int status,
        String detail,
        @Nullable String error,
        @Nullable Integer line,
        @Nullable Integer column,
        @JsonProperty("end_line") @Nullable Integer endLine,
        @JsonProperty("end_column") @Nullable Integer endColumn) {
    private static final String PLAIN = "about:blank";

    static Problem of(HttpStatus status, String detail) {
        return new Problem(PLAIN, status.getReasonPhrase(), status.value(), detail, null, null, null, null, null);
    }

    static Problem of(DeckleException fault) {
        HttpStatus status = HttpStatus.UNPROCESSABLE_CONTENT;
        Position at = fault.position();
        return new Problem(
                PLAIN,
                status.getReasonPhrase(),
                status.value(),
                fault.getMessage(),
                fault.kind().pythonName(),
                at == null ? null : at.line(),
                at == null ? null : at.column(),
                at == null ? null : at.endLine(),
                at == null ? null : at.endColumn());
    }

    void send(HttpServletResponse response) throws IOException {
        if (response.isCommitted()) {
            return;
        }
        byte[] body = JsonMapper.shared().writeValueAsBytes(this);
        response.resetBuffer();
        response.setStatus(status);
        if (status == HttpStatus.TOO_MANY_REQUESTS.value() && !response.containsHeader(HttpHeaders.RETRY_AFTER)) {
            response.setHeader(HttpHeaders.RETRY_AFTER, "1");
        }
        response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        response.setContentLength(body.length);
        response.getOutputStream().write(body);
    }
}
