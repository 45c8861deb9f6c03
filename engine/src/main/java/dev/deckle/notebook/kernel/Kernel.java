package dev.deckle.notebook.kernel;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.CANCELLED;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.interpreter.Interpreter;
import dev.deckle.interpreter.registry.Registry;
import dev.deckle.notebook.Cell;
import dev.deckle.notebook.Notebook;
import dev.deckle.notebook.kernel.Pass.End;
import dev.deckle.notebook.kernel.Plan.Step;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Census;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.RandomState;
import dev.deckle.structured.StructuredTensor;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Runs the successive states of one notebook, reusing what it can. It is only a cache: a new kernel gives the same
 * outputs. Any thread may call it; passes and inspections take turns.
 */
public final class Kernel {
    private static final Plan NOTHING = Plan.of(Notebook.of("", 0, List.of()));
    private static final int MAX_RESTARTS = 8;
    private static final long UNMEASURED_BYTES = 256 << 10;

    private final Registry registry;
    private final Evaluator evaluator;
    private final ReentrantLock turn = new ReentrantLock(true);
    private final Map<String, CellRun> runs = new ConcurrentHashMap<>();
    private final PackedText.Packer packer = new PackedText.Packer();
    private Interpreter interpreter;
    private Heap heap = new Heap();
    private volatile Result latest = new Result(NOTHING, List.of());
    private long measured;
    private long chargedSince;
    private volatile long retained;

    private record Result(Plan plan, List<CellRun> runs) {}

    public Kernel(Registry registry, Evaluator evaluator) {
        this.registry = registry;
        this.evaluator = evaluator;
        this.interpreter = new Interpreter(registry);
    }

    /** Goes through the pass's plan. A fault in a cell is part of that cell's output, and is not thrown. */
    @CanIgnoreReturnValue
    public End run(Pass pass) {
        while (!Uninterruptibles.tryLockUninterruptibly(turn, 20, MILLISECONDS)) {
            if (pass.end() == End.SUPERSEDED) {
                return End.SUPERSEDED;
            }
        }
        try {
            runs.keySet().retainAll(pass.plan().steps().stream().map(Step::id).collect(Collectors.toSet()));
            for (int restarts = 0; !new Walk(pass).reachesAnEnd(); restarts++) {
                if (restarts == MAX_RESTARTS) {
                    reset();
                }
            }
            return pass.end();
        } catch (Error e) {
            reset();
            throw e;
        } finally {
            try {
                settle();
            } finally {
                turn.unlock();
            }
        }
    }

    private void reset() {
        heap.rewind();
        heap = new Heap();
        runs.clear();
        interpreter = new Interpreter(registry);
        latest = new Result(NOTHING, List.of());
    }

    /** Measures what is retained only once enough has been allocated to matter, so a small edit stays cheap. */
    private void settle() {
        interpreter.forget();
        if (measured == 0 || chargedSince > Math.max(UNMEASURED_BYTES, measured / 4)) {
            measured = Census.measure(List.of(runs, latest, interpreter));
            chargedSince = 0;
        }
        retained = measured + chargedSince;
    }

    /** An estimate of the memory that it keeps between passes. */
    public long retainedBytes() {
        return retained;
    }

    /**
     * Looks at the values that the latest whole pass had just after {@code cell}, or after its last cell if it had no
     * such cell. This waits for any pass that is under way.
     */
    public <T> T inspect(String cell, Function<Inspection, T> reader) {
        turn.lock();
        try {
            Result result = latest;
            Scope scope = new Scope(result.plan);
            heap.rewind();
            for (CellRun run : result.runs) {
                run.replay(scope, heap);
                if (run.step().id().equals(cell)) {
                    return inspect(scope, cell, run, reader);
                }
            }
            return inspect(scope, cell, null, reader);
        } finally {
            interpreter.forget();
            turn.unlock();
        }
    }

    /** What the cell's latest picture kept, if that is data which no cell can change. This never waits for a pass. */
    public Optional<Object> settledSubject(String cell) {
        return Optional.ofNullable(runs.get(cell))
                .map(CellRun::subject)
                .filter(subject -> subject instanceof Tensor || subject instanceof StructuredTensor);
    }

    /** As {@link #inspect}, but gives nothing rather than wait for more than a moment. */
    public <T> Optional<T> inspectIfIdle(String cell, Function<Inspection, T> reader) {
        if (!Uninterruptibles.tryLockUninterruptibly(turn, 50, MILLISECONDS)) {
            return Optional.empty();
        }
        try {
            return Optional.of(inspect(cell, reader));
        } finally {
            turn.unlock();
        }
    }

    private <T> T inspect(Scope scope, String cell, @Nullable CellRun run, Function<Inspection, T> reader) {

        var inspection = new Inspection(
                interpreter, scope, heap, run == null ? NONE : run.value(), run == null ? null : run.subject());
        return evaluator.run(scope.random(cell), () -> inspection.open(reader));
    }

    /** One way down the notebook, from the top. */
    private final class Walk {
        private final Pass pass;
        private final Plan plan;
        private final Scope scope;
        private final String stamp = Cell.newId();
        private final List<CellRun> above = new ArrayList<>();

        /** An upper bound on the memory of the cells above. */
        private long charged;

        Walk(Pass pass) {
            this.pass = pass;
            this.plan = pass.plan();
            this.scope = new Scope(plan);
        }

        /** False if it has to start over, to make anew an opaque object that an earlier pass used up. */
        boolean reachesAnEnd() {
            heap.rewind();
            for (Step step : plan.steps()) {
                if (pass.end() == End.SUPERSEDED) {
                    return true;
                }
                CellRun run = runs.get(step.id());
                boolean reused = run != null && run.standsFor(step, plan, scope, heap);
                if (run != null && reused) {
                    run.replay(scope, heap);
                    charged += run.charged();
                } else {
                    run = attempt(step);
                }
                if (run == null) {
                    return pass.end() == End.SUPERSEDED;
                }
                above.add(run);
                pass.listener().output(run.output(), !reused, inspector(run));
            }
            latest = new Result(plan, above);
            return true;
        }

        private Pass.Inspector inspector(CellRun run) {
            return new Pass.Inspector() {
                @Override
                public <T> T inspect(Function<Inspection, T> reader) {
                    return Kernel.this.inspect(scope, run.step().id(), run, reader);
                }

                @Override
                public Set<String> files() {
                    return Scope.files(run.reads().names());
                }
            };
        }

        /** Null if it was given up. */
        private @Nullable CellRun attempt(Step step) {
            Attempt attempt = new Attempt(interpreter, step, plan.display(), scope, heap);
            if (pass.end() == End.STOPPED) {
                // It is not kept, so the next pass runs the cell.
                attempt.fail(CANCELLED.of("the run was stopped before it reached this cell"));
                return attempt.commit(unmade(step), registry, stamp, packer);
            }
            boolean kept = false;
            try {
                if (!execute(attempt, step)) {
                    return null;
                }
                CellRun run = attempt.commit(attempt.failed() ? unmade(step) : Set.of(), registry, stamp, packer);
                kept = true;
                runs.put(step.id(), run);
                chargedSince += run.charged() + step.source().length();
                return run;
            } finally {
                if (!kept) {
                    attempt.discard();
                }
            }
        }

        private boolean execute(Attempt attempt, Step step) {
            try {
                evaluator.run(scope.random(step.id()), () -> {
                    Budget budget = Budget.current();
                    budget.inherit(Math.min(charged, budget.limits().memoryBytes()));
                    try (Budget.Hold ignored = budget.hold(above)) {
                        pass.run(above.size(), interpreter::stdout, attempt::execute);
                    } finally {
                        charged = budget.bytesCharged();
                    }
                    return true;
                });
            } catch (DeckleException e) {
                if (e.kind() == CANCELLED && pass.end() == End.SUPERSEDED) {
                    return false;
                }
                attempt.fail(e);
            }
            String ahead = attempt.ahead();
            if (ahead != null) {
                runs.remove(scope.binders().getOrDefault(ahead, step.id()));
            }
            return ahead == null;
        }

        private Set<String> unmade(Step step) {
            return evaluator.run(RandomState.seeded(0), () -> BoundNames.of(step.code()));
        }
    }
}
