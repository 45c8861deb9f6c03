package dev.deckle.structured;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.ops.Reshaping;
import dev.deckle.runtime.Budget;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Names, finds and changes fields by their paths through nested records. */
final class FieldPaths {
    private static final int MOST_NAMES_SHOWN = 20;

    private FieldPaths() {}

    static String describe(List<String> path) {
        return "field '" + String.join(".", path) + "'";
    }

    static String list(Collection<?> names) {
        return names.stream()
                .limit(MOST_NAMES_SHOWN)
                .map(name -> name instanceof String ? "'" + name + "'" : name.toString())
                .collect(Collectors.joining(", ", "[", names.size() > MOST_NAMES_SHOWN ? ", ...]" : "]"));
    }

    /** Why {@code holder}, which the first {@code depth} names lead to, has nothing under the next. */
    static String missing(Object holder, List<String> path, int depth) {
        String absent = "there is no " + describe(path.subList(0, depth + 1));
        return holder instanceof StructuredTensor records
                ? absent + "; the fields are " + list(records.fields().keySet())
                : absent + ", because " + describe(path.subList(0, depth)) + " holds values and not records";
    }

    static StructuredTensor updated(StructuredTensor records, Map<List<String>, StructuredTensor.Update> updates) {
        for (List<String> path : updates.keySet()) {
            if (path.isEmpty() || path.contains("")) {
                throw VALUE_ERROR.of("an update needs the name of a field, but its path is %s", list(path));
            }
            for (int depth = 1; depth < path.size(); depth++) {
                if (updates.containsKey(path.subList(0, depth))) {
                    throw VALUE_ERROR.of(
                            "%s is updated, and so is %s inside it; make these two updates one after the other",
                            describe(path.subList(0, depth)), describe(path));
                }
            }
        }
        return updated(records, updates, 0);
    }

    private static StructuredTensor updated(
            StructuredTensor records, Map<List<String>, StructuredTensor.Update> updates, int depth) {
        Map<String, Object> fields = new LinkedHashMap<>(records.fields());
        Map<String, Map<List<String>, StructuredTensor.Update>> deeper = new LinkedHashMap<>();
        try (Budget.Hold ignored = Budget.current().hold(fields)) {
            updates.forEach((path, update) -> {
                String name = path.get(depth);
                Object old = fields.get(name);
                if (path.size() > depth + 1) {
                    if (!(old instanceof StructuredTensor)) {
                        throw VALUE_ERROR.of(
                                "%s", old == null ? missing(records, path, depth) : missing(old, path, depth + 1));
                    }
                    deeper.computeIfAbsent(name, key -> new LinkedHashMap<>()).put(path, update);
                } else if (fields.compute(name, (key, field) -> update.apply(field)) == null && old == null) {
                    throw VALUE_ERROR.of("%s", missing(records, path, depth));
                }
            });
            deeper.forEach((name, inner) -> fields.put(
                    name,
                    Places.inField(name, () -> updated((StructuredTensor) records.field(name), inner, depth + 1))));
            return new StructuredTensor(fields, records.shape(), records.shapeDType()).sharingPartitions();
        }
    }

    static StructuredTensor promoted(StructuredTensor records, List<String> path, String name) {
        if (path.size() < 2) {
            throw VALUE_ERROR.of(
                    "the path %s needs at least two names: a field moves up out of the records that hold it",
                    list(path));
        }
        Object field = records.field(path);
        List<String> home = path.subList(0, path.size() - 2);
        int outer = StructuredTensor.shapeOf(records.field(home)).rank();
        int inner = Math.min(
                StructuredTensor.shapeOf(records.field(path.subList(0, path.size() - 1)))
                        .rank(),
                StructuredTensor.shapeOf(field).rank() - 1);
        Object merged = inner <= outer
                ? field
                : field instanceof StructuredTensor nested
                        ? StructuredOps.mergeDims(nested, outer, inner)
                        : Reshaping.mergeDims((Tensor) field, outer, inner);
        List<String> target = new ArrayList<>(home);
        target.add(name);
        return records.withUpdates(Map.of(target, old -> merged));
    }
}
