package dev.deckle.backend.compute;

import dev.deckle.io.ArrowWriter;
import dev.deckle.json.Export;
import dev.deckle.json.JsonDocument;
import dev.deckle.runtime.Budget;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a compute route answers with.
 *
 * @param stdout null for a route that runs no code
 */
record Result(Object value, @Nullable String stdout, List<String> notices) {
    static Result of(Object value) {
        return new Result(value, null, List.of());
    }

    byte[] toArrow(long maxBytes) {
        Map<String, String> metadata = stdout == null ? Map.of() : Map.of("deckle.stdout", stdout);
        return new ArrowWriter(Export.asTensor(value), metadata).stream(maxBytes);
    }

    JsonDocument toJson(long maxBytes) {
        try (Budget.Hold ignored = Budget.current().hold(value)) {
            return JsonDocument.of(maxBytes, out -> {
                out.json().writeStartObject();
                out.member("value", value);
                if (stdout != null) {
                    out.member("stdout", stdout);
                }
                if (!notices.isEmpty()) {
                    out.member("notices", notices);
                }
                out.json().writeEndObject();
            });
        }
    }
}
