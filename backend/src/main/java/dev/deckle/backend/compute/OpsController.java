package dev.deckle.backend.compute;

import com.google.common.base.Suppliers;
import dev.deckle.interpreter.registry.Entry;
import dev.deckle.interpreter.registry.Registry;
import dev.deckle.library.Library;
import io.swagger.v3.oas.annotations.Hidden;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Lists the registry. */
@Hidden
@RestController
class OpsController {
    record Op(
            String name,
            String kind,
            String signature,
            String help,
            String example,
            List<String> aliases,
            @Nullable String route) {}

    private final Supplier<List<Op>> ops = Suppliers.memoize(() -> list(Library.standard()));

    @GetMapping("/api/v1/ops")
    Map<String, List<Op>> ops() {
        return Map.of("ops", ops.get());
    }

    private static List<Op> list(Registry registry) {
        Map<Entry, String> routes = new HashMap<>();
        for (Group group : Group.values()) {
            group.listed(registry).forEach((op, entry) -> routes.put(entry, "/api/v1/" + group.path() + "/" + op));
        }
        Operations.families(registry)
                .forEach((family, entry) -> routes.put(entry, "/api/v1/distributions/" + family + "/{method}"));
        return registry.entries().stream()
                .map(entry -> new Op(
                        entry.name(),
                        entry.kind().name().toLowerCase(Locale.ROOT),
                        entry.signature(),
                        entry.help(),
                        entry.example(),
                        entry.aliases(),
                        routes.get(entry)))
                .toList();
    }
}
