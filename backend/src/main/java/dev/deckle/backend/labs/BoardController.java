package dev.deckle.backend.labs;

import static org.springframework.http.HttpStatus.NOT_FOUND;

import dev.deckle.backend.accounts.Account;
import dev.deckle.backend.http.Bodies;
import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.http.Refusal;
import dev.deckle.backend.labs.LabStore.Copy;
import dev.deckle.backend.notebooks.NotebookStore;
import dev.deckle.backend.notebooks.Readings;
import dev.deckle.backend.notebooks.Saved;
import dev.deckle.json.Export;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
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
    /** @param notebook null if the student has not opened the lab */
    record StudentWork(String username, List<SubmissionJson> submissions, Readings.@Nullable Reading notebook) {}

    private final LabAccess access;
    private final LabStore labs;
    private final Records records;
    private final Grading grading;
    private final NotebookStore notebooks;
    private final Readings readings;

    BoardController(
            LabAccess access,
            LabStore labs,
            Records records,
            Grading grading,
            NotebookStore notebooks,
            Readings readings) {
        this.access = access;
        this.labs = labs;
        this.records = records;
        this.grading = grading;
        this.notebooks = notebooks;
        this.readings = readings;
    }

    @Operation(summary = "Gives each student's progress on each exercise, and the commonest mistakes.")
    @GetMapping("/board")
    Board getBoard(Account account, @PathVariable String id) {
        return board(access.teacher(account, id).lab());
    }

    private Board board(StoredLab lab) {
        return Board.of(
                lab,
                access.students(lab),
                labs.copies(lab.id()).stream().map(Copy::accountId).collect(Collectors.toSet()),
                records.attempts(lab.id()),
                records.submissions(lab.id()));
    }

    @Operation(summary = "Gives the grades, with a column for each exercise.")
    @GetMapping("/grades.csv")
    ResponseEntity<byte[]> exportGrades(Account account, @PathVariable String id) {
        StoredLab lab = access.teacher(account, id).lab();
        return Bodies.file(
                lab.title() + " grades.csv", Export.CSV.mediaType(), board(lab).csv(lab));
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
        StoredLab lab = access.teacher(account, id).lab();
        String username = access.student(lab, student).username();
        List<Submission> submissions = records.submissions(id, student);
        Optional<Copy> copy = labs.copy(id, student).filter(own -> notebooks.has(own.owner(), own.notebookId()));
        return new StudentWork(
                username,
                submissions.stream()
                        .map(each -> SubmissionJson.forTeacher(lab, each))
                        .toList(),
                copy.map(own -> readings.of(own.owner(), shown(own, submissions, submission)))
                        .orElse(null));
    }

    private Saved shown(Copy copy, List<Submission> submissions, @Nullable String wanted) {
        Saved latest = notebooks.get(copy.owner(), copy.notebookId());
        if (wanted == null) {
            return latest;
        }
        return submissions.stream()
                .filter(submission -> submission.id().equals(wanted))
                .findFirst()
                .map(submission -> new Saved(latest.summary(), records.notebook(submission)))
                .orElseThrow(() -> new Refusal(NOT_FOUND, "the student has no submission '%s'", wanted));
    }
}
