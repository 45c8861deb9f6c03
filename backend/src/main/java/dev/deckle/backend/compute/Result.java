package dev.deckle.backend.compute;

import static dev.deckle.runtime.ErrorKind.INTERNAL_ERROR;

import dev.deckle.backend.http.Refusal;
import dev.deckle.interpreter.registry.Context;
import dev.deckle.io.ArrowWriter;
import dev.deckle.json.Export;
import dev.deckle.json.JsonDocument;
import dev.deckle.json.MalformedJson;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;

/**
 * What a compute route answers with.
 *
 * @param stdout null for a route that runs no code
 */
record Result(Object value, @Nullable String stdout, List<String> notices) {
    /** The result of one op. A bug that it meets is reported as it would be in code. */
    static Result of(Supplier<Object> op) {
        try {
            return new Result(op.get(), null, Context.current().notices());
        } catch (DeckleException | MalformedJson | Refusal | DataAccessException expected) {
            throw expected;
        } catch (RuntimeException bug) {
            LoggerFactory.getLogger(Result.class).error("A bug, met while running an op", bug);
            throw INTERNAL_ERROR.of("this is a bug in Deckle, not in the request; the server's log has the details");
        }
    }

    byte[] toArrow(long maxBytes) {
        Map<String, String> metadata = new HashMap<>();
        if (stdout != null) {
            metadata.put("deckle.stdout", stdout);
        }
        if (!notices.isEmpty()) {
            metadata.put("deckle.notices", String.join("\n", notices));
        }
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
