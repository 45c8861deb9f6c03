package dev.deckle.backend.labs;

import dev.deckle.backend.accounts.Account;
import dev.deckle.backend.http.Body;
import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.notebooks.NotebookJson;
import dev.deckle.notebook.grading.Exercise;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** What a student does in a lab. A teacher who previews it can do the same, and shows on no board. */
@ClassroomOnly
@Tag(name = "labs")
@RestController
@RequestMapping("/api/v1/labs/{id}")
class WorkController {
    record Seen(
            @Schema(description = "If the notebook is at another version than this, the answer is 409.") @Nullable
            Long version)
            implements Body {}

    record SubmissionList(List<SubmissionJson> submissions) {}

    private final LabAccess access;
    private final LabStore labs;
    private final Copies copies;
    private final Grading grading;
    private final Submissions submissions;

    WorkController(LabAccess access, LabStore labs, Copies copies, Grading grading, Submissions submissions) {
        this.access = access;
        this.labs = labs;
        this.copies = copies;
        this.grading = grading;
        this.submissions = submissions;
    }

    @Operation(summary = "Gives your own notebook for a lab, the same one each time.")
    @PostMapping("/open")
    NotebookJson openLab(Account account, @PathVariable String id) {
        access.worker(account, id);
        return NotebookJson.of(copies.open(labs.whole(id), account.owner()));
    }

    @Operation(summary = "Gives a teacher a notebook like a student's, in which to try the lab.")
    @PostMapping("/preview")
    NotebookJson previewLab(Account account, @PathVariable String id) {
        access.teacher(account, id);
        return NotebookJson.of(copies.open(labs.whole(id), account.owner()));
    }

    @Operation(summary = "Says what kind of mistake, if any, your saved answer to one exercise has.")
    @PostMapping("/exercises/{exercise}/check")
    SubmissionJson.Mark checkExercise(
            Account account, @PathVariable String id, @PathVariable String exercise, @RequestBody Seen seen) {
        return SubmissionJson.Mark.of(
                access.worker(account, id).lab().exercise(exercise),
                grading.check(id, account.owner(), exercise, seen.version));
    }

    @Operation(summary = "Puts the blanks back in one exercise.")
    @PostMapping("/exercises/{exercise}/reset")
    NotebookJson resetExercise(Account account, @PathVariable String id, @PathVariable String exercise) {
        Exercise wanted = access.worker(account, id).lab().exercise(exercise);
        return NotebookJson.of(copies.reset(labs.whole(id), account.owner(), wanted));
    }

    @Operation(summary = "Hands in your saved notebook, and grades it in a fresh kernel.")
    @PostMapping("/submit")
    SubmissionJson submitLab(Account account, @PathVariable String id, @RequestBody Seen seen) {
        return SubmissionJson.forStudent(
                access.worker(account, id).lab(), grading.submit(id, account.owner(), seen.version));
    }

    @Operation(summary = "Lists your submissions, the latest first.")
    @GetMapping("/submissions")
    SubmissionList listSubmissions(Account account, @PathVariable String id) {
        StoredLab lab = access.member(account, id).lab();
        return new SubmissionList(submissions.of(id, account.id()).stream()
                .map(submission -> SubmissionJson.forStudent(lab, submission))
                .toList());
    }
}
