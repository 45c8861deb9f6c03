package dev.deckle.library.data;

import static dev.deckle.runtime.ErrorKind.FILE_NOT_FOUND_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.value.Errors;
import dev.deckle.io.FileSource;
import dev.deckle.io.Loaded;
import dev.deckle.library.tensors.Operands;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.structured.StructuredTensor;
import dev.deckle.tensor.Tensor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Declares {@code dk.load} and {@code dk.group_by}. */
public final class DataNames {
    private DataNames() {}

    public static void declare(Names names) {
        names.function("dk.load(name)")
                .help("An uploaded or example file as a dense, ragged or structured tensor.")
                .example("dk.load(\"seattle-weather.csv\")")
                .body(args -> load(args.asString("name")));
        names.function("dk.group_by(table, field)")
                .help(
                        "A flat table as ragged groups of records, by a field's name, a path of names or a tensor of keys.")
                .example("dk.group_by(dk.load(\"seattle-weather.csv\"), \"weather\")")
                .body(args -> {
                    StructuredTensor table = args.as("table", StructuredTensor.class);
                    return Groups.by(table, args.get("field", field -> keys(table, field)));
                });
    }

    private static Tensor keys(StructuredTensor table, Object field) {
        if (field instanceof String name) {
            return table.tensor(name);
        }
        boolean isPath = field instanceof List<?> path && !path.isEmpty() && path.get(0) instanceof String;
        return isPath
                ? table.tensor(Py.items(field).stream().map(Py::str).toArray(String[]::new))
                : Operands.tensor(field);
    }

    private static Object load(String name) {
        for (FileSource source : FileSource.current()) {
            Optional<Loaded> found;
            try {
                found = source.find(name);
            } catch (DeckleException e) {
                // Its position is in the file, and would be taken for one in the cell.
                throw new DeckleException(e.kind(), e.getMessage());
            }
            if (found.isPresent()) {
                found.get().notices().forEach(notice -> Py.notice(name + ": " + notice));
                return fresh(found.get().value());
            }
        }
        List<String> known = FileSource.current().stream()
                .flatMap(source -> source.names().stream())
                .toList();
        throw FILE_NOT_FOUND_ERROR.of(
                "there is no file %s; upload it first, or load one of %s",
                Py.brief(name), Errors.nearest(name, known, 64));
    }

    /** New tensors over the cached buffers, since {@code _set_shape} and gradient tapes go by a tensor's identity. */
    private static Object fresh(Object value) {
        Budget.current().charge(128);
        if (value instanceof StructuredTensor records) {
            Map<String, Object> fields = new LinkedHashMap<>();
            records.fields().forEach((name, field) -> fields.put(name, fresh(field)));
            return StructuredTensor.fromFields(fields, records.shape());
        }
        Tensor tensor = (Tensor) value;
        return Tensor.of(tensor.shape(), tensor.buffer());
    }
}
