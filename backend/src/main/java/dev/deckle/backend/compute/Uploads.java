package dev.deckle.backend.compute;

import dev.deckle.backend.http.Owner;
import dev.deckle.io.FileSource;

/** The files that a person's code can load. */
public interface Uploads {
    FileSource of(Owner owner);

    /** Text that changes whenever one of the owner's files does, so that results made from them can be dropped. */
    String fingerprint(Owner owner);
}
