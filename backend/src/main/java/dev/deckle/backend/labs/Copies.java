package dev.deckle.backend.labs;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.http.Owner;
import dev.deckle.backend.labs.LabStore.Copy;
import dev.deckle.backend.labs.LabStore.Whole;
import dev.deckle.backend.notebooks.NotebookStore;
import dev.deckle.backend.notebooks.Saved;
import dev.deckle.notebook.Notebook;
import dev.deckle.notebook.grading.Exercise;
import dev.deckle.notebook.grading.Handout;
import java.security.SecureRandom;
import java.util.Optional;
import org.springframework.stereotype.Service;

/** Hands each student their notebook, and keeps it up with the lab. */
@ClassroomOnly
@Service
class Copies {
    private static final SecureRandom SEEDS = new SecureRandom();

    private final LabStore labs;
    private final NotebookStore notebooks;

    Copies(LabStore labs, NotebookStore notebooks) {
        this.labs = labs;
        this.notebooks = notebooks;
    }

    /** The same notebook each time, even to two requests at once. */
    Saved open(Whole whole, Owner owner) {
        String labId = whole.stored().id();
        while (true) {
            Optional<Copy> copy = labs.copy(labId, owner.id());
            if (copy.isPresent() && notebooks.has(owner, copy.get().notebookId())) {
                if (notebooks.summary(owner, copy.get().notebookId()).trashed()) {
                    notebooks.setTrashed(owner, copy.get().notebookId(), false);
                }
                return catchUp(whole.lab().handout(), copy.get());
            }
            long seed = copy.map(Copy::seed).orElseGet(() -> (long) SEEDS.nextInt(Integer.MAX_VALUE));
            Saved made = notebooks.create(
                    owner,
                    Notebook.of(
                            whole.stored().title(), seed, whole.lab().handout().cells()));
            String id = made.summary().id();
            if (labs.setCopy(
                    labId,
                    new Copy(owner.id(), id, seed),
                    copy.map(Copy::notebookId).orElse(""))) {
                return made;
            }
            notebooks.setTrashed(owner, id, true);
            notebooks.purge(owner, id);
        }
    }

    /** After a mend, for those who may see it. Every answer stays. */
    void catchUpAll(Whole whole) {
        Handout handout = whole.lab().handout();
        for (Copy copy : labs.copies(whole.stored().id())) {
            if (notebooks.has(copy.owner(), copy.notebookId())
                    && labs.visibleFrom(copy.notebookId()).isPresent()) {
                catchUp(handout, copy);
            }
        }
    }

    @CanIgnoreReturnValue
    private Saved catchUp(Handout handout, Copy copy) {
        return notebooks.rewrite(
                copy.owner(),
                copy.notebookId(),
                notebook -> notebook.withSeed(copy.seed()).withCells(handout.arrange(notebook.cells())));
    }

    /** What it replaces stays in the notebook's history. */
    Saved reset(Whole whole, Owner owner, Exercise exercise) {
        return notebooks.rewrite(
                owner,
                open(whole, owner).summary().id(),
                notebook -> notebook.withCells(whole.lab().handout().reset(notebook.cells(), exercise)));
    }
}
