package dev.deckle.backend.labs;

import dev.deckle.backend.classes.Member;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Where one student stands in a lab.
 *
 * @param lab with the student's own due time
 * @param submissions latest first
 */
record Standing(Member student, StoredLab lab, Review review, List<Submission> submissions) {
    /** One for each student, in their order. */
    static List<Standing> ofAll(
            List<Member> students, StoredLab lab, Map<String, Review> reviews, List<Submission> submissions) {
        Map<String, List<Submission>> handedIn =
                submissions.stream().collect(Collectors.groupingBy(Submission::accountId));
        return students.stream()
                .map(student -> {
                    Review review = reviews.getOrDefault(student.id(), Review.NONE);
                    return new Standing(
                            student, review.applyTo(lab), review, handedIn.getOrDefault(student.id(), List.of()));
                })
                .toList();
    }

    Optional<Submission> counted() {
        return Submission.counted(lab, submissions);
    }

    boolean isLate() {
        return counted()
                .filter(submission -> lab.isLate(submission.submittedAt()))
                .isPresent();
    }

    double grade() {
        return review.grade(lab, counted());
    }
}
