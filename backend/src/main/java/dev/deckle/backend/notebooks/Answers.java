package dev.deckle.backend.notebooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deckle.backend.http.Refusal;
import dev.deckle.interpreter.Py;
import dev.deckle.json.ValueWriter;
import dev.deckle.notebook.Cell;
import dev.deckle.notebook.Notebook;
import dev.deckle.notebook.kernel.Inspection;
import dev.deckle.notebook.kernel.Output;
import dev.deckle.notebook.kernel.Pass;
import dev.deckle.runtime.Faults;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import tools.jackson.databind.json.JsonMapper;

/** Gathers the outputs of a pass for a program, each with its value as it was just after its cell. */
final class Answers implements Pass.Listener {
    private static final long MAX_VALUE_BYTES = 1 << 20;

    private final Predicate<String> alwaysWanted;
    private final Map<String, OutputJson> outputs = new HashMap<>();
    private long bytesLeft;

    /** @param alwaysWanted the cells to answer for even if they did not run */
    Answers(Predicate<String> alwaysWanted, long maxBytes) {
        this.alwaysWanted = alwaysWanted;
        this.bytesLeft = maxBytes;
    }

    @Override
    public void output(Output output, boolean ran, Pass.Inspector values) {
        if (ran || alwaysWanted.test(output.cell())) {
            String value = output.failure() != null ? "null" : value(values);
            bytesLeft -= value.length();
            outputs.put(output.cell(), OutputJson.withValue(output, value));
        }
    }

    private String value(Pass.Inspector values) {
        long limit = Math.max(64, Math.min(MAX_VALUE_BYTES, bytesLeft));
        try {
            return values.inspect(live -> new String(ValueWriter.write(limit, out -> out.value(live.value())), UTF_8));
        } catch (Refusal busy) {
            throw busy;
        } catch (RuntimeException e) {
            // Too large, as a rule; this logs it if it is a bug.
            Faults.of(e);
            return JsonMapper.shared()
                    .createObjectNode()
                    .put("kind", "object")
                    .put("repr", values.inspect(Answers::brief))
                    .put("truncated", true)
                    .toString();
        }
    }

    private static String brief(Inspection live) {
        try {
            return Py.brief(live.value());
        } catch (RuntimeException e) {
            return "<" + Faults.of(e).getMessage() + ">";
        }
    }

    /** In the notebook's order, for the cells that ran and those that are always wanted. */
    List<OutputJson> inOrderOf(Notebook notebook) {
        return notebook.cells().stream()
                .filter(cell -> outputs.containsKey(cell.id()) || (!cell.isCode() && alwaysWanted.test(cell.id())))
                .map(Cell::id)
                .map(id -> Objects.requireNonNullElseGet(outputs.get(id), () -> OutputJson.ofMarkdown(id)))
                .toList();
    }
}
