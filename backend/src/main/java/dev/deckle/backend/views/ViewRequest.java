package dev.deckle.backend.views;

import static org.springframework.http.HttpStatus.BAD_REQUEST;

import dev.deckle.backend.http.Refusal;
import dev.deckle.notebook.view.Window;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A window, and for the routes that run code, that code. Whatever is left out is empty. */
record ViewRequest(
        @Nullable String code,
        @Nullable List<Integer> path,
        @Nullable List<Integer> offsets,
        @Nullable List<Double> points) {
    private static final int MAX_ITEMS = 256;

    Window window() {
        return new Window(checked("path", path), checked("offsets", offsets), checked("points", points));
    }

    String requiredCode() {
        if (code == null) {
            throw new Refusal(BAD_REQUEST, "\"code\" is missing; send the code whose last value is to be drawn");
        }
        return code;
    }

    static <T> List<T> checked(String name, @Nullable List<T> items) {
        if (items != null && (items.size() > MAX_ITEMS || items.stream().anyMatch(Objects::isNull))) {
            throw new Refusal(
                    BAD_REQUEST, "\"%s\" must be a list of at most %d items, none of them null", name, MAX_ITEMS);
        }
        return items == null ? List.of() : items;
    }
}
