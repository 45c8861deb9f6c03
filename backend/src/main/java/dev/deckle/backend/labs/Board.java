package dev.deckle.backend.labs;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.deckle.backend.classes.Member;
import dev.deckle.backend.labs.Tallies.Attempts;
import dev.deckle.notebook.grading.Exercise;
import dev.deckle.notebook.grading.Feedback;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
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
     * @param submittedAt the time of the submission that counts, if there is one
     * @param reviewed whether a teacher has left remarks or points
     */
    record Row(
            String id,
            String username,
            String name,
            boolean opened,
            Map<String, Progress> progress,
            @JsonProperty("submitted_at") @Nullable Instant submittedAt,
            boolean late,
            double grade,
            boolean reviewed) {
        static Row of(Standing standing, boolean opened, Map<String, Progress> progress) {
            Member student = standing.student();
            Review review = standing.review();
            return new Row(
                    student.id(),
                    student.username(),
                    student.name(),
                    opened,
                    progress,
                    standing.counted().map(Submission::submittedAt).orElse(null),
                    standing.isLate(),
                    standing.grade(),
                    !review.remarks().isEmpty() || review.extraPoints() != 0);
        }
    }

    /** The latest word on an exercise, from a check or a submission. */
    record Progress(boolean passed, String message, int attempts) {}

    /** @param stuck those of the {@code students} who made it for whom it is still the latest word */
    record CommonMistake(String exercise, String message, int students, long stuck) {}

    private record Slip(String exercise, String message) {}

    /** @param attempts earliest first */
    static Board of(StoredLab lab, List<Standing> standings, Set<String> opened, List<Attempts> attempts) {
        Map<String, Map<String, Progress>> progress = new HashMap<>();
        standings.forEach(standing -> progress.put(standing.student().id(), new HashMap<>()));
        Set<String> exercises = lab.exercises().stream().map(Exercise::id).collect(Collectors.toSet());
        Map<Slip, List<Map<String, Progress>>> slips = new LinkedHashMap<>();
        for (Attempts each : attempts) {
            Map<String, Progress> own = progress.get(each.accountId());
            Feedback feedback = each.feedback();
            if (own != null && exercises.contains(each.exercise()) && !feedback.equals(Feedback.UNANSWERED)) {
                Progress earlier = own.get(each.exercise());
                int times = each.times() + (earlier == null ? 0 : earlier.attempts);
                own.put(each.exercise(), new Progress(feedback.passed(), feedback.message(), times));
                if (!feedback.passed() && !feedback.equals(Feedback.WAITING)) {
                    slips.computeIfAbsent(new Slip(each.exercise(), feedback.message()), slip -> new ArrayList<>())
                            .add(own);
                }
            }
        }
        List<Row> rows = new ArrayList<>();
        for (Standing standing : standings) {
            String id = standing.student().id();
            rows.add(Row.of(standing, opened.contains(id), progress.getOrDefault(id, Map.of())));
        }
        long stale = standings.stream()
                .flatMap(standing -> standing.submissions().stream())
                .filter(submission -> submission.revision() < lab.edition().revision())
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
}
