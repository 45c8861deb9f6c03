package dev.deckle.notebook.grading;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.io.Resources;
import dev.deckle.notebook.Notebook;
import dev.deckle.notebook.format.Ipynb;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** The labs that come with Deckle, in the order in which a course would take them. */
public final class ShippedLabs {
    public static final List<String> NAMES =
            List.of("row-partitions", "records-and-batches", "batch-and-event-shapes", "maximum-likelihood");

    private ShippedLabs() {}

    /** The teacher's notebook. */
    public static Notebook read(String name) {
        if (!NAMES.contains(name)) {
            throw VALUE_ERROR.of("Deckle has no lab '%s'; it has %s", name, String.join(", ", NAMES));
        }
        try {
            return Ipynb.read(Resources.toByteArray(Resources.getResource(ShippedLabs.class, name + ".ipynb")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
