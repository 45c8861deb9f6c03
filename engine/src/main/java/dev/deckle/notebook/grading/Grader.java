package dev.deckle.notebook.grading;

import dev.deckle.io.FileSource;
import dev.deckle.notebook.Cell;
import dev.deckle.notebook.Notebook;
import dev.deckle.notebook.grading.Examiner.Outcome;
import dev.deckle.notebook.kernel.Evaluator;
import dev.deckle.notebook.kernel.Failure;
import dev.deckle.runtime.RandomState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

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
        return new Grade(sit(work, seed, wanted).stream()
                .map(result -> new Grade.Mark(result.exercise, result.feedback))
                .toList());
    }

    /** Why the lab is not fit to publish, for the teacher: each exercise that the model fails, or that blanks pass. */
    public List<String> faults() {
        Map<String, String> faults = new LinkedHashMap<>();
        for (int trial = 0; trial < TRIALS; trial++) {
            long seed = RandomState.split(lab.notebook().seed(), trial) & Notebook.MAX_SEED;
            for (Result result : sit(lab.handout().cells(), seed, lab.exercises())) {
                String name = result.exercise.name();
                if (!result.model.feedback().passed()) {
                    String when = trial == 0 ? "" : " under some seeds";
                    faults.putIfAbsent(
                            name, "the model answer fails \"%s\"%s: %s".formatted(name, when, result.model.detail()));
                } else if (result.feedback.passed() && result.exercise.points() > 0) {
                    faults.putIfAbsent(
                            name,
                            "the blanks pass \"%s\"; test what a solution makes, or give it 0 points".formatted(name));
                }
            }
        }
        return List.copyOf(faults.values());
    }

    private record Result(Exercise exercise, Feedback feedback, Outcome model) {}

    private List<Result> sit(List<Cell> cells, long seed, List<Exercise> wanted) {
        if (wanted.isEmpty()) {
            return List.of();
        }
        List<Piece> pieces = evaluator.run(
                RandomState.seeded(0), () -> lab.code().stream().map(Piece::of).toList());
        String last = pieces.stream()
                .filter(piece -> isAmong(piece, wanted))
                .reduce((earlier, later) -> later)
                .orElseThrow()
                .id();
        Set<Piece> tested = new HashSet<>();
        pieces.stream().filter(piece -> isAmong(piece, wanted)).forEach(piece -> {
            tested.add(piece);
            tested.addAll(helpers(piece, pieces));
        });
        Sitting sitting = new Sitting(cells, seed, last);
        List<Result> results = new ArrayList<>();
        for (Piece piece : pieces) {
            if (piece.part().isAnswer()) {
                sitting.give(piece);
            }
            if (tested.contains(piece)) {
                results.add(sitting.test(piece, helpers(piece, pieces)));
            }
            if (piece.id().equals(last)) {
                break;
            } else if (!piece.part().isAnswer()) {
                sitting.give(piece);
            }
        }
        return results.stream()
                .filter(result -> wanted.contains(result.exercise))
                .toList();
    }

    private static boolean isAmong(Piece piece, List<Exercise> exercises) {
        Exercise exercise = piece.part().exercise();
        return exercise != null && exercises.contains(exercise);
    }

    /** The earlier exercises whose tests bind a name that this one's need, in order. */
    private static List<Piece> helpers(Piece piece, List<Piece> pieces) {
        Set<String> needed = piece.tests().needs();
        List<Piece> helpers = new ArrayList<>();
        for (int i = pieces.indexOf(piece) - 1; i >= 0; i--) {
            Piece earlier = pieces.get(i);
            if (needed.removeAll(earlier.tests().binds())) {
                helpers.add(0, earlier);
                needed.addAll(earlier.tests().needs());
            }
        }
        return helpers;
    }

    /** The model goes through each step just before the student, and shows what an answer is there to make and change. */
    private final class Sitting {
        private final Work solved;
        private final Examiner model;
        private final Examiner student;
        private final boolean reseeds;
        private boolean anyAnswer;

        Sitting(List<Cell> cells, long seed, String last) {
            Set<String> inPlace = new HashSet<>();
            this.solved = new Work(evaluator, seed, lab.model(), last);
            this.model = new Examiner(evaluator, solved, new Border(inPlace, true), seed);
            Work work = new Work(evaluator, seed, lab.handout().forGrading(cells), last);
            this.reseeds = work.reseedings() > solved.reseedings();
            this.student = new Examiner(evaluator, work, new Border(inPlace, false), seed);
        }

        void give(Piece piece) {
            model.give(piece);
            student.give(piece);
            anyAnswer |= piece.part().isAnswer();
            if (anyAnswer) {
                Set<String> drifted = model.drifted(piece);
                model.takeAsAnswers(drifted, piece.id());
                student.takeAsAnswers(drifted, piece.id());
            }
        }

        Result test(Piece piece, List<Piece> helpers) {
            Exercise exercise = Objects.requireNonNull(piece.part().exercise());
            Outcome ofModel = model.test(piece, helpers, solved, hiddenFiles);
            Feedback feedback =
                    student.test(piece, helpers, solved, hiddenFiles).feedback();
            if (!feedback.passed() && !ofModel.feedback().passed()) {
                feedback = Feedback.BROKEN;
            } else if (!feedback.passed() && !feedback.equals(Feedback.UNANSWERED)) {
                feedback = student.rebound(piece, exercise.answers())
                        .map(feedback::afterRebinding)
                        .orElse(reseeds ? feedback.afterReseeding() : feedback);
            }
            return new Result(exercise, feedback, ofModel.feedback().passed() ? ofModel : withCause(ofModel, piece));
        }

        /** Tests that fail for want of a value say less than the cell that did not make it. */
        private Outcome withCause(Outcome outcome, Piece piece) {
            for (Lab.Part part : lab.code()) {
                Failure failure = solved.failure(part.id());
                if (part.number() < piece.part().number()
                        && failure != null
                        && failure.waitsFor() == null
                        && !outcome.detail().contains(failure.detail())) {
                    return new Outcome(
                            outcome.feedback(),
                            "%s; above it, cell %d fails with %s: %s"
                                    .formatted(outcome.detail(), part.number(), failure.error(), failure.detail()));
                }
            }
            return outcome;
        }
    }
}
