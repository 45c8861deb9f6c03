package dev.deckle.backend.labs;

import static org.springframework.http.HttpStatus.FORBIDDEN;
import static org.springframework.http.HttpStatus.NO_CONTENT;

import dev.deckle.backend.accounts.Account;
import dev.deckle.backend.classes.Classes;
import dev.deckle.backend.http.Bodies;
import dev.deckle.backend.http.Body;
import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.http.Refusal;
import dev.deckle.backend.labs.LabAccess.Seat;
import dev.deckle.backend.notebooks.NotebookJson;
import dev.deckle.backend.notebooks.NotebookStore;
import dev.deckle.notebook.grading.Lab;
import dev.deckle.notebook.grading.ShippedLabs;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Lists labs, and lets teachers make, mend and delete them. */
@ClassroomOnly
@Tag(name = "labs", description = "Labs: publishing them, working on them, and their grades.")
@RestController
@RequestMapping("/api/v1")
class LabController {
    record LabList(List<LabJson> labs) {}

    record ShippedLab(String name, String title, int exercises) {}

    record ShippedLabList(List<ShippedLab> labs) {}

    @Schema(requiredProperties = "name")
    record ShippedLabChoice(@Nullable String name) implements Body {}

    private final LabAccess access;
    private final LabStore labs;
    private final Submissions submissions;
    private final Tallies tallies;
    private final Publisher publisher;
    private final Classes classes;
    private final NotebookStore notebooks;

    LabController(
            LabAccess access,
            LabStore labs,
            Submissions submissions,
            Tallies tallies,
            Publisher publisher,
            Classes classes,
            NotebookStore notebooks) {
        this.access = access;
        this.labs = labs;
        this.submissions = submissions;
        this.tallies = tallies;
        this.publisher = publisher;
        this.classes = classes;
        this.notebooks = notebooks;
    }

    @Operation(summary = "Lists a class's labs.")
    @GetMapping("/classes/{id}/labs")
    LabList listLabs(Account account, @PathVariable String id) {
        classes.requireMember(account, id);
        return list(account, labs.ofClass(id).stream());
    }

    @Operation(summary = "Lists the lab of which a notebook is your copy, or those that you made from it.")
    @GetMapping("/labs")
    LabList findLab(Account account, @RequestParam String notebook) {
        if (!notebooks.has(account.owner(), notebook)) {
            return new LabList(List.of());
        }
        return list(account, Stream.concat(labs.ofNotebook(notebook).stream(), labs.madeFrom(notebook).stream()));
    }

    @Operation(summary = "Publishes a notebook as a lab, if its model answers pass and its blanks do not.")
    @PostMapping("/classes/{id}/labs")
    LabJson publishLab(Account account, @PathVariable String id, @RequestBody LabChanges settings) {
        classes.requireTeacher(account, id);
        return json(Seat.ofTeacher(publisher.create(account.owner(), id, settings), account));
    }

    @Operation(summary = "Gives a lab, with the submission of yours that counts.")
    @GetMapping("/labs/{id}")
    LabJson getLab(Account account, @PathVariable String id) {
        return json(access.member(account, id));
    }

    @Operation(summary = "Changes a lab's settings, or mends it from a notebook.")
    @PatchMapping("/labs/{id}")
    LabJson changeLab(Account account, @PathVariable String id, @RequestBody LabChanges changes) {
        access.teacher(account, id);
        return json(Seat.ofTeacher(publisher.change(account.owner(), id, changes), account));
    }

    @Operation(summary = "Deletes a lab with its submissions. Students keep their notebooks.")
    @DeleteMapping("/labs/{id}")
    @ResponseStatus(NO_CONTENT)
    void deleteLab(Account account, @PathVariable String id) {
        labs.delete(access.teacher(account, id).lab().id());
    }

    @Operation(summary = "Gives a notebook of yours in which to mend the lab.")
    @PostMapping("/labs/{id}/source")
    NotebookJson openSource(Account account, @PathVariable String id) {
        return NotebookJson.of(
                publisher.source(account.owner(), access.teacher(account, id).lab()));
    }

    @Operation(summary = "Lists the labs that come with Deckle. For teachers.")
    @GetMapping("/shipped-labs")
    ShippedLabList listShippedLabs(Account account) {
        requireTeacher(account);
        return new ShippedLabList(ShippedLabs.NAMES.stream()
                .map(name -> {
                    Lab lab = new Lab(ShippedLabs.read(name));
                    return new ShippedLab(
                            name, lab.notebook().title(), lab.exercises().size());
                })
                .toList());
    }

    @Operation(summary = "Makes a notebook of yours from one of them, to change or publish. For teachers.")
    @PostMapping("/shipped-labs")
    NotebookJson copyShippedLab(Account account, @RequestBody ShippedLabChoice choice) {
        requireTeacher(account);
        return NotebookJson.of(
                notebooks.create(account.owner(), ShippedLabs.read(Bodies.required(choice.name, "name"))));
    }

    private static void requireTeacher(Account account) {
        if (!account.mayTeach()) {
            throw new Refusal(FORBIDDEN, "these have their answers in them, so they are for teachers");
        }
    }

    private LabList list(Account account, Stream<StoredLab> found) {
        return new LabList(found.flatMap(lab -> access.find(account, lab).stream())
                .map(this::json)
                .toList());
    }

    private LabJson json(Seat seat) {
        StoredLab lab = seat.lab();
        String account = seat.account().id();
        Optional<Submission> counted = Submission.counted(lab, submissions.of(lab.id(), account));
        return new LabJson(
                lab.id(),
                lab.classId(),
                lab.title(),
                seat.teaches(),
                lab.published(),
                lab.dueAt(),
                lab.edition().revision(),
                lab.maxScore(),
                lab.exercises(),
                lab.edition().files().keySet(),
                seat.teaches() ? lab.edition().hiddenFiles().keySet() : null,
                labs.copy(lab.id(), account).map(LabStore.Copy::notebookId).orElse(null),
                tallies.latest(lab.id(), account),
                counted.map(submission -> SubmissionJson.forStudent(lab, submission))
                        .orElse(null),
                seat.review(),
                seat.review().grade(lab, counted),
                seat.teaches() && publisher.isBehindSource(seat.account().owner(), lab));
    }
}
