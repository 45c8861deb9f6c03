package dev.deckle.backend.compute;

import dev.deckle.backend.http.Owner;
import dev.deckle.io.FileSource;
import java.util.Map;

/** The files that a person's code can load. */
public interface Uploads {
    FileSource of(Owner owner);

    /** The SHA-256 of each of the owner's files by name, so that what was made from a changed one can be dropped. */
    Map<String, String> hashes(Owner owner);
}
