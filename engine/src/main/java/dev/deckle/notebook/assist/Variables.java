package dev.deckle.notebook.assist;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.eval.Absent;
import dev.deckle.interpreter.registry.Context;
import dev.deckle.notebook.kernel.Inspection;
import dev.deckle.notebook.kernel.Inspection.Variable;
import dev.deckle.notebook.view.Gist;
import dev.deckle.runtime.Census;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Describes a notebook's variables, for a panel that lists them. */
public final class Variables {
    private Variables() {}

    /** One variable; what it has no notion of is null. */
    public record Row(
            String name,
            String cell,
            String type,
            @Nullable String dtype,
            @Nullable String shape,
            String summary) {}

    /** Leaves out modules and the like, which were only imported. */
    public static List<Row> of(Inspection live) {
        return live.variables().values().stream()
                .filter(variable -> !(variable.value() instanceof Census.Shared || variable.value() instanceof Absent))
                .map(variable -> row(variable, live))
                .toList();
    }

    private static Row row(Variable variable, Inspection live) {
        Object value = variable.value();
        String dtype = null;
        String shape;
        if (value instanceof Collection || value instanceof Map) {
            shape = Py.length(value) + (Py.length(value) == 1 ? " item" : " items");
        } else {
            live.use(value);
            dtype = property(value, "dtype", type -> Py.str(Py.getAttribute(type, "name")))
                    .orElse(null);
            shape = property(value, "batch_shape", Py::str)
                    .flatMap(batch ->
                            property(value, "event_shape", event -> "batch " + batch + ", event " + Py.str(event)))
                    .or(() -> property(value, "shape", Py::str))
                    .orElse(null);
        }
        String summary = Guess.briefly(Context.current().registry(), () -> Gist.of(value))
                .orElse("");
        return new Row(variable.name(), variable.cell(), Py.typeName(value), dtype, shape, summary);
    }

    private static Optional<String> property(Object owner, String name, Function<Object, String> text) {
        return Py.attributeNames(owner).contains(name)
                ? Guess.briefly(Context.current().registry(), () -> text.apply(Py.getAttribute(owner, name)))
                : Optional.empty();
    }
}
