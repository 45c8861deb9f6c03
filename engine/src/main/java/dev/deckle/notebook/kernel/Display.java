package dev.deckle.notebook.kernel;

import dev.deckle.runtime.Census;
import dev.deckle.runtime.DeckleException;
import org.jspecify.annotations.Nullable;

/** Makes the pictures of cells. It works within each cell's evaluation, and whatever it changes is undone. */
public interface Display extends Census.Shared {
    /** Called just before a cell's code runs. */
    Drawing begin();

    /** Sees one cell to its end, where one of the two methods is called. */
    interface Drawing {
        Picture of(Object value);

        Picture of(DeckleException failure);
    }

    /**
     * What was drawn.
     *
     * @param subject what a closer look will need
     */
    record Picture(@Nullable String json, @Nullable Object subject) {
        static final Picture NONE = new Picture(null, null);
    }
}
