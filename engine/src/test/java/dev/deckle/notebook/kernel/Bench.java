package dev.deckle.notebook.kernel;

import dev.deckle.interpreter.Py;
import dev.deckle.library.Library;
import dev.deckle.notebook.Cell;
import dev.deckle.notebook.Notebook;
import dev.deckle.runtime.Limits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** A notebook on a kernel, to edit and run. Its first cells are called a, b, c and so on. */
public final class Bench {
    public final Kernel kernel;
    final List<Cell> cells = new ArrayList<>();
    final Map<String, Output> outputs = new LinkedHashMap<>();
    final Set<String> ran = new LinkedHashSet<>();
    long seed = 7;
    UnaryOperator<Plan> options = plan -> plan;
    private final Map<String, String> shown = new LinkedHashMap<>();

    Bench(Evaluator evaluator, String... sources) {
        kernel = new Kernel(Library.standard(), evaluator);
        for (String source : sources) {
            cells.add(Cell.code(String.valueOf((char) ('a' + cells.size())), source));
        }
    }

    /** Has run once. */
    public static Bench of(String... sources) {
        Bench bench = new Bench(Evaluator.within(Limits.personal()), sources);
        bench.run();
        return bench;
    }

    Plan plan() {
        return options.apply(Plan.of(Notebook.of("", seed, cells)));
    }

    Pass pass() {
        shown.clear();
        outputs.clear();
        ran.clear();
        return new Pass(plan(), (output, again, values) -> {
            Failure failure = output.failure();
            String end = failure == null ? values.inspect(live -> Py.repr(live.value())) : failure.error();
            shown.put(output.cell(), output.stdout() + end);
            outputs.put(output.cell(), output);
            if (again) {
                ran.add(output.cell());
            }
        });
    }

    /** For each cell, what it printed and then its value's repr or its error's name. */
    List<String> run() {
        kernel.run(pass());
        return shown();
    }

    List<String> shown() {
        return List.copyOf(shown.values());
    }

    List<String> edit(String id, String source) {
        cells.replaceAll(cell -> cell.id().equals(id) ? cell.withSource(source) : cell);
        return run();
    }

    List<String> delete(String id) {
        cells.removeIf(cell -> cell.id().equals(id));
        return run();
    }

    Bench fresh() {
        Bench fresh = new Bench(Evaluator.within(Limits.personal()));
        fresh.cells.addAll(cells);
        fresh.seed = seed;
        fresh.options = options;
        fresh.run();
        return fresh;
    }
}
