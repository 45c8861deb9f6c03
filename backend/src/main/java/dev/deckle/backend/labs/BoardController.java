package dev.deckle.backend.labs;

import static org.springframework.http.HttpStatus.NOT_FOUND;

import dev.deckle.backend.accounts.Account;
import dev.deckle.backend.classes.Member;
import dev.deckle.backend.http.Bodies;
import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.http.Refusal;
import dev.deckle.backend.labs.LabStore.Copy;
import dev.deckle.backend.notebooks.NotebookStore;
import dev.deckle.backend.notebooks.Readings;
import dev.deckle.backend.notebooks.Saved;
import dev.deckle.json.Export;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** What a teacher sees of a class's work, and the grades that come of it. */
@ClassroomOnly
@Tag(name = "labs")
@RestController
@RequestMapping("/api/v1/labs/{id}")
class BoardController {
    /**
     * @param counted the id of the submission that counts
     * @param notebook null if the student has not opened the lab
     */
    record StudentWork(
            String username,
            String name,
            List<SubmissionJson> submissions,
            @Nullable String counted,
            Review review,
            double grade,
            Readings.@Nullable Reading notebook) {}

    private final LabAccess access;
    private final LabStore labs;
    private final Submissions submissions;
    private final Tallies tallies;
    private final Reviews reviews;
    private final Grading grading;
    private final NotebookStore notebooks;
    private final Readings readings;

    BoardController(
            LabAccess access,
            LabStore labs,
            Submissions submissions,
            Tallies tallies,
            Reviews reviews,
            Grading grading,
            NotebookStore notebooks,
            Readings readings) {
        this.access = access;
        this.labs = labs;
        this.submissions = submissions;
        this.tallies = tallies;
        this.reviews = reviews;
        this.grading = grading;
        this.notebooks = notebooks;
        this.readings = readings;
    }

    @Operation(summary = "Gives each student's progress on each exercise, and the commonest mistakes.")
    @GetMapping("/board")
    Board getBoard(Account account, @PathVariable String id) {
        StoredLab lab = access.teacher(account, id).lab();
        Set<String> opened = labs.copies(id).stream().map(Copy::accountId).collect(Collectors.toSet());
        return Board.of(lab, standings(lab), opened, tallies.attempts(id));
    }

    private List<Standing> standings(StoredLab lab) {
        return Standing.ofAll(access.students(lab), lab, reviews.of(lab.id()), submissions.of(lab.id()));
    }

    @Operation(summary = "Gives the grades, with a column for each exercise.")
    @ApiResponse(responseCode = "200", content = @Content(mediaType = "text/csv"))
    @GetMapping("/grades.csv")
    ResponseEntity<byte[]> exportGrades(Account account, @PathVariable String id) {
        StoredLab lab = access.teacher(account, id).lab();
        return Bodies.file(lab.title() + " grades.csv", Export.CSV.mediaType(), GradeSheet.csv(lab, standings(lab)));
    }

    @Operation(summary = "Grades again what was submitted before the lab was mended. Ask again while some remain.")
    @PostMapping("/regrade")
    Grading.Regraded regradeLab(Account account, @PathVariable String id) {
        access.teacher(account, id);
        return grading.regrade(id, account.owner());
    }

    @Operation(summary = "Gives a student's submissions, and their notebook: as it is, or as it was in one of those.")
    @GetMapping("/students/{student}")
    StudentWork getStudentWork(
            Account account,
            @PathVariable String id,
            @PathVariable String student,
            @RequestParam(required = false) @Nullable String submission) {
        StoredLab common = access.teacher(account, id).lab();
        Member member = access.student(common, student);
        Review review = reviews.of(id, student);
        StoredLab lab = review.applyTo(common);
        List<Submission> handedIn = submissions.of(id, student);
        Standing standing = new Standing(member, lab, review, handedIn);
        String counted = standing.counted().map(Submission::id).orElse(null);
        String wanted = "counted".equals(submission) ? counted : submission;
        Optional<Copy> copy = labs.copy(id, student).filter(own -> notebooks.has(own.owner(), own.notebookId()));
        return new StudentWork(
                member.username(),
                member.name(),
                handedIn.stream()
                        .map(each -> SubmissionJson.forTeacher(lab, each))
                        .toList(),
                counted,
                review,
                standing.grade(),
                copy.map(own -> readings.of(own.owner(), shown(own, handedIn, wanted)))
                        .orElse(null));
    }

    @Operation(summary = "Gives a student remarks, extra points or a due time of their own.")
    @PatchMapping("/students/{student}")
    Review reviewStudent(
            Account account,
            @PathVariable String id,
            @PathVariable String student,
            @RequestBody ReviewChanges changes) {
        access.student(access.teacher(account, id).lab(), student);
        return reviews.change(id, student, changes);
    }

    private Saved shown(Copy copy, List<Submission> handedIn, @Nullable String wanted) {
        Saved latest = notebooks.get(copy.owner(), copy.notebookId());
        if (wanted == null) {
            return latest;
        }
        return handedIn.stream()
                .filter(submission -> submission.id().equals(wanted))
                .findFirst()
                .map(submission -> new Saved(latest.summary(), submissions.notebook(submission)))
                .orElseThrow(() -> new Refusal(NOT_FOUND, "the student has no submission '%s'", wanted));
    }
}
