package dev.deckle.notebook.kernel;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.CANCELLED;
import static dev.deckle.runtime.ErrorKind.NAME_ERROR;

import dev.deckle.interpreter.Interpreter;
import dev.deckle.interpreter.registry.PyModule;
import dev.deckle.interpreter.registry.Registry;
import dev.deckle.library.checks.Solutions;
import dev.deckle.notebook.Params;
import dev.deckle.notebook.kernel.Display.Drawing;
import dev.deckle.notebook.kernel.Display.Picture;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Census;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Faults;
import dev.deckle.runtime.RandomState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs one cell's code, and gathers what it read and did into a {@link CellRun}. */
final class Attempt {
    private final Interpreter interpreter;
    private final Plan.Step step;
    private final Scope scope;
    private final Heap heap;
    private final Access access;
    private final @Nullable Display display;
    private final @Nullable Object seed;
    private final Map<String, @Nullable Object> writes = new LinkedHashMap<>();
    private final List<String> notices = new ArrayList<>();
    private List<Object> reachedByDrawing = List.of();
    private List<Journal.Change> changes = List.of();
    private Object value = NONE;
    private @Nullable DeckleException fault;
    private Picture picture = Picture.NONE;
    private String stdout = "";
    private long nanos;
    private long charged;

    Attempt(Interpreter interpreter, Plan.Step step, @Nullable Display display, Scope scope, Heap heap) {
        this.interpreter = interpreter;
        this.step = step;
        this.display = display;
        this.scope = scope;
        this.heap = heap;
        this.access = new Access(scope, heap, false);
        this.seed = scope.get(Scope.SEED);
    }

    /** Runs and draws the cell within the current evaluation. Only a cancellation from outside is thrown. */
    void execute() {
        Budget budget = Budget.current();
        RandomState random = Evaluation.current().random();
        access.watchFiles();
        if (step.code().contains("HIDDEN TEST")) {
            Evaluation.current().set(Solutions.SLOT, this::ownValue);
        }
        Drawing drawing = display == null ? null : display.begin();
        long start = System.nanoTime();
        try (Budget.Hold ignored = budget.hold(access.journal())) {
            value = interpreter.run(step.id(), step.code(), access, access::allNames);
            changes = access.journal().changes();
        } catch (DeckleException e) {
            fail(e);
        }
        nanos = System.nanoTime() - start;
        stdout = interpreter.stdout();
        notices.addAll(interpreter.notices());
        writes.putAll(interpreter.assigned());
        random.reseededTo().ifPresent(newSeed -> writes.put(Scope.SEED, newSeed));
        try (Budget.Hold ignored = budget.hold(List.of(writes, value, changes))) {
            if (drawing != null && (fault == null || fault.kind().isCatchable())) {
                draw(drawing);
            }
        } finally {
            if (random.drewBeforeReseed()) {
                access.names().put(Scope.SEED, seed);
            }
            charged = budget.bytesAdded();
        }
        if (fault != null && fault.kind() == CANCELLED && access.waiting() == null && access.ahead() == null) {
            throw fault;
        }
    }

    /** So a lab's author can run its hidden tests where they are written. */
    private Object ownValue(String name) {
        Object own = interpreter.get(name);
        own = own != null || name.startsWith("<") ? own : access.apply(name);
        if (own == null) {
            throw NAME_ERROR.of("the model answer has no value named '%s' at this point", name);
        }
        return own;
    }

    private void draw(Drawing drawing) {
        scope.bind(step.id(), Bindings.of(writes));
        Inspection inspection = new Inspection(interpreter, scope, heap, value, null);
        try {
            picture = inspection.open(live -> fault == null ? drawing.of(live.value()) : drawing.of(fault));
        } catch (RuntimeException | StackOverflowError | LinkageError e) {
            DeckleException error = Faults.of(e);
            if (error.kind() == CANCELLED) {
                throw error;
            }
            notices.add("the result could not be drawn: " + error.getMessage());
        } finally {
            // Drawing a dataset calls its functions, and the picture then depends on what they read.
            Map<String, @Nullable Object> read = inspection.namesRead();
            read.keySet().removeAll(writes.keySet());
            if (!read.isEmpty()) {
                access.names().putAll(read);
                reachedByDrawing = inspection.reached();
            }
        }
    }

    /** Ends it with an error, whether that arose in the code or around it. */
    void fail(DeckleException error) {
        fault = error;
        value = NONE;
        picture = Picture.NONE;
    }

    boolean failed() {
        return fault != null;
    }

    /** See {@link Access#ahead}. */
    @Nullable
    String ahead() {
        return access.ahead();
    }

    void discard() {
        heap.discard(access.journal());
    }

    /**
     * Makes its effects part of the scope and the heap.
     *
     * @param unmade if it failed, the names that it might have bound
     */
    CellRun commit(Set<String> unmade, Registry registry, String stamp, PackedText.Packer packer) {
        List<Object> reached = new ArrayList<>(access.journal().reached());
        reached.addAll(reachedByDrawing);
        Map<Integer, Long> versions = heap.versions(reached);
        Failure failure = failure();
        Missing missing = null;
        if (failure != null) {
            missing = new Missing(step.id(), failure.waitsFor() == null ? step.id() : failure.waitsFor());
            withhold(missing, unmade, registry);
        }
        Bindings made = Bindings.of(writes);
        scope.bind(step.id(), made);
        // No cell may read what a failed one left half changed, and kept it could fill the memory of all below.
        Heap.Edit edit =
                heap.record(failure == null ? changes : access.journal().revert(), missing);
        Params params = Params.of(step.source());
        notices.addAll(params.faults());
        Output output = new Output(
                step.id(),
                stamp,
                failure,
                stdout,
                List.copyOf(notices),
                params.all(),
                picture.json() == null ? null : packer.pack(picture.json()),
                nanos / 1e6);
        return new CellRun(
                step,
                Bindings.of(access.names()),
                List.copyOf(reached),
                versions,
                made,
                edit,
                output,
                value,
                display != null,
                picture.subject(),
                charged);
    }

    private @Nullable Failure failure() {
        Failure waiting = access.waiting();
        return fault == null ? null : waiting == null ? Failure.of(fault) : waiting.at(fault.position());
    }

    /** Spares the library's own modules and functions, so that one bad import does not hold up a whole notebook. */
    private void withhold(Missing missing, Set<String> unmade, Registry registry) {
        writes.replaceAll((name, made) -> made instanceof Census.Shared || name.equals(Scope.SEED) ? made : missing);
        for (String name : unmade) {
            var predefined = registry.predefined().get(name);
            if (predefined == null || (predefined.isPython() && !(predefined.value() instanceof PyModule))) {
                writes.putIfAbsent(name, missing);
            }
        }
    }
}
