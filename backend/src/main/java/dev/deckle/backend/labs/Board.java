package dev.deckle.backend.labs;

import dev.deckle.backend.accounts.Account;
import dev.deckle.backend.labs.Records.Attempts;
import dev.deckle.json.Export;
import dev.deckle.notebook.grading.Exercise;
import dev.deckle.notebook.grading.Feedback;
import dev.deckle.structured.StructuredTensor;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How a class is getting on with a lab.
 *
 * @param mistakes the commonest first
 * @param stale how many submissions an earlier revision graded
 */
record Board(List<Row> students, List<CommonMistake> mistakes, long stale) {
    private static final int MAX_MISTAKES = 10;

    /**
     * @param progress by exercise, for those that have been tried
     * @param submission the one that counts
     */
    record Row(
            String id,
            String username,
            boolean opened,
            Map<String, Progress> progress,
            int submissions,
            @Nullable SubmissionJson submission) {}

    /** The latest word on an exercise, from a check or a submission. */
    record Progress(boolean passed, String message, int attempts, Instant at) {}

    /** @param stuck those of the {@code students} who made it for whom it is still the latest word */
    record CommonMistake(String exercise, String message, int students, long stuck) {}

    private record Slip(String exercise, String message) {}

    /** @param attempts earliest first, whereas {@code submissions} are latest first */
    static Board of(
            StoredLab lab,
            List<Account> students,
            Set<String> opened,
            List<Attempts> attempts,
            List<Submission> submissions) {
        Map<String, Map<String, Progress>> progress = new HashMap<>();
        students.forEach(student -> progress.put(student.id(), new HashMap<>()));
        Set<String> exercises = lab.exercises().stream().map(Exercise::id).collect(Collectors.toSet());
        Map<Slip, List<Map<String, Progress>>> slips = new LinkedHashMap<>();
        for (Attempts each : attempts) {
            Map<String, Progress> own = progress.get(each.accountId());
            Feedback feedback = each.feedback();
            if (own != null && exercises.contains(each.exercise()) && !feedback.equals(Feedback.UNANSWERED)) {
                Progress earlier = own.get(each.exercise());
                int times = each.times() + (earlier == null ? 0 : earlier.attempts);
                own.put(each.exercise(), new Progress(feedback.passed(), feedback.message(), times, each.lastAt()));
                if (!feedback.passed() && !feedback.equals(Feedback.WAITING)) {
                    slips.computeIfAbsent(new Slip(each.exercise(), feedback.message()), slip -> new ArrayList<>())
                            .add(own);
                }
            }
        }
        Map<String, List<Submission>> handedIn =
                submissions.stream().collect(Collectors.groupingBy(Submission::accountId));
        List<Row> rows = new ArrayList<>();
        for (Account student : students) {
            List<Submission> own = handedIn.getOrDefault(student.id(), List.of());
            rows.add(new Row(
                    student.id(),
                    student.username(),
                    opened.contains(student.id()),
                    progress.getOrDefault(student.id(), Map.of()),
                    own.size(),
                    Submission.counted(lab, own)
                            .map(counted -> SubmissionJson.forTeacher(lab, counted))
                            .orElse(null)));
        }
        long stale = submissions.stream()
                .filter(submission -> progress.containsKey(submission.accountId())
                        && submission.revision() < lab.edition().revision())
                .count();
        return new Board(rows, commonest(slips), stale);
    }

    private static List<CommonMistake> commonest(Map<Slip, List<Map<String, Progress>>> slips) {
        List<CommonMistake> mistakes = new ArrayList<>();
        slips.forEach((slip, students) -> mistakes.add(new CommonMistake(
                slip.exercise,
                slip.message,
                students.size(),
                students.stream()
                        .map(own -> Objects.requireNonNull(own.get(slip.exercise)))
                        .filter(latest -> latest.message.equals(slip.message))
                        .count())));
        return mistakes.stream()
                .sorted(Comparator.comparingInt(CommonMistake::students)
                        .thenComparingLong(CommonMistake::stuck)
                        .reversed())
                .limit(MAX_MISTAKES)
                .toList();
    }

    /** A row for each student, and a column for each exercise. Someone who has submitted nothing scores 0. */
    byte[] csv(StoredLab lab) {
        Map<String, Tensor> columns = new LinkedHashMap<>();
        columns.put("student", texts(Row::username));
        for (int i = 0; i < lab.exercises().size(); i++) {
            int index = i;
            String name = lab.exercises().get(i).name();
            while (columns.containsKey(name) || name.matches("score|max_score|submitted_at|late")) {
                name += " (exercise)";
            }
            columns.put(
                    name,
                    numbers(submission -> submission.exercises().get(index).score()));
        }
        columns.put("score", numbers(SubmissionJson::score));
        columns.put(
                "max_score",
                Tensor.vector(
                        students.stream().mapToDouble(row -> lab.maxScore()).toArray()));
        columns.put(
                "submitted_at",
                texts(row -> row.submission == null
                        ? ""
                        : row.submission.submittedAt().toString()));
        columns.put("late", texts(row -> row.submission == null ? "" : row.submission.late() ? "yes" : "no"));
        return Export.CSV.write(StructuredTensor.fromFields(columns, Shape.of(students.size())));
    }

    private Tensor texts(Function<Row, String> text) {
        return Tensor.vector(students.stream().map(text).toArray(String[]::new));
    }

    private Tensor numbers(ToDoubleFunction<SubmissionJson> number) {
        return Tensor.vector(students.stream()
                .mapToDouble(row -> row.submission == null ? 0 : number.applyAsDouble(row.submission))
                .toArray());
    }
}
