package dev.deckle.notebook.kernel;

import static dev.deckle.runtime.ErrorKind.NAME_ERROR;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.deckle.notebook.Cell;
import dev.deckle.notebook.Notebook;
import dev.deckle.notebook.Param;
import dev.deckle.notebook.Params;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What a kernel is asked to run: the code cells, and all else that their outputs depend on. */
public final class Plan {
    private final List<Step> steps;
    private final Map<String, Object> given;
    private final @Nullable Display display;
    private final Set<String> retried;

    /** A cell, with the code that runs for it: its source, with any inputs in place. */
    record Step(String id, String source, String code) {}

    private Plan(List<Step> steps, Map<String, Object> given, @Nullable Display display, Set<String> retried) {
        this.steps = steps;
        this.given = given;
        this.display = display;
        this.retried = retried;
    }

    public static Plan of(Notebook notebook) {
        List<Step> steps = notebook.cells().stream()
                .filter(Cell::isCode)
                .map(cell -> new Step(cell.id(), cell.source(), cell.source()))
                .toList();
        return new Plan(steps, Map.of(Scope.SEED, notebook.seed()), null, Set.of());
    }

    /** With Python values in place of those of the {@code #@param} lines of these names. */
    public Plan withInputs(Map<String, Object> inputs) {
        if (inputs.isEmpty()) {
            return this;
        }
        Map<String, Object> values = new HashMap<>(given);
        Multiset<String> uses = HashMultiset.create();
        Set<String> known = new TreeSet<>();
        List<Step> replaced = new ArrayList<>();
        for (Step step : steps) {
            StringBuilder code = new StringBuilder();
            int copied = 0;
            for (Param param : Params.of(step.source).all()) {
                known.add(param.name());
                Object input = inputs.get(param.name());
                if (input != null) {
                    // Through a name, since not every value can be written as code.
                    String name = "__input_" + param.name() + "_" + uses.add(param.name(), 1) + "__";
                    values.put(name, param.accept(input));
                    Param.Place place = param.place();
                    code.append(step.source, copied, place.lineStart() + place.from())
                            .append(name);
                    copied = place.lineStart() + place.to();
                }
            }
            replaced.add(new Step(step.id, step.source, code + step.source.substring(copied)));
        }
        for (String name : inputs.keySet()) {
            if (!known.contains(name)) {
                throw NAME_ERROR.of(
                        "the notebook has no #@param named '%s'; %s",
                        name, known.isEmpty() ? "it has none at all" : "it has " + String.join(", ", known));
            }
        }
        return new Plan(replaced, values, display, retried);
    }

    /** With the hashes of the uploaded files by name, so that a cell runs again when a file that it loads changes. */
    public Plan withFiles(Map<String, String> hashes) {
        Map<String, Object> values = new HashMap<>(given);
        values.put(Scope.FILES, String.join("/", new TreeSet<>(hashes.keySet())));
        hashes.forEach((name, hash) -> values.put(Scope.file(name), hash));
        return new Plan(steps, values, display, retried);
    }

    public Plan drawnBy(Display newDisplay) {
        return new Plan(steps, given, newDisplay, retried);
    }

    /** Runs these cells again if they were stopped or ran past a limit, though nothing has changed. */
    public Plan retrying(Set<String> cells) {
        return new Plan(steps, given, display, cells);
    }

    List<Step> steps() {
        return steps;
    }

    Map<String, Object> given() {
        return given;
    }

    @Nullable
    Display display() {
        return display;
    }

    boolean retries(String cell) {
        return retried.contains(cell);
    }

    /** Whether the first {@code count} steps of both are sure to do the same. */
    boolean startsLike(Plan other, int count) {
        return count <= other.steps.size()
                && steps.subList(0, count).equals(other.steps.subList(0, count))
                && given.keySet().equals(other.given.keySet())
                && given.keySet().stream().allMatch(name -> Scope.same(given.get(name), other.given.get(name)));
    }
}
