package dev.deckle.notebook.grading;

import static dev.deckle.runtime.ErrorKind.LIMIT_EXCEEDED;

import dev.deckle.library.Library;
import dev.deckle.notebook.Cell;
import dev.deckle.notebook.CodeMask;
import dev.deckle.notebook.Notebook;
import dev.deckle.notebook.kernel.Evaluator;
import dev.deckle.notebook.kernel.Failure;
import dev.deckle.notebook.kernel.Inspection;
import dev.deckle.notebook.kernel.Kernel;
import dev.deckle.notebook.kernel.Output;
import dev.deckle.notebook.kernel.Pass;
import dev.deckle.notebook.kernel.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One person's cells, run from top to bottom in a fresh kernel. */
final class Work {
    /** An empty cell before all others, under an id that no real one can have. */
    private static final Cell START = Cell.code("<start>", "");

    /** Or a notebook of endless loops could keep a regrade going for hours. */
    private static final int MAX_OVERRUNS = 10;

    private final long seed;
    private final Kernel kernel;
    private final Pass pass;
    private final Map<String, Cell> cells = new HashMap<>();
    private final Map<String, String> above = new HashMap<>();
    private final Map<String, Failure> failures = new HashMap<>();

    /** Runs them as far as the cell {@code last}. */
    Work(Evaluator evaluator, long seed, List<Cell> all, String last) {
        List<Cell> code = new ArrayList<>(List.of(START));
        for (Cell cell : all.stream().filter(Cell::isCode).toList()) {
            above.put(cell.id(), code.get(code.size() - 1).id());
            cells.put(cell.id(), cell);
            code.add(cell);
            if (cell.id().equals(last)) {
                break;
            }
        }
        this.seed = seed;
        this.kernel = new Kernel(Library.standard(), evaluator);
        this.pass = new Pass(Plan.of(Notebook.of("", seed, code)), (output, ran, values) -> note(output));
        kernel.run(pass);
        failures.values().forEach(Evaluations::refuseOutage);
    }

    private void note(Output output) {
        failures.compute(output.cell(), (id, old) -> output.failure());
        long overruns = failures.values().stream()
                .filter(failure -> failure.error().equals(LIMIT_EXCEEDED.pythonName()))
                .count();
        if (overruns >= MAX_OVERRUNS) {
            pass.stop();
        }
    }

    long seed() {
        return seed;
    }

    /** How many of the cells set the seed, and so change what is drawn below them. */
    long reseedings() {
        return cells.values().stream()
                .filter(cell -> CodeMask.of(cell.source()).contains("set_seed"))
                .count();
    }

    @Nullable
    Failure failure(String cell) {
        return failures.get(cell);
    }

    String source(String cell) {
        return Objects.requireNonNull(cells.get(cell)).source();
    }

    /** Looks at the values just before a cell, or just after it. Whatever is done to them is undone. */
    <T> T inspect(String cell, boolean after, Function<Inspection, T> reader) {
        return kernel.inspect(after ? cell : Objects.requireNonNull(above.get(cell)), reader);
    }
}
