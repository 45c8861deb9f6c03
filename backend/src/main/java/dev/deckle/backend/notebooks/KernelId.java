package dev.deckle.backend.notebooks;

import dev.deckle.backend.http.Owner;
import java.util.regex.Pattern;

/** Names a kernel. The owner is part of it, since an editor chooses a scratch notebook's id for itself. */
record KernelId(Owner owner, String notebook) {
    private static final Pattern SCRATCH = Pattern.compile("scratch-[\\w-]{1,64}");

    private static final String READING = "reading ";

    /** A kernel of the notebook for its readers, apart from its owner's. */
    static KernelId forReaders(Owner owner, String notebook) {
        return new KernelId(owner, READING + notebook);
    }

    /** The id of the notebook that it runs. */
    String subject() {
        return notebook.startsWith(READING) ? notebook.substring(READING.length()) : notebook;
    }

    /** Refuses a notebook that is neither scratch nor the owner's. */
    static KernelId checked(Owner owner, String notebook, NotebookStore store) {
        KernelId id = new KernelId(owner, notebook);
        if (!id.isScratch()) {
            store.summary(owner, notebook);
        }
        return id;
    }

    /** Whether it has no stored notebook behind it. */
    boolean isScratch() {
        return SCRATCH.matcher(notebook).matches();
    }
}
