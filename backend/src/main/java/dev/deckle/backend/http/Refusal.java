package dev.deckle.backend.http;

import com.google.errorprone.annotations.FormatMethod;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/** Ends a request with a problem document. A fault in a user's code or data is a {@code DeckleException} instead. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final HttpStatus status;
    private final String detail;

    /** Say what is wrong and what would mend it. */
    @FormatMethod
    public Refusal(HttpStatus status, String format, @Nullable Object... arguments) {
        super(null, null, false, false);
        this.status = status;
        this.detail = String.format(Locale.ROOT, format, arguments);
    }

    public HttpStatus status() {
        return status;
    }

    @Override
    public String getMessage() {
        return detail;
    }
}
