package dev.deckle.backend.labs;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;
import static org.springframework.http.HttpStatus.CONFLICT;

import com.google.common.base.Suppliers;
import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.http.Refusal;
import dev.deckle.backend.notebooks.NotebookRules;
import dev.deckle.io.FileSource;
import dev.deckle.io.Loaded;
import dev.deckle.notebook.Notebook;
import dev.deckle.notebook.grading.Handout;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Holds a student's copy to its lab: its cells and its seed stay, and it loads the lab's files. */
@ClassroomOnly
@Component
class CopyRules implements NotebookRules {
    private final LabStore labs;
    private final LabFiles files;

    CopyRules(LabStore labs, LabFiles files) {
        this.labs = labs;
        this.files = files;
    }

    @Override
    public Notebook edited(String id, Notebook latest, Notebook edited) {
        if (labs.ofNotebook(id).isEmpty()) {
            return edited;
        } else if (edited.seed() != latest.seed()) {
            throw VALUE_ERROR.of("this notebook is your copy of a lab, so its seed stays %d", latest.seed());
        }
        return edited.withCells(Handout.in(latest.cells()).admit(edited.cells()));
    }

    @Override
    public Notebook restored(String id, Notebook latest, Notebook earlier) {
        return labs.ofNotebook(id).isEmpty()
                ? earlier
                : latest.withCells(Handout.in(latest.cells()).arrange(earlier.cells()));
    }

    @Override
    public void checkPurge(String id) {
        labs.ofNotebook(id).ifPresent(lab -> {
            throw new Refusal(
                    CONFLICT, "this is your work on the lab '%s', so it is kept while the lab is", lab.title());
        });
    }

    @Override
    public FileSource files(String id, FileSource uploads) {
        Supplier<FileSource> found = Suppliers.memoize(() -> labs.visibleFrom(id)
                .map(lab -> LabFiles.over(files.of(lab.id(), lab.edition().files()), uploads))
                .orElse(uploads));
        return new FileSource() {
            @Override
            public Optional<Loaded> find(String name) {
                return found.get().find(name);
            }

            @Override
            public List<String> names() {
                return found.get().names();
            }
        };
    }

    @Override
    public Map<String, String> hashes(String id, Map<String, String> uploads) {
        return labs.visibleFrom(id)
                .map(lab -> LabFiles.overlaid(uploads, lab.edition().files()))
                .orElse(uploads);
    }
}
