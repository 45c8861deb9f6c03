package dev.deckle.io;

import dev.deckle.runtime.Census;
import dev.deckle.runtime.Evaluation;
import java.util.List;
import java.util.Optional;

/** Data files by name. What it returns may be cached and shared, so nobody changes it. */
public interface FileSource extends Census.Shared {
    /** Where a server attaches the files of whoever owns the evaluation. */
    Evaluation.Slot<FileSource> UPLOADS = new Evaluation.Slot<>(FileSource.class);

    Optional<Loaded> find(String name);

    List<String> names();

    /** The files that ship with Deckle. */
    static FileSource examples() {
        return Examples.INSTANCE;
    }

    /** Where the current evaluation looks for a file, in order. */
    static List<FileSource> current() {
        FileSource uploads = Evaluation.current().get(UPLOADS);
        return uploads == null ? List.of(Examples.INSTANCE) : List.of(uploads, Examples.INSTANCE);
    }
}
