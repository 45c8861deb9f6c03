package dev.deckle.notebook.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Entry;
import dev.deckle.library.Library;
import dev.deckle.runtime.DeckleException;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/**
 * A cell that only looks at a value should not count as changing it, or the cells below would run again for nothing.
 * It would if the value held an opaque object, or a cache that is not {@code transient}.
 */
class LibraryStateTest {
    private final Map<String, String> changed = new TreeMap<>();
    private long tensors;

    @Test
    void lookingAtWhatTheExamplesMakeChangesNothing() {
        for (Entry entry : Library.standard().entries()) {
            Bench.of(entry.example()).kernel.inspect("a", live -> {
                List<Object> values = new ArrayList<>(List.of(live.value()));
                live.variables().values().forEach(variable -> values.add(variable.value()));
                values.forEach(value -> check(value, entry));
                return true;
            });
        }

        assertThat(tensors).isGreaterThan(100);
        // A mapped or interleaved dataset learns its spec by calling the user's function, so that really is state.
        assertThat(changed.keySet()).allMatch(name -> name.endsWith(".Mapped") || name.endsWith(".Interleaved"));
    }

    private void check(Object value, Entry source) {
        Journal journal = new Journal();
        journal.watch(value, object -> {});
        Py.repr(value);
        Py.typeOf(value).members().forEach((name, member) -> {
            try {
                if (member.kind() == Entry.Kind.PROPERTY) {
                    Py.getAttribute(value, name);
                } else if (name.equals("mean") || name.equals("sample")) {
                    Py.call(Py.getAttribute(value, name));
                }
            } catch (DeckleException notDefinedForIt) {
                // It has been looked at all the same.
            }
        });
        journal.changes()
                .forEach(change -> changed.put(change.owner().getClass().getName(), source.name()));
        tensors += journal.reached().stream().filter(Tensor.class::isInstance).count();
    }
}
