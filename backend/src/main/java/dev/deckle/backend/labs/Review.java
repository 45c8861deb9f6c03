package dev.deckle.backend.labs;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * What a teacher has decided for one student in one lab. The student sees all of it.
 *
 * @param extraPoints for what no test can judge, such as a written answer; negative for a penalty
 * @param dueAt in place of the lab's, or null
 */
record Review(
        String remarks,
        @JsonProperty("extra_points") double extraPoints,
        @JsonProperty("due_at") @Nullable Instant dueAt) {
    static final Review NONE = new Review("", 0, null);

    /** The lab as it is for this student. */
    StoredLab applyTo(StoredLab lab) {
        return dueAt == null
                ? lab
                : new StoredLab(lab.id(), lab.classId(), lab.title(), lab.published(), dueAt, lab.edition());
    }

    /** The student's grade, given the submission that counts. */
    double grade(StoredLab lab, Optional<Submission> counted) {
        return StoredLab.sum(
                DoubleStream.of(counted.map(submission -> submission.score(lab)).orElse(0.0), extraPoints));
    }
}
