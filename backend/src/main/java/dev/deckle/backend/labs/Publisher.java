package dev.deckle.backend.labs;

import static dev.deckle.runtime.ErrorKind.FILE_NOT_FOUND_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;
import static org.springframework.http.HttpStatus.BAD_REQUEST;
import static org.springframework.http.HttpStatus.CONFLICT;

import com.google.common.collect.Maps;
import dev.deckle.backend.compute.Runner;
import dev.deckle.backend.compute.Uploads;
import dev.deckle.backend.http.Bodies;
import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.http.Owner;
import dev.deckle.backend.http.Refusal;
import dev.deckle.backend.http.Secrets;
import dev.deckle.backend.labs.LabStore.Whole;
import dev.deckle.backend.labs.StoredLab.Edition;
import dev.deckle.backend.notebooks.NotebookStore;
import dev.deckle.backend.notebooks.Saved;
import dev.deckle.io.FileSource;
import dev.deckle.notebook.Cell;
import dev.deckle.notebook.Notebook;
import dev.deckle.notebook.grading.Exercise;
import dev.deckle.notebook.grading.Grader;
import dev.deckle.notebook.grading.Lab;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/** Makes and mends labs. A notebook gets in only if its model answers pass and its blanks do not. */
@ClassroomOnly
@Service
class Publisher {
    private final LabStore labs;
    private final LabFiles files;
    private final Copies copies;
    private final NotebookStore notebooks;
    private final Uploads uploads;
    private final Runner runner;
    private final TransactionTemplate transaction;

    Publisher(
            LabStore labs,
            LabFiles files,
            Copies copies,
            NotebookStore notebooks,
            Uploads uploads,
            Runner runner,
            TransactionTemplate transaction) {
        this.labs = labs;
        this.files = files;
        this.copies = copies;
        this.notebooks = notebooks;
        this.uploads = uploads;
        this.runner = runner;
        this.transaction = transaction;
    }

    StoredLab create(Owner teacher, String classId, LabChanges settings) {
        String notebook = Bodies.required(settings.notebookId(), "notebook_id");
        Edition none = new Edition(0, notebook, List.of(), Map.of(), Map.of(), Map.of());
        String title = notebooks.summary(teacher, notebook).title();
        Whole made =
                revised(teacher, new StoredLab(Secrets.newId(), classId, title, true, null, none), notebook, settings);
        transaction.executeWithoutResult(status -> {
            labs.create(made.stored(), made.lab().notebook());
            keepFiles(teacher, made.stored());
        });
        return made.stored();
    }

    StoredLab change(Owner teacher, String id, LabChanges changes) {
        Whole old = labs.whole(id);
        String notebook = changes.notebookId();
        if (notebook == null && changes.files() != null) {
            throw new Refusal(BAD_REQUEST, "\"files\" goes with \"notebook_id\"");
        }
        Whole mended = notebook == null ? null : revised(teacher, old.stored(), notebook, changes);
        Whole changed = transaction.execute(status -> store(teacher, id, changes, mended));
        if (mended != null || Boolean.TRUE.equals(changes.published())) {
            copies.catchUpAll(changed);
        }
        return changed.stored();
    }

    /** Changes the settings as they are by now, since a mend takes a while and another change may have come between. */
    private Whole store(Owner teacher, String id, LabChanges changes, @Nullable Whole mended) {
        labs.lock(id);
        Whole now = labs.whole(id);
        Edition present = now.stored().edition();
        Whole next = Objects.requireNonNullElse(mended, now);
        Edition edition = next.stored().edition();
        if (mended != null && edition.revision() != present.revision() + 1) {
            throw new Refusal(CONFLICT, "the lab was mended meanwhile; look at it, and try again");
        }
        StoredLab settings = with(now.stored(), edition.withPoints(present.points(), edition.exercises()));
        Whole changed = pointed(changes.applyTo(settings), next.lab(), changes);
        labs.update(changed.stored(), changed.lab().notebook());
        keepFiles(teacher, changed.stored());
        return changed;
    }

    private void keepFiles(Owner teacher, StoredLab lab) {
        files.keep(lab.id(), teacher, lab.edition().files());
        files.keep(lab.id(), teacher, lab.edition().hiddenFiles());
    }

    /** With the points that teachers have set, now or before. */
    private static Whole pointed(StoredLab stored, Lab lab, LabChanges changes) {
        Map<String, Double> points = new HashMap<>(stored.edition().points());
        points.keySet().retainAll(lab.exercises().stream().map(Exercise::id).toList());
        Objects.requireNonNullElse(changes.points(), Map.<String, @Nullable Double>of())
                .forEach((exercise, worth) -> points.put(exercise, Bodies.required(worth, "points." + exercise)));
        Lab worth = lab.withPoints(points);
        return new Whole(with(stored, stored.edition().withPoints(points, worth.exercises())), worth);
    }

    private static StoredLab with(StoredLab lab, Edition edition) {
        return new StoredLab(lab.id(), lab.classId(), lab.title(), lab.published(), lab.dueAt(), edition);
    }

    /** Tries the notebook out, and so finds which files it needs. The teacher's uploads come before the lab's old ones. */
    private Whole revised(Owner teacher, StoredLab old, String notebook, LabChanges changes) {
        Whole whole = pointed(
                changes.applyTo(old), new Lab(notebooks.get(teacher, notebook).notebook()), changes);
        Map<String, String> hashes = new TreeMap<>(old.edition().hiddenFiles());
        hashes.putAll(old.edition().files());
        FileSource kept = files.of(old.id(), Map.copyOf(hashes));
        hashes.putAll(uploads.hashes(teacher));
        List<String> named = Objects.requireNonNullElse(changes.files(), List.of());
        for (String name : named) {
            if (name == null || !hashes.containsKey(name)) {
                throw FILE_NOT_FOUND_ERROR.of("you have no file '%s'; upload it first", name);
            }
        }
        Watched byCells = new Watched(uploads.of(teacher), kept);
        Watched byTests = new Watched(uploads.of(teacher), kept);
        List<String> faults = new Grader(whole.lab(), Grading.evaluator(runner, teacher), byCells, byTests).faults();
        if (!faults.isEmpty()) {
            throw VALUE_ERROR.of("the lab is not ready:\n%s", String.join("\n", faults));
        }
        List<Cell> handout = whole.lab().handout().cells();
        Map<String, String> open = Maps.filterKeys(
                hashes,
                name -> named.contains(name)
                        || byCells.hasLoaded(name)
                        || (changes.files() == null
                                && old.edition().files().containsKey(name)
                                && !byTests.hasLoaded(name))
                        || handout.stream().anyMatch(cell -> quotes(cell, name)));
        Map<String, String> hidden =
                Maps.filterKeys(hashes, name -> byTests.hasLoaded(name) && !open.containsKey(name));
        Edition edition = whole.stored().edition();
        return new Whole(
                with(
                        whole.stored(),
                        new Edition(
                                edition.revision() + 1, notebook, edition.exercises(), edition.points(), open, hidden)),
                whole.lab());
    }

    private static boolean quotes(Cell cell, String file) {
        return Stream.of("\"", "'", "`").anyMatch(quote -> cell.source().contains(quote + file + quote));
    }

    /** Whether the notebook that the lab was made from is this teacher's, and has other cells now. */
    boolean isBehindSource(Owner teacher, StoredLab lab) {
        String id = lab.edition().sourceNotebook();
        return notebooks.has(teacher, id)
                && !sources(notebooks.get(teacher, id).notebook())
                        .equals(sources(labs.whole(lab.id()).lab().notebook()));
    }

    private static List<String> sources(Notebook notebook) {
        return notebook.cells().stream().map(Cell::source).toList();
    }

    /** The notebook in which a teacher can mend the lab: the one it was made from, or else a new copy of that. */
    Saved source(Owner teacher, StoredLab lab) {
        String id = lab.edition().sourceNotebook();
        if (notebooks.has(teacher, id)) {
            return notebooks.get(teacher, id);
        }
        Saved copy = notebooks.create(teacher, labs.whole(lab.id()).lab().notebook());
        labs.setSource(lab.id(), copy.summary().id());
        return copy;
    }
}
