package dev.deckle.notebook.kernel;

import static dev.deckle.runtime.ErrorKind.CANCELLED;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.io.FileSource;
import dev.deckle.io.Loaded;
import dev.deckle.runtime.Census;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.Evaluation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The one way from running code to what earlier cells left. It notes all that passes. */
final class Access implements Function<String, @Nullable Object>, Census.Shared {
    private final Scope scope;
    private final Heap heap;
    private final Journal journal = new Journal();
    private final Map<String, @Nullable Object> names = new HashMap<>();
    private final boolean leavesNoTrace;
    private @Nullable Failure waiting;
    private @Nullable String ahead;

    /** @param leavesNoTrace whether all will be undone, which rules out touching what is opaque */
    Access(Scope scope, Heap heap, boolean leavesNoTrace) {
        this.scope = scope;
        this.heap = heap;
        this.leavesNoTrace = leavesNoTrace;
    }

    @Override
    public @Nullable Object apply(String name) {
        Object value = note(name);
        if (value instanceof Missing missing) {
            throw waitFor(missing, name);
        }
        journal.watch(value, object -> check(object, name));
        return value;
    }

    @CanIgnoreReturnValue
    private @Nullable Object note(String name) {
        Object value = scope.get(name);
        names.put(name, value);
        return value;
    }

    Set<String> allNames() {
        note(Scope.NAMES);
        return new TreeSet<>(scope.binders().keySet());
    }

    private void check(Object object, String name) {
        Missing spoiler = heap.spoiler(object);
        if (spoiler != null) {
            throw waitFor(spoiler, name);
        } else if (leavesNoTrace ? Layout.of(object) == Layout.OPAQUE : heap.isAhead(object)) {
            ahead = name;
            throw CANCELLED.of("looking at '%s' could use it up", name);
        }
    }

    /** Of a kind that the code cannot catch. */
    private DeckleException waitFor(Missing missing, String name) {
        waiting = missing.failure(name);
        return CANCELLED.of("%s", waiting.detail());
    }

    /** Has the current evaluation's uploads note when they are asked for a file. */
    void watchFiles() {
        FileSource uploads = Evaluation.current().get(FileSource.UPLOADS);
        if (uploads == null) {
            return;
        }
        Evaluation.current().set(FileSource.UPLOADS, new FileSource() {
            @Override
            public Optional<Loaded> find(String name) {
                note(Scope.file(name));
                return uploads.find(name);
            }

            @Override
            public List<String> names() {
                note(Scope.FILES);
                return uploads.names();
            }
        });
    }

    Journal journal() {
        return journal;
    }

    Map<String, @Nullable Object> names() {
        return names;
    }

    /** Set once the code has asked for what a failed cell would have made. */
    @Nullable
    Failure waiting() {
        return waiting;
    }

    /** The name that led to an opaque object which could not be handed over, if one did. */
    @Nullable
    String ahead() {
        return ahead;
    }
}
