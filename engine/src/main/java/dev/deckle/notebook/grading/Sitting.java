package dev.deckle.notebook.grading;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.deckle.io.FileSource;
import dev.deckle.notebook.grading.Examiner.Outcome;
import dev.deckle.notebook.kernel.Evaluator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * One way down a lab. The model goes through each step just before the student, and shows what an answer is there to
 * make and change.
 */
final class Sitting {
    /** What a student is told of an exercise, and how it went with the model. */
    record Result(Exercise exercise, Feedback feedback, Outcome model) {}

    /** Which of the teacher's names, though a solution changes them, are not taken from the student. */
    record Exempt(Set<String> asTheModelHasThem, Set<String> unchanged) {
        static final Exempt NOTHING = new Exempt(Set.of(), Set.of());
    }

    private final List<Piece> pieces;
    private final Work solved;
    private final Examiner model;
    private final Examiner student;
    private final FileSource hiddenFiles;
    private final Set<String> fromModel;
    private final Set<String> unchanged;
    private final boolean reseeds;
    private final Set<String> overwritten = new TreeSet<>();
    private boolean anyAnswer;

    Sitting(Evaluator evaluator, List<Piece> pieces, Work solved, Work work, FileSource hiddenFiles, Exempt exempt) {
        Set<String> inPlace = new HashSet<>();
        this.pieces = pieces;
        this.solved = solved;
        this.model = new Examiner(evaluator, solved, new Border(inPlace, true));
        this.student = new Examiner(evaluator, work, new Border(inPlace, false));
        this.hiddenFiles = hiddenFiles;
        this.fromModel = exempt.asTheModelHasThem;
        this.unchanged = new HashSet<>(exempt.unchanged);
        this.reseeds = work.reseedings() > solved.reseedings();
    }

    /** Goes as far as the last of {@code wanted}, which are in the lab's order. */
    List<Result> sit(List<Piece> wanted) {
        Map<String, List<Piece>> tested = new HashMap<>();
        for (Piece piece : wanted) {
            for (Piece helper : tested.computeIfAbsent(piece.id(), id -> helpers(piece))) {
                tested.computeIfAbsent(helper.id(), id -> helpers(helper));
            }
        }
        Map<String, Result> results = new HashMap<>();
        for (Piece piece : pieces) {
            if (piece.part().isAnswer()) {
                give(piece);
            }
            List<Piece> helpers = tested.get(piece.id());
            if (helpers != null) {
                results.put(piece.id(), test(piece, helpers));
            }
            if (results.size() == tested.size()) {
                break;
            } else if (!piece.part().isAnswer()) {
                give(piece);
            }
        }
        return wanted.stream()
                .map(piece -> requireNonNull(results.get(piece.id())))
                .toList();
    }

    /** The teacher's names that the model's solutions have bound anew, or changed in place. */
    Set<String> overwritten() {
        return overwritten;
    }

    /** The earlier exercises whose tests bind a name that this one's need, in order. */
    private List<Piece> helpers(Piece piece) {
        Set<String> needed = piece.tests().needs();
        List<Piece> helpers = new ArrayList<>();
        for (Piece earlier : Lists.reverse(pieces)) {
            if (earlier.part().number() < piece.part().number()
                    && needed.removeAll(earlier.tests().binds())) {
                helpers.add(0, earlier);
                needed.addAll(earlier.tests().needs());
            }
        }
        return helpers;
    }

    private void give(Piece piece) {
        model.give(piece);
        student.give(piece);
        takeAsAnswers(piece.answers(), piece);
        anyAnswer |= piece.part().isAnswer();
        if (anyAnswer) {
            Set<String> drifted = model.drifted(piece);
            if (!unchanged.isEmpty() && !piece.part().isAnswer()) {
                // What the teacher's code makes of an unchanged name differs from the model's too, and is no answer.
                unchanged.addAll(Sets.intersection(drifted, piece.given().binds()));
            }
            takeAsAnswers(drifted, piece);
        }
    }

    private void takeAsAnswers(Set<String> names, Piece piece) {
        for (String name : Sets.difference(names, unchanged)) {
            if (model.isGiven(name) && fromModel.contains(name)) {
                model.takeFrom(solved, name, piece);
                student.takeFrom(solved, name, piece);
                continue;
            } else if (model.isGiven(name)) {
                overwritten.add(name);
            }
            model.takeAsAnswer(name, piece);
            student.takeAsAnswer(name, piece);
        }
    }

    private Result test(Piece piece, List<Piece> helpers) {
        Exercise exercise = requireNonNull(piece.part().exercise());
        Outcome ofModel = model.test(piece, helpers, solved, hiddenFiles);
        Feedback feedback = student.test(piece, helpers, solved, hiddenFiles).feedback();
        if (!feedback.passed() && !ofModel.feedback().passed()) {
            feedback = Feedback.BROKEN;
        } else if (!feedback.passed() && !feedback.equals(Feedback.UNANSWERED)) {
            feedback = student.rebound(piece, exercise.answers())
                    .map(feedback::afterRebinding)
                    .orElse(reseeds ? feedback.afterReseeding() : feedback);
        }
        return new Result(exercise, feedback, ofModel);
    }
}
