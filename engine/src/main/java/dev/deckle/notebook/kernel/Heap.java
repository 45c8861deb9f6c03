package dev.deckle.notebook.kernel;

import com.google.common.collect.Lists;
import com.google.common.collect.MapMaker;
import dev.deckle.notebook.kernel.Journal.Change;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the cells so far have changed in objects that earlier cells made. It can be wound back and played again. */
final class Heap {
    private static final long DISCARDED = -1;
    private static final Edit NOTHING = new Edit(0, List.of(), null);

    private final List<Edit> applied = new ArrayList<>();
    private final IdentityHashMap<Object, Edit> latest = new IdentityHashMap<>();
    /** The edit that really came last to each opaque object, since those cannot be wound back. */
    private final Map<Object, Long> advanced = new MapMaker().weakKeys().makeMap();

    private long edits;

    /**
     * The changes of one run of a cell.
     *
     * @param missing set if the cell failed, which leaves its changes half made
     */
    record Edit(long id, List<Change> changes, @Nullable Missing missing) {}

    /** Puts every object back as it was at the end of the cell that made it. */
    void rewind() {
        for (Edit edit : Lists.reverse(applied)) {
            Lists.reverse(edit.changes).forEach(Change::undo);
        }
        applied.clear();
        latest.clear();
    }

    /** Takes note of changes that have just been made. */
    Edit record(List<Change> changes, @Nullable Missing missing) {
        if (changes.isEmpty()) {
            return NOTHING;
        }
        Edit edit = new Edit(++edits, List.copyOf(changes), missing);
        changes.stream().filter(Change::isOpaque).forEach(change -> advanced.put(change.owner(), edit.id));
        note(edit);
        return edit;
    }

    void redo(Edit edit) {
        edit.changes.forEach(Change::redo);
        note(edit);
    }

    private void note(Edit edit) {
        if (!edit.changes.isEmpty()) {
            applied.add(edit);
            edit.changes.forEach(change -> latest.put(change.owner(), edit));
        }
    }

    /** Takes back what a run did before it was given up. */
    void discard(Journal journal) {
        journal.undo();
        journal.reached().stream()
                .filter(object -> Layout.of(object) == Layout.OPAQUE)
                .forEach(object -> advanced.put(object, DISCARDED));
    }

    /** The failure that left {@code object} half changed, if there was one. */
    @Nullable
    Missing spoiler(Object object) {
        Edit edit = latest.isEmpty() ? null : latest.get(object);
        return edit == null ? null : edit.missing;
    }

    /** Whether {@code object} is opaque, and has moved on from where it should be now. */
    boolean isAhead(Object object) {
        if (Layout.of(object) != Layout.OPAQUE) {
            return false;
        }
        Edit edit = latest.get(object);
        return !Objects.equals(advanced.get(object), edit == null ? null : edit.id);
    }

    /** For each of {@code objects} that has been changed, its index and the edit that came last. */
    Map<Integer, Long> versions(List<Object> objects) {
        if (latest.isEmpty() || objects.isEmpty()) {
            return Map.of();
        }
        Map<Integer, Long> versions = new HashMap<>();
        for (int i = 0; i < objects.size(); i++) {
            Edit edit = latest.get(objects.get(i));
            if (edit != null) {
                versions.put(i, edit.id);
            }
        }
        return Map.copyOf(versions);
    }
}
