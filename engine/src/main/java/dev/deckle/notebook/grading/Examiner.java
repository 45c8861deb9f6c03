package dev.deckle.notebook.grading;

import static dev.deckle.runtime.ErrorKind.NAME_ERROR;

import dev.deckle.interpreter.Interpreter;
import dev.deckle.io.FileSource;
import dev.deckle.notebook.Cell;
import dev.deckle.notebook.kernel.Evaluator;
import dev.deckle.notebook.kernel.Failure;
import dev.deckle.notebook.kernel.Inspection;
import dev.deckle.notebook.kernel.Snapshot;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Census;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.ErrorKind;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Position;
import dev.deckle.runtime.RandomState;
import dev.deckle.tensor.Tensor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs the teacher's code, cell by cell, against one person's {@link Work}, from which it takes only the answers. */
final class Examiner {
    /** Starts the name of the teacher's code in the position of an error. */
    private static final String OWN = "teacher:";

    /** What a name stands for in the teacher's code. */
    private sealed interface Binding {}

    private record Given(Object value, String cell) implements Binding {}

    private record Answer(String cell) implements Binding {}

    /** The teacher's cell failed before it bound the name, most likely for want of an answer. */
    private record Unmade(Outcome cause) implements Binding {}

    /**
     * How a piece of the teacher's code ended.
     *
     * @param detail what went wrong and where, for the teacher alone
     */
    record Outcome(Feedback feedback, String detail) {
        static final Outcome PASSED = new Outcome(Feedback.PASSED, "");
    }

    /** Ends the teacher's code in a way that no {@code except} can catch. */
    private static final class Halt extends DeckleException {
        private static final long serialVersionUID = 1L;
        private final transient Outcome outcome;

        Halt(Outcome outcome) {
            super(ErrorKind.CANCELLED, outcome.detail);
            this.outcome = outcome;
        }
    }

    private final Evaluator evaluator;
    private final Work work;
    private final Border border;
    private final Interpreter interpreter = new Interpreter(Privileges.NAMES);
    private final Map<String, Binding> names = new HashMap<>();
    private final Map<String, Map<String, @Nullable Object>> boundByTests = new HashMap<>();
    private long seed;

    Examiner(Evaluator evaluator, Work work, Border border) {
        this.evaluator = evaluator;
        this.work = work;
        this.border = border;
        this.seed = work.seed();
    }

    /** Runs the teacher's part of a cell. */
    void give(Piece piece) {
        Piece.Code code = piece.given();
        // Tests that a student sees matter here only for what they bind.
        boolean onlyTests = piece.part().exercise() != null
                && !piece.part().isAnswer()
                && code.binds().isEmpty();
        if (!code.text().isBlank() && !onlyTests) {
            RandomState random = Cell.random(seed, piece.id());
            Map<String, @Nullable Object> bound = new HashMap<>();
            Outcome outcome = attempt(
                    random,
                    () -> work.inspect(
                            piece.id(), false, live -> run(piece, code, name -> find(name, live, null), bound)));
            if (!outcome.feedback.passed()) {
                code.binds().forEach(name -> names.put(name, new Unmade(outcome)));
            }
            bound.forEach((name, value) ->
                    names.compute(name, (key, old) -> value == null ? null : new Given(value, piece.id())));
            if (border.called() == null || code.text().contains("set_seed")) {
                seed = random.reseededTo().orElse(seed);
            }
        }
    }

    boolean isGiven(String name) {
        return names.get(name) instanceof Given;
    }

    void takeAsAnswer(String name, Piece piece) {
        names.put(name, new Answer(piece.id()));
    }

    /** The name stays the teacher's, with the value that it has in the model just after this cell. */
    void takeFrom(Work model, String name, Piece piece) {
        String cell = names.get(name) instanceof Given given ? given.cell : piece.id();
        attempt(
                RandomState.seeded(0),
                () -> model.inspect(piece.id(), true, solved -> {
                    names.put(name, new Given(solution(name, solved), cell));
                    return Outcome.PASSED;
                }));
    }

    /** The names that have other values in the work, just after this cell, than the teacher's code alone gives them. */
    Set<String> drifted(Piece piece) {
        return evaluator.run(
                RandomState.seeded(0),
                () -> work.inspect(
                        piece.id(),
                        true,
                        live -> live.variables().values().stream()
                                .filter(variable -> hasDrifted(variable, piece))
                                .map(Inspection.Variable::name)
                                .collect(Collectors.toSet())));
    }

    private boolean hasDrifted(Inspection.Variable variable, Piece piece) {
        Binding binding = names.get(variable.name());
        if (binding instanceof Given given) {
            boolean settled = given.value instanceof Tensor && !given.cell.equals(piece.id());
            return !settled && Drift.between(given.value, variable.value());
        }
        return binding instanceof Unmade && variable.cell().equals(piece.id());
    }

    /**
     * Runs an exercise's tests, and then undoes what they did.
     *
     * @param helpers the earlier exercises whose tests bind names that these use
     */
    Outcome test(Piece piece, List<Piece> helpers, Work model, FileSource files) {
        Map<String, @Nullable Object> inherited = new HashMap<>();
        helpers.forEach(helper -> inherited.putAll(boundByTests.getOrDefault(helper.id(), Map.of())));
        Map<String, @Nullable Object> bound = new HashMap<>();
        boundByTests.put(piece.id(), bound);
        Snapshot before = new Snapshot();
        BiFunction<Inspection, Inspection, Outcome> tests = (live, solved) -> {
            Evaluation.current().set(Privileges.SLOT, new Privileges(name -> solution(name, solved), files));
            return run(
                    piece,
                    piece.tests(),
                    name -> names.containsKey(name) ? find(name, live, before) : kept(inherited.get(name), before),
                    bound);
        };
        boolean after = piece.part().isAnswer();
        try {
            return attempt(
                    Cell.random(seed, OWN + piece.id()),
                    () -> work.inspect(
                            piece.id(),
                            after,
                            live -> work.equals(model)
                                    ? tests.apply(live, live)
                                    : model.inspect(piece.id(), after, solved -> tests.apply(live, solved))));
        } finally {
            before.restore();
        }
    }

    /** One of the teacher's names that the work's own cells have bound anew and then used in these answers. */
    Optional<String> rebound(Piece piece, List<String> answers) {
        return evaluator.run(
                RandomState.seeded(0),
                () -> work.inspect(piece.id(), piece.part().isAnswer(), live -> {
                    Map<String, Inspection.Variable> theirs = live.variables();
                    return answers.stream()
                            .flatMap(cell -> Piece.mentioned(work.source(cell)).stream())
                            .filter(name -> names.get(name) instanceof Given given
                                    && !(given.value instanceof Census.Shared)
                                    && theirs.containsKey(name)
                                    && !theirs.get(name).cell().equals(given.cell))
                            .findFirst();
                }));
    }

    private Outcome attempt(RandomState random, Supplier<Outcome> body) {
        border.begin(RandomState.split(seed, 0));
        try {
            return evaluator.run(random, body);
        } catch (DeckleException e) {
            Evaluations.refuseOutage(Failure.of(e));
            // An inspection makes a NameError of an answer's use of what a failed cell would have made.
            return switch (e.kind()) {
                case NAME_ERROR -> new Outcome(Feedback.WAITING, e.getMessage());
                case CANCELLED -> throw e;
                default -> new Outcome(Feedback.of(e, null), e.getMessage());
            };
        }
    }

    private Outcome run(
            Piece piece,
            Piece.Code code,
            Function<String, @Nullable Object> outer,
            Map<String, @Nullable Object> bound) {
        try (Budget.Hold ignored = Budget.current().hold(names)) {
            interpreter.run(OWN + piece.part().number(), code.text(), new Lookup(outer));
            return Outcome.PASSED;
        } catch (Halt halt) {
            return halt.outcome;
        } catch (DeckleException e) {
            if (e.kind() == ErrorKind.CANCELLED) {
                throw e;
            }
            Evaluations.refuseOutage(Failure.of(e));
            Position at = e.position();
            boolean own = at == null || at.source().startsWith(OWN);
            String thrower = own ? null : Objects.requireNonNullElse(border.called(), "the answer");
            String place = at == null || !own
                    ? ""
                    : " (cell " + at.source().substring(OWN.length()) + ", line " + at.line() + ")";
            return new Outcome(Feedback.of(e, thrower), e.kind().pythonName() + ": " + e.getMessage() + place);
        } finally {
            bound.putAll(interpreter.assigned());
        }
    }

    /** Keeps both kernels out of the count of the memory that the teacher's code holds. */
    private record Lookup(Function<String, @Nullable Object> names)
            implements Function<String, @Nullable Object>, Census.Shared {
        @Override
        public @Nullable Object apply(String name) {
            return names.apply(name);
        }
    }

    /** @param before null if changes to the teacher's values are to last */
    private @Nullable Object find(String name, Inspection live, @Nullable Snapshot before) {
        Binding binding = names.get(name);
        if (binding instanceof Unmade unmade) {
            throw new Halt(unmade.cause);
        } else if (binding instanceof Answer answer) {
            Inspection.Variable variable = live.variables().get(name);
            if (variable == null) {
                Failure failure = work.failure(answer.cell);
                String detail = failure == null ? name + " is not defined" : failure.error() + ": " + failure.detail();
                throw new Halt(new Outcome(Feedback.undefined(name, failure), detail));
            }
            return border.admit(name, live.use(variable.value()));
        }
        return binding instanceof Given given ? kept(given.value, before) : null;
    }

    private @Nullable Object kept(@Nullable Object value, @Nullable Snapshot before) {
        if (value != null && before != null) {
            before.add(value);
            border.protect(value);
        }
        return value;
    }

    private Object solution(String name, Inspection model) {
        Inspection.Variable variable = model.variables().get(name);
        if (variable == null) {
            throw NAME_ERROR.of("the model answer has no value named '%s' at this point", name);
        }
        return border.admit(name, model.use(variable.value()));
    }
}
