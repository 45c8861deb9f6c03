package dev.deckle.notebook.grading;

import dev.deckle.io.FileSource;
import dev.deckle.notebook.Cell;
import dev.deckle.notebook.Notebook;
import dev.deckle.notebook.grading.Sitting.Exempt;
import dev.deckle.notebook.grading.Sitting.Result;
import dev.deckle.notebook.kernel.Evaluator;
import dev.deckle.runtime.RandomState;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Grades work on one lab. A grade follows from the lab, the cells, the seed and the files, and from nothing else. */
public final class Grader {
    /** A lab is tried under this many seeds before it is published. */
    private static final int TRIALS = 3;

    private final Lab lab;
    private final Evaluator evaluator;
    private final FileSource hiddenFiles;

    /**
     * @param evaluator gives each cell and each exercise's tests a budget of their own
     * @param files what cells can load
     * @param hiddenFiles what hidden tests can load
     */
    public Grader(Lab lab, Evaluator evaluator, FileSource files, FileSource hiddenFiles) {
        this.lab = lab;
        this.evaluator = new Evaluations(evaluator, files);
        this.hiddenFiles = hiddenFiles;
    }

    public Grade grade(List<Cell> work, long seed) {
        return grade(work, seed, lab.exercises());
    }

    /** Gives each of {@code wanted} the mark that it would get in a whole grading. */
    public Grade grade(List<Cell> work, long seed, List<Exercise> wanted) {
        return new Grade(new Trial(seed)
                .sit(work, wanted).stream()
                        .map(result -> new Grade.Mark(result.exercise(), result.feedback()))
                        .toList());
    }

    /** Why the lab is not fit to publish, for the teacher: each exercise that the model fails, or that blanks pass. */
    public List<String> faults() {
        Set<String> faults = new LinkedHashSet<>();
        Set<Exercise> faulty = new HashSet<>();
        for (int count = 0; count < TRIALS; count++) {
            Trial trial = new Trial(RandomState.split(lab.notebook().seed(), count) & Notebook.MAX_SEED);
            String when = count == 0 ? "" : " under some seeds";
            for (Result result : trial.sit(lab.handout().cells(), lab.exercises())) {
                Exercise exercise = result.exercise();
                if (!result.model().feedback().passed() && faulty.add(exercise)) {
                    faults.add(trial.failedCellBehind(result, when)
                            .orElse("the model answer fails \"%s\"%s: %s"
                                    .formatted(
                                            exercise.name(),
                                            when,
                                            result.model().detail())));
                } else if (result.feedback().passed() && exercise.points() > 0 && faulty.add(exercise)) {
                    faults.add("the blanks pass \"%s\"; test what a solution makes, or give it 0 points"
                            .formatted(exercise.name()));
                }
            }
        }
        return List.copyOf(faults);
    }

    /** The lab under one seed. */
    private final class Trial {
        private final long seed;
        private final List<Piece> pieces = evaluator.run(
                RandomState.seeded(0), () -> lab.code().stream().map(Piece::of).toList());
        private final Map<String, Work> solvedUpTo = new HashMap<>();

        Trial(long seed) {
            this.seed = seed;
        }

        List<Result> sit(List<Cell> cells, List<Exercise> exercises) {
            if (exercises.isEmpty()) {
                return List.of();
            }
            List<Piece> wanted = piecesOf(exercises);
            Work work = work(cells, wanted);
            Sitting first = sitting(work, wanted, Exempt.NOTHING);
            List<Result> results = first.sit(wanted);
            Set<String> scratch =
                    first.overwritten().stream().filter(this::isScratch).collect(Collectors.toSet());
            return scratch.isEmpty()
                    ? results
                    : sitting(work, wanted, new Exempt(scratch, Set.of())).sit(wanted);
        }

        /**
         * Whether a solution changes this name of the teacher's only on its way to an answer, as by sorting or casting the
         * data. To take it from the student would let them choose what their answer is held against.
         */
        private boolean isScratch(String name) {
            if (new Expectations(pieces).isOnlyUseOf(name)) {
                return true;
            }
            List<Piece> all = piecesOf(lab.exercises());
            return sitting(solved(all), all, new Exempt(Set.of(), Set.of(name))).sit(all).stream()
                    .allMatch(result -> result.model().feedback().passed());
        }

        /** Tests that fail for want of a value say less than the cell that did not make it. */
        Optional<String> failedCellBehind(Result result, String when) {
            Work solved = solved(piecesOf(lab.exercises()));
            return pieces.stream()
                    .takeWhile(piece -> !piece.id().equals(result.exercise().id()))
                    .flatMap(piece -> Stream.ofNullable(solved.failure(piece.id()))
                            .filter(failure -> failure.waitsFor() == null)
                            .map(failure -> "cell %d fails%s: %s: %s"
                                    .formatted(piece.part().number(), when, failure.error(), failure.detail())))
                    .findFirst();
        }

        private List<Piece> piecesOf(List<Exercise> exercises) {
            Set<String> ids = exercises.stream().map(Exercise::id).collect(Collectors.toSet());
            return pieces.stream().filter(piece -> ids.contains(piece.id())).toList();
        }

        private Work work(List<Cell> cells, List<Piece> wanted) {
            return new Work(evaluator, seed, lab.handout().forGrading(cells), lastOf(wanted));
        }

        private Work solved(List<Piece> wanted) {
            return solvedUpTo.computeIfAbsent(lastOf(wanted), last -> new Work(evaluator, seed, lab.model(), last));
        }

        private static String lastOf(List<Piece> pieces) {
            return pieces.get(pieces.size() - 1).id();
        }

        private Sitting sitting(Work work, List<Piece> wanted, Exempt exempt) {
            return new Sitting(evaluator, pieces, solved(wanted), work, hiddenFiles, exempt);
        }
    }
}
