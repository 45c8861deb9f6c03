package dev.deckle.backend.http;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.errorprone.annotations.FormatMethod;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;

/** Ends a request with a problem document. A fault in a user's code or data is a {@code DeckleException} instead. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final HttpStatus status;
    private final String detail;
    private Duration retryAfter = Duration.ZERO;

    /** Say what is wrong and what would mend it. */
    @FormatMethod
    public Refusal(HttpStatus status, String format, @Nullable Object... arguments) {
        super(null, null, false, false);
        this.status = status;
        this.detail = String.format(Locale.ROOT, format, arguments);
    }

    @Override
    public String getMessage() {
        return detail;
    }

    /** For a 429 that will last longer than a second. */
    @CanIgnoreReturnValue
    public Refusal retryAfter(Duration delay) {
        retryAfter = delay;
        return this;
    }

    /** For a filter, whose exceptions reach no resolver. */
    public void send(HttpServletResponse response) throws IOException {
        describe(response).send(response);
    }

    /** Sets the headers that go with it. */
    Problem describe(HttpServletResponse response) {
        if (status == HttpStatus.UNAUTHORIZED) {
            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        } else if (!retryAfter.isZero()) {
            response.setHeader(HttpHeaders.RETRY_AFTER, Long.toString(retryAfter.toSeconds() + 1));
        }
        return Problem.of(status, detail);
    }
}
