package dev.deckle.backend.accounts;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What an account may do on the server. Its place in one class is that class's own matter. */
public enum Role {
    STUDENT,
    TEACHER,
    /** The first teacher, who also manages the others and sees the metrics. */
    ADMIN;

    static Role of(String word) {
        return valueOf(word.toUpperCase(Locale.ROOT));
    }

    @JsonValue
    String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
