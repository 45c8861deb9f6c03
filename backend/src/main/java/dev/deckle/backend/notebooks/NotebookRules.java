package dev.deckle.backend.notebooks;

import dev.deckle.io.FileSource;
import dev.deckle.notebook.Notebook;
import java.util.Map;

/** What another feature asks of the notebooks that it has handed out. Each method is called for every notebook. */
public interface NotebookRules {
    /** Leaves every notebook to its owner. */
    NotebookRules NONE = new NotebookRules() {};

    /** What to save for an owner's edit. It throws to refuse it. */
    default Notebook edited(String id, Notebook latest, Notebook edited) {
        return edited;
    }

    /** What to save when an owner goes back to an earlier version. */
    default Notebook restored(String id, Notebook latest, Notebook earlier) {
        return earlier;
    }

    /** It throws to keep a notebook from being deleted for good. */
    default void checkPurge(String id) {}

    /** What the notebook can load, given its owner's uploads. This is called for each cell, so it must be quick. */
    default FileSource files(String id, FileSource uploads) {
        return uploads;
    }

    /** The SHA-256 by name of each of {@link #files}. */
    default Map<String, String> hashes(String id, Map<String, String> uploads) {
        return uploads;
    }
}
