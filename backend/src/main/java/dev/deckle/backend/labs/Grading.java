package dev.deckle.backend.labs;

import static org.springframework.http.HttpStatus.CONFLICT;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import com.google.common.collect.Maps;
import dev.deckle.backend.compute.LimitOptions;
import dev.deckle.backend.compute.Runner;
import dev.deckle.backend.compute.Uploads;
import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.http.Owner;
import dev.deckle.backend.http.Refusal;
import dev.deckle.backend.http.Secrets;
import dev.deckle.backend.labs.LabStore.Whole;
import dev.deckle.backend.notebooks.Saved;
import dev.deckle.io.FileSource;
import dev.deckle.notebook.Notebook;
import dev.deckle.notebook.grading.Exercise;
import dev.deckle.notebook.grading.Feedback;
import dev.deckle.notebook.grading.Grader;
import dev.deckle.notebook.kernel.Evaluator;
import dev.deckle.runtime.RandomState;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/** Checks, grades and regrades. Each runs in the turn of whoever asked, so it holds up nobody else. */
@ClassroomOnly
@Service
class Grading {
    /** One request regrades for about this long, and says how many are left. */
    private static final Duration REGRADING = Duration.ofSeconds(20);

    /** What one request to regrade got done. */
    record Regraded(int regraded, int changed, int remaining) {}

    private final Interner<Owner> askers = Interners.newWeakInterner();
    private final LabStore labs;
    private final LabFiles files;
    private final Copies copies;
    private final Submissions submissions;
    private final Tallies tallies;
    private final Uploads uploads;
    private final Runner runner;
    private final LimitOptions limits;
    private final TransactionTemplate transaction;

    Grading(
            LabStore labs,
            LabFiles files,
            Copies copies,
            Submissions submissions,
            Tallies tallies,
            Uploads uploads,
            Runner runner,
            LimitOptions limits,
            TransactionTemplate transaction) {
        this.labs = labs;
        this.files = files;
        this.copies = copies;
        this.submissions = submissions;
        this.tallies = tallies;
        this.uploads = uploads;
        this.runner = runner;
        this.limits = limits;
        this.transaction = transaction;
    }

    static Evaluator evaluator(Runner runner, Owner owner) {
        return new Evaluator() {
            @Override
            public <T> T run(RandomState random, Supplier<T> body) {
                return runner.run(owner, random, body);
            }
        };
    }

    Feedback check(String labId, Owner student, String exerciseId, @Nullable Long version) {
        Whole whole = labs.whole(labId);
        Instant now = Instant.now();
        Exercise exercise = whole.lab().exercise(exerciseId);
        Notebook work = work(whole, student, version);
        FileSource open = LabFiles.over(files.of(labId, whole.stored().edition().files()), uploads.of(student));
        Map<String, Feedback> marks = grade(whole, student, open, work, List.of(exercise));
        tallies.add(labId, student.id(), marks, 1, now);
        return Objects.requireNonNull(marks.get(exerciseId));
    }

    /** Its time is that of the request, however long the grading takes. */
    Submission submit(String labId, Owner student, @Nullable Long version) {
        Instant now = Instant.ofEpochMilli(Instant.now().toEpochMilli());
        Whole whole = labs.whole(labId);
        StoredLab.Edition edition = whole.stored().edition();
        Notebook work = work(whole, student, version);
        limits.checkStorage(
                submissions.bytesSubmittedBy(student) + files.bytesAddedBy(student),
                "submissions",
                "ask your teacher to delete a lab that is over");
        Map<String, String> uploaded = uploads.hashes(student);
        Watched own = new Watched(uploads.of(student));
        Map<String, Feedback> marks = grade(
                whole,
                student,
                LabFiles.over(files.of(labId, edition.files()), own),
                work,
                whole.lab().exercises());
        Map<String, String> loaded = Maps.filterKeys(uploaded, own::hasLoaded);
        Map<String, String> hashes = LabFiles.overlaid(loaded, edition.files());
        Submission submission = new Submission(
                Secrets.newId(), student.id(), now, work.seed(), hashes, edition.revision(), () -> marks);
        transaction.executeWithoutResult(status -> {
            files.keep(labId, student, loaded);
            submissions.add(labId, submission, work);
            tallies.add(labId, student.id(), marks, 1, now);
        });
        return submission;
    }

    /** Grades again, with its own seed and files, each submission that an earlier revision graded. */
    Regraded regrade(String labId, Owner teacher) {
        Whole whole = labs.whole(labId);
        StoredLab.Edition edition = whole.stored().edition();
        List<Submission> stale = submissions.of(labId).stream()
                .filter(submission -> submission.revision() < edition.revision())
                .toList();
        Instant deadline = Instant.now().plus(REGRADING);
        int done = 0;
        int changed = 0;
        for (; done < stale.size() && Instant.now().isBefore(deadline); done++) {
            Submission submission = stale.get(done);
            Map<String, Feedback> marks = gradeAgain(whole, teacher, submission);
            transaction.executeWithoutResult(status -> {
                submissions.regrade(submission.id(), edition.revision(), marks);
                // On the board it comes after the marks that it replaces, and before any later check.
                tallies.add(
                        labId,
                        submission.accountId(),
                        marks,
                        0,
                        submission.submittedAt().plusMillis(edition.revision()));
            });
            changed += passed(marks).equals(passed(submission.marks().get())) ? 0 : 1;
        }
        return new Regraded(done, changed, stale.size() - done);
    }

    /** Tests that were mended to suit new data fail even the model answer on the old, and then the new data is used. */
    private Map<String, Feedback> gradeAgain(Whole whole, Owner teacher, Submission submission) {
        StoredLab lab = whole.stored();
        Notebook work = submissions.notebook(submission).withSeed(submission.seed());
        Function<Map<String, String>, Map<String, Feedback>> gradeWith = hashes -> grade(
                whole, teacher, files.of(lab.id(), hashes), work, whole.lab().exercises());
        Map<String, String> then = LabFiles.overlaid(lab.edition().files(), submission.files());
        Map<String, String> now =
                LabFiles.overlaid(submission.files(), lab.edition().files());
        Map<String, Feedback> marks = gradeWith.apply(then);
        return marks.containsValue(Feedback.BROKEN) && !now.equals(then) ? gradeWith.apply(now) : marks;
    }

    private static Set<String> passed(Map<String, Feedback> marks) {
        return Maps.filterValues(marks, Feedback.PASSED::equals).keySet();
    }

    private Notebook work(Whole whole, Owner student, @Nullable Long version) {
        Saved saved = copies.open(whole, student);
        if (version != null && version != saved.summary().version()) {
            throw new Refusal(
                    CONFLICT,
                    "the notebook has changed since you saw it, so nothing was graded; look it over, and try again");
        }
        return saved.notebook();
    }

    private Map<String, Feedback> grade(
            Whole whole, Owner asker, FileSource open, Notebook work, List<Exercise> wanted) {
        StoredLab lab = whole.stored();
        FileSource forTests = new Watched(files.of(lab.id(), lab.edition().hiddenFiles()), open);
        Grader grader = new Grader(whole.lab(), evaluator(runner, asker), open, forTests);
        Map<String, Feedback> marks = new LinkedHashMap<>();
        // A grading keeps its kernels between turns, so many at once from one person could fill the heap.
        synchronized (askers.intern(asker)) {
            grader.grade(work.cells(), work.seed(), wanted)
                    .marks()
                    .forEach(mark -> marks.put(mark.exercise().id(), mark.feedback()));
        }
        return marks;
    }
}
